#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <random>
#include <thread>

#include "runtime/fba/frame_cache.h"
#include "tests/runtime/fba/streams.h"

namespace troupe::fba::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Options finest{.quantisers = {1, 1}};

std::string refusal(const Source& source, const Options& options = finest) {
  const Result<std::string> bytes = encoded(source, options);
  return bytes ? "" : bytes.error().message;
}

/// Wanders, rests, drops to zero and leaps, within what an I plane holds.
std::vector<double> random_track(std::mt19937& random, const Coding& widest, std::size_t frames,
                                 double most) {
  const auto between = [&](double low, double high) {
    return low + (high - low) * static_cast<double>(random()) / std::mt19937::max();
  };
  const double low = std::max<double>(widest.intra.lowest * widest.step, -most);
  const double high = std::min<double>(widest.intra.highest * widest.step, most);
  const double stride = widest.step * std::pow(10, between(-1, 2));
  std::vector<double> track;
  for (double value = between(low, high); track.size() < frames;) {
    const auto kind = random() % 40;
    value = kind == 0   ? between(low, high)
            : kind == 1 ? 0
            : kind < 20 ? value
                        : value + between(-stride, stride);
    track.push_back(value = std::clamp(value, low, high));
  }
  return track;
}

RC_GTEST_PROP(Encoding, AnyFramesComeBackWithinHalfAStep, (std::uint32_t seed)) {
  std::mt19937 random(seed);
  const BodySteps steps = random() % 2 == 0 ? BodySteps::visage : BodySteps::standard;
  const bool selects = random() % 4 == 0;
  const Options options{
      .quantisers = {selects ? 1 : static_cast<int>(random() % 32), static_cast<int>(random() % 32)},
      .intra_interval = std::chrono::milliseconds(random() % 3000)};
  const std::size_t frames = 1 + random() % 80;
  const auto sparseness = 1 + random() % 30;
  const auto widest = [&](Channel channel) {
    return Scale(part_of(channel), options.quantisers).coding(channel, steps, widest_limits);
  };
  Tracks tracks;
  for (Channel channel = selects ? 0 : first_low_level_channel; channel < channel_count; ++channel) {
    if (channel >= first_low_level_channel && random() % sparseness != 0 &&
        (channel != bap(296) || !tracks.empty()))
      continue;
    tracks.emplace_back(channel, random_track(random, widest(channel), frames,
                                              channel == heading_channel ? whole_turn(steps) / 4 : 1e9));
  }
  Source source = source_of(tracks);
  source.steps = steps;
  const Result<std::string> bytes = encoded(source, options);
  RC_ASSERT(bytes.error().message.empty());
  const Decoded read = decoded(*bytes, steps);
  RC_ASSERT(read.error.empty() && read.frames.size() == frames);
  for (const auto& [channel, track] : tracks) {
    double worst = 0;
    for (std::size_t i = 0; i < frames; ++i)
      worst = std::max(worst, std::abs(read.frames[i][channel] - track[i]));
    RC_ASSERT(worst <= widest(channel).step / 2.0);
  }
}

/// An hour of a walk that never returns, so that all but its start is one run of P planes.
Values long_walk(std::int64_t frame) {
  const auto at = static_cast<double>(frame);
  Values values{};
  values[fap(3)] = 500 + 499 * std::sin(at / 3.1);
  values[bap(38)] = 0.37 * at;
  values[bap(183)] = 50.3 * at;
  return values;
}

Source long_walk_source(std::int64_t frames) {
  return {
      FrameRate(25), frames, long_walk, {{true, true}}, ChannelMask().set(fap(3)).set(bap(38)).set(bap(183))};
}

TEST(Encoding, NothingDriftsInAnHour) {
  constexpr std::int64_t hour = 90'000;
  for (const bool travels : {false, true}) {
    Source source = long_walk_source(hour);
    source.driven[bap(183)] = travels;
    const std::string bytes = *encoded(source);
    Decoder decoder(bytes, BodySteps::visage);
    int intra_planes = 0;
    for (std::int64_t frame = 0; frame < hour; ++frame) {
      ASSERT_TRUE(*decoder.next());
      intra_planes += decoder.header().intra ? 1 : 0;
      const Values values = long_walk(frame);
      ASSERT_NEAR(decoder.values()[fap(3)], values[fap(3)], 8) << frame;
      ASSERT_NEAR(decoder.values()[bap(38)], values[bap(38)], 85) << frame;
      ASSERT_NEAR(decoder.values()[bap(183)], travels ? values[bap(183)] : 0, 1) << frame;
    }
    EXPECT_FALSE(*decoder.next());
    EXPECT_EQ(intra_planes, travels ? 1 : 720);
  }
}

TEST(Encoding, IPlanesWaitWhileTravelIsOutOfRangeAndComeEarlyForALeap) {
  const Options every_second{.quantisers = {1, 1}, .intra_interval = std::chrono::seconds(1)};
  const std::vector<double> there_and_back = {0, 1000, 2000, 3000, 4000, 5000, 4000, 3000, 2000, 1000};
  const Decoded walk = decoded(*encoded(source_of({{bap(183), there_and_back}}, 2), every_second));
  EXPECT_EQ(walk.track(bap(183)), there_and_back);
  EXPECT_THAT(walk.intra_planes(), ElementsAre(0, 2, 7, 9));
  const Decoded blink = decoded(*encoded(source_of({{fap(19), {0, -1000, 1000, 0}}}), finest));
  EXPECT_THAT(blink.track(fap(19)), ElementsAre(0, -1000, 1000, 0));
  EXPECT_THAT(blink.intra_planes(), ElementsAre(0, 2));
}

TEST(Encoding, FarFromTheStartAJointThatWrapsGoesTheShorterWayRound) {
  const Decoded read = decoded(
      *encoded(source_of({{bap(183), {0, 3000, 6000, 9000}}, {bap(32), {0, 306'000, -306'000, -289'000}}})));
  EXPECT_THAT(read.intra_planes(), ElementsAre(0));
  // A whole turn is 628,319 units, and the step is 170.
  EXPECT_THAT(read.track(bap(32)), ElementsAre(0, 306'000, 322'320, 339'320));
}

TEST(Encoding, WhatTheStreamCannotHoldIsAnErrorThatNamesParameterAndTime) {
  EXPECT_EQ(refusal(source_of({{fap(3), {0, 0, 8000}}})),
            "open_jaw (FAP 3) is 8000 at 0.08s, and an FBA stream holds from -7440 to 7440");
  EXPECT_THAT(refusal(source_of({{bap(181), {3722}}})),
              HasSubstr("root_vertical (BAP 181) is 3.722 m at 0s"));
  EXPECT_THAT(refusal(source_of({{bap(183), {0, 3000, 6000}}, {fap(19), {0, -1000, 1000}}})),
              HasSubstr("close_t_l_eyelid (FAP 19) changes by 2000 in one frame at 0.08s"));
  EXPECT_THAT(refusal(source_of({{bap(184), {0, 628319}}})),
              HasSubstr("root_turn (BAP 184) changes by 360.0 degrees"));
  EXPECT_THAT(refusal(source_of({{bap(38), {10000}}}), {.quantisers = {0, 0}}), HasSubstr("at quantiser 0"));
  EXPECT_THAT(refusal(source_of({{bap(38), {0, std::nan("")}}})), HasSubstr("l_elbow_flexion (BAP 38) is"));
  EXPECT_THAT(refusal(source_of({{fap(3), {0}}}, 25.3)), HasSubstr("cannot run at 25.3 frames/s"));
}

TEST(Encoding, UsualRatesAreKept) {
  for (const double rate : {1.0, 12.5, 23.976, 29.97, 59.94, 240.0})
    EXPECT_EQ(decoded(*encoded(source_of({{fap(3), {0}}}, rate))).headers[0].rate->rate(), FrameRate(rate));
  EXPECT_EQ(coded_rate(FrameRate(29.97)).sixteenths, 30 * 16);
}

TEST(Encoding, MasksHoldTwinsAndWhatMustReturnToZeroAndNoMore) {
  const Options every_frame{.quantisers = {1, 1}, .intra_interval = Time()};
  const Decoded read =
      decoded(*encoded(source_of({{fap(6), {100, 0, 0}}, {fap(3), {0, 0, 0}}}), every_frame));
  const ChannelMask corners = ChannelMask().set(fap(6)).set(fap(7));
  EXPECT_THAT(read.masks, ElementsAre(ChannelMask(corners).set(fap(3)), corners, ChannelMask()));
  EXPECT_THAT(read.track(fap(6)), ElementsAre(100, 0, 0));
  EXPECT_THAT(read.track(fap(7)), ElementsAre(0, 0, 0));
}

TEST(Encoding, AStillParameterCostsNothingAndTheLastPlaneFillsAByte) {
  const auto still = [](std::size_t frames) {
    return *encoded(source_of({{bap(38), std::vector<double>(frames, 17000)}}));
  };
  EXPECT_EQ(still(102).size() - still(2).size(), 100U * 6 / 8);
  EXPECT_EQ(decoded(still(2)).headers[1].skip, 0);
}

TEST(Playing, ASpinThatIPlanesWrapGoesOn) {
  std::vector<double> spin(400);
  for (std::size_t i = 0; i < spin.size(); ++i) spin[i] = 9000 * static_cast<double>(i);
  const std::string bytes = *encoded(source_of({{heading_channel, spin}, {bap(186), spin}}));
  EXPECT_THAT(decoded(bytes).intra_planes(), ElementsAre(0, 125, 250, 375));
  Playhead playhead(bytes, BodySteps::visage);
  for (const double angle : spin) {
    ASSERT_TRUE(*playhead.next());
    ASSERT_NEAR(playhead.values()[heading_channel], angle, 85.001);
    ASSERT_NEAR(playhead.values()[bap(186)], angle, 85.001);
  }
}

TEST(Playing, AnyThreadGetsAnyFrame) {
  constexpr std::size_t frames = 9000;
  FrameCache cache(*encoded(long_walk_source(frames)), BodySteps::visage, [](const Values& values) {
    ClipFrame frame;
    frame.pose.body[Bap::root_frontal] = static_cast<float>(values[bap(183)]);
    return frame;
  });
  ASSERT_TRUE(cache.scan([](const Decoder&, const ClipFrame&) { return Result<>(); }));
  EXPECT_EQ(cache.changing(), BodyMask().set(index_of(Bap::root_frontal)));
  const auto read_every = [&](std::size_t stride) {
    for (std::size_t i = 0, frame = frames - 1; i < 200; ++i, frame = (frame + stride) % frames)
      ASSERT_NEAR(cache.at(frame).pose.body[Bap::root_frontal], 50.3 * static_cast<double>(frame), 1.001);
  };
  const std::jthread forward(read_every, 1);
  const std::jthread backward(read_every, frames - 7);
  read_every(3571);
}

}  // namespace
}  // namespace troupe::fba::testing
