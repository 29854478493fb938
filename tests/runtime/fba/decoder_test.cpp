#include <gmock/gmock.h>
#include <sstream>

#include "runtime/fba/plane_writer.h"
#include "tests/runtime/fba/streams.h"
#include "tests/support/places.h"

namespace troupe::fba::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

struct Vector {
  const std::string& bytes;
  Tracks tracks;
  Quantisers quantisers{1, 1};
  Limits limits = widest_limits;
  std::optional<std::chrono::seconds> time_code;
  std::optional<int> last_skip;
};

std::vector<Vector> vectors() {
  constexpr Limits narrow = {{10, 10, 3, 3}};
  return {
      {vector_a, {{fap(3), {0, 100, 200, 200}}}, {1, 1}, narrow},
      {vector_b,
       {{0, {1, 10}},
        {1, {10, 0}},
        {2, {63, 32}},
        {3, {0, 0}},
        {4, {1, 1}},
        {5, {40, 50}},
        {6, {0, 6}},
        {7, {0, 10}},
        {8, {1, 1}},
        {9, {0, 0}},
        {fap(48), {1700, -3400}}}},
      {.bytes = vector_c,
       .tracks = {{bap(8), {2560, 5120}}, {bap(36), {-5120, -5120}}, {bap(175), {0, 25600}}},
       .last_skip = 17},
      {vector_d, {{fap(3), {40, -80}}, {bap(37), {768, -7680}}}, {5, 3}, narrow, std::chrono::seconds(3723)},
      {vector_e, {{fap(3), {7440, 0}}, {fap(4), {3720, 0}}, {fap(5), {3720, 0}}}}};
}

TEST(Vectors, GiveTheListedValuesWithEitherTableOfSteps) {
  for (const Vector& vector : vectors()) {
    for (const BodySteps steps : {BodySteps::visage, BodySteps::standard}) {
      const Source listed = source_of(vector.tracks);
      const Decoded read = decoded(vector.bytes, steps);
      ASSERT_EQ(read.error, "");
      ASSERT_EQ(std::ssize(read.frames), listed.frames);
      for (std::size_t i = 0; i < read.frames.size(); ++i)
        EXPECT_EQ(read.frames[i], listed.frame_at(static_cast<std::int64_t>(i)));
      EXPECT_EQ(read.masks[0], listed.driven);
      EXPECT_EQ(read.headers[0].rate->rate(), FrameRate(25));
      EXPECT_EQ(read.headers[0].time_code, vector.time_code);
      EXPECT_EQ(read.headers.back().skip, vector.last_skip);
    }
  }
}

TEST(Vectors, AreWrittenAgainBitForBit) {
  for (const Vector& vector : vectors()) {
    const Source source = source_of(vector.tracks);
    IntraSettings settings{vector.quantisers, false, source.driven};
    settings.limits.fill(vector.limits);
    PlaneWriter writer;
    for (std::int64_t frame = 0; frame < source.frames; ++frame) {
      Levels levels{};
      for (const auto& [channel, track] : vector.tracks) {
        levels[channel] = static_cast<int>(source.frame_at(frame)[channel]) /
                          Scale(part_of(channel), vector.quantisers).step(channel, BodySteps::visage);
      }
      if (frame == 0) {
        writer.write_intra({true, source.has, CodedRate{25 * 16}, vector.time_code}, settings, levels);
      } else {
        writer.write_predicted(
            {.has = source.has, .skip = frame == source.frames - 1 ? vector.last_skip : std::nullopt},
            levels);
      }
    }
    writer.finish();
    EXPECT_EQ(writer.take_bytes(), vector.bytes);
  }
}

/// A line such as `7 F3=120 B1=-170 F1=1,10,63,0`.
void expect_listed_values(const std::string& line, const Decoder& decoder) {
  std::istringstream words(line);
  std::string word;
  words >> word;
  ChannelMask listed;
  while (words >> word) {
    const std::size_t number = std::stoul(word.substr(1));
    Channel channel = word[0] == 'F' ? fap(number) : bap(number);
    std::istringstream fields(word.substr(word.find('=') + 1));
    for (std::string field; std::getline(fields, field, ','); listed.set(channel++))
      ASSERT_EQ(decoder.values()[channel], std::stod(field)) << word << " in frame " << std::stoi(line);
  }
  ASSERT_EQ(decoder.driven(), listed);
}

TEST(FbaCorpus, GivesWhatVisagesDecoderGives) {
  const std::filesystem::path folder = troupe::testing::corpus_folder() / "fba";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no corpus at " << folder;
  for (const std::string name : {"long", "q0", "q3", "q31", "vd2"}) {
    SCOPED_TRACE(name);
    const std::string bytes = troupe::testing::read_file(folder / (name + ".fba"));
    std::istringstream listing(troupe::testing::read_file(folder / (name + ".txt")));
    Decoder decoder(bytes, BodySteps::visage);
    for (std::string line; std::getline(listing, line);) {
      const Result<bool> read = decoder.next();
      ASSERT_TRUE(read && *read) << read.error().message;
      ASSERT_NO_FATAL_FAILURE(expect_listed_values(line, decoder));
    }
    EXPECT_FALSE(*decoder.next());
    EXPECT_EQ(decoder.bytes_left(), 0U);
  }
}

TEST(Damage, EveryTruncationIsAnErrorAtTheLastByte) {
  for (const Vector& vector : vectors()) {
    for (std::size_t size = 0; size < vector.bytes.size(); ++size) {
      EXPECT_THAT(decoded(std::string_view(vector.bytes).substr(0, size)).error,
                  StartsWith(size < 4 ? "byte 0: this is not"
                                      : "byte " + std::to_string(size) + ": the stream stops"));
    }
  }
}

std::string with_bit_flipped(std::string bytes, std::size_t bit) {
  bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (0x80 >> bit % 8));
  return bytes;
}

TEST(Damage, IsNamedWithItsByte) {
  const auto error_of = [](std::size_t bit) { return decoded(with_bit_flipped(vector_a, bit)).error; };
  EXPECT_THAT(error_of(31), StartsWith("byte 0: this is not an MPEG-4 FBA stream"));
  EXPECT_THAT(error_of(34), StartsWith("byte 4: in frame 0, the plane has neither a face nor a body"));
  EXPECT_THAT(error_of(56), StartsWith("byte 7: in frame 0, a marker bit is missing"));
  EXPECT_THAT(error_of(103), StartsWith("byte 12: in frame 0, the plane asks for DCT coding"));
  EXPECT_THAT(error_of(211), StartsWith("byte 26: in frame 0, the coded values do not end as they must"));
  EXPECT_THAT(decoded(stream_of_bits("0 01 0 01")).error,
              StartsWith("byte 4: in frame 0, a P plane comes before"));
  EXPECT_THAT(decoded(stream_of_bits("1 01 1 00000000 0000 0 0 0")).error,
              HasSubstr("the rate is 0 frames/s"));
  // Bit 262 of vector E is the one that is stuffed in after 22 zeros.
  EXPECT_THAT(decoded(with_bit_flipped(vector_e, 262)).error, HasSubstr("do not end as they must"));
}

TEST(Damage, AFlippedBitInARealisticStreamIsNearlyAlwaysFound) {
  Tracks tracks;
  for (std::size_t number = 3; number < 40; ++number) {
    std::vector<double> track(60);
    for (std::size_t i = 0; i < track.size(); ++i)
      track[i] = 400 * std::sin(static_cast<double>(i * number) / 40);
    tracks.emplace_back(fap(number), track);
  }
  const std::string bytes = *encoded(source_of(tracks));
  int tried = 0;
  int found = 0;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 23, ++tried) {
    const std::string error = decoded(with_bit_flipped(bytes, bit)).error;
    if (error.empty()) continue;
    ++found;
    ASSERT_THAT(error, StartsWith("byte "));
    EXPECT_GE(std::stoul(error.substr(5)) + 4, bit / 8) << "damage cannot be seen before it is read";
  }
  RecordProperty("found", std::to_string(found) + " of " + std::to_string(tried));
  EXPECT_GT(found, 0.9 * tried);
}

const std::string empty_groups_3_to_10 = " 100 100 100 100 100 100 100 100 ";

TEST(Decoding, ALastPlaneMayShareItsByteWithThePadding) {
  // The I plane has 49 bits and the P plane 6, which leaves one for the padding.
  const Decoded read =
      decoded(stream_of_bits("1 01 0 0 0 00001 100 100" + empty_groups_3_to_10 + "0 0 0000 01   0 01 0 01"));
  EXPECT_EQ(read.error, "");
  EXPECT_EQ(read.frames.size(), 2U);
}

TEST(Decoding, DefaultLimitsHoldUntilListsAreSentAndMaskType2CopiesTheTwin) {
  // FAP 6 alone, with step 2 and limits of ±600. Symbol 0 is the top 1/1201 of the interval, from 65481: ten
  // ones, which leave it from 9216, so that the segment ends with 01.
  const auto plane = [](const std::string& mask_type) {
    return decoded(stream_of_bits("1 01 0 0 0 00001 100 1" + mask_type + " 0001000000000000" +
                                  empty_groups_3_to_10 + "0 0 0000 1111111111 01"));
  };
  const Decoded copied = plane("10");
  ASSERT_EQ(copied.error, "");
  EXPECT_EQ(copied.frames[0][fap(6)], -1200);
  EXPECT_EQ(copied.frames[0][fap(7)], -1200);
  EXPECT_THAT(plane("01").track(fap(7)), ElementsAre(0));
}

TEST(Decoding, AListenerCanJoinAtAnIPlaneThatHasAStartCode) {
  IntraSettings settings{{1, 1}};
  settings.active.set(fap(3));
  settings.limits.fill(widest_limits);
  const PlaneHeader header{.has = {{true, false}}};
  PlaneWriter writer;
  std::vector<std::string> sent = {writer.take_bytes()};
  for (int run = 1; run <= 2; ++run) {
    Levels levels{};
    writer.pad();
    writer.write_code(plane_start_code);
    sent.back() += writer.take_bytes();
    levels[fap(3)] = 10 * run;
    writer.write_intra(header, settings, levels);
    ++levels[fap(3)];
    writer.write_predicted(header, levels);
    sent.push_back(writer.take_bytes());
  }
  writer.finish();
  sent.back() += writer.take_bytes();
  EXPECT_THAT(decoded(sent[0] + sent[1] + sent[2]).track(fap(3)), ElementsAre(40, 44, 80, 84));
  EXPECT_THAT(decoded(from_hex("000001ba") + sent[2]).track(fap(3)), ElementsAre(80, 84));
  EXPECT_THAT(decoded(from_hex("0000010100000103") + sent[2]).track(fap(3)), ElementsAre(80, 84))
      << "the older codes";
}

}  // namespace
}  // namespace troupe::fba::testing
