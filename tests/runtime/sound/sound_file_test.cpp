#include "runtime/sound/sound_file.h"

#include <gmock/gmock.h>
#include <algorithm>
#include <cmath>

#include "tests/support/ffmpeg_tools.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

using namespace std::chrono_literals;

class SoundFile : public ::testing::Test {
 protected:
  /// Every format is given the name of a WAV file.
  std::string made_by_ffmpeg(std::string_view source, std::string_view format) const {
    const Path path = scratch / "made.wav";
    testing::output_of_tool(
        fmt::format("ffmpeg -nostdin -v error -y -f lavfi -i \"{}\" {} '{}'", source, format, path.string()));
    return testing::read_file(path);
  }

  static std::string complaint_about(std::string_view bytes) {
    const Result<Sound> sound = read_sound(bytes);
    return sound ? "" : sound.error().message;
  }

  testing::ScratchFolder scratch;
};

TEST_F(SoundFile, EveryFormatGivesTheSameTiming) {
  for (const char* format : {"-ar 8000", "-c:a pcm_s24le", "-c:a pcm_f32le", "-c:a pcm_u8", "-ac 2", "-f mp3",
                             "-f flac -ar 96000", "-f ogg -c:a libvorbis", "-f aiff"}) {
    const Result<Sound> sound =
        read_sound(made_by_ffmpeg("aevalsrc='0.5*sin(2*PI*500*t)*gte(t,0.3)':d=1", format));
    ASSERT_TRUE(sound) << format << sound.error().message;
    const auto onset = std::ranges::find_if(sound->samples, [](float sample) { return sample > 0.2F; });
    EXPECT_NEAR(static_cast<double>(onset - sound->samples.begin()) / sound->rate, 0.3, 0.002) << format;
    EXPECT_NEAR(static_cast<double>(sound->samples.size()) / sound->rate, 1, 0.005) << format;
  }
}

TEST_F(SoundFile, ChannelsAreAveraged) {
  const Result<Sound> sound = read_sound(made_by_ffmpeg("aevalsrc='0.5|0.25|0':d=0.01", "-c:a pcm_f32le"));
  ASSERT_TRUE(sound);
  EXPECT_THAT(sound->samples, ::testing::Each(0.25F));
}

TEST_F(SoundFile, AnInvertedChannelDoesNotCancelTheOther) {
  const Result<Sound> sound =
      read_sound(made_by_ffmpeg("aevalsrc='0.5*sin(3000*t)|-0.5*sin(3000*t)':d=1", ""));
  ASSERT_TRUE(sound);
  for (std::size_t i = 0; i < sound->samples.size(); i += 97)
    ASSERT_NEAR(sound->samples[i], 0.5 * std::sin(3000.0 * static_cast<double>(i) / sound->rate), 1e-3) << i;
}

TEST_F(SoundFile, IsReadWholeWhateverItsHeaderSaysAndHoweverItWasJoined) {
  const auto made = [&](std::string_view format) {
    return made_by_ffmpeg("aevalsrc='if(lt(t,0.3),random(0)-0.5,0.5*sin(3000*t))':d=2", format);
  };
  const auto piped = [](std::string_view format) {
    return testing::output_of_tool(fmt::format("ffmpeg -nostdin -v error -f lavfi -i sine=d=2 {} -", format));
  };
  const std::string mp3 = made("-f mp3");
  const std::string vorbis = made("-f ogg -c:a libvorbis");
  const std::vector<std::pair<std::string, double>> files = {
      {made("-f mp3 -q:a 4 -write_xing 0"), 2},
      {std::string(500, '\0') + made("-f mp3 -id3v2_version 0"), 2},
      {mp3 + mp3, 4},
      {made("-f mp3 -write_id3v1 1 -metadata title=a") + made("-f mp3 -ar 22050 -ac 2") + mp3, 6},
      {vorbis + vorbis, 4},
      {vorbis + made("-f ogg -c:a libopus") + made("-f ogg -c:a flac -ar 16000"), 6},
      {piped("-f wav"), 2},
      {piped("-f flac"), 2}};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Result<Sound> sound = read_sound(files[i].first);
    ASSERT_TRUE(sound) << i << sound.error().message;
    // An MP3 part that lacks its own header keeps the encoder's padding, of up to three frames.
    EXPECT_NEAR(static_cast<double>(sound->samples.size()) / sound->rate, files[i].second,
                0.04 * files[i].second)
        << i;
  }
}

TEST_F(SoundFile, SaysWhatIsWrong) {
  using ::testing::HasSubstr;
  EXPECT_THAT(complaint_about(""), HasSubstr("empty"));
  EXPECT_THAT(complaint_about("<AML>this is no sound at all</AML>"), HasSubstr("not a recording"));
  EXPECT_THAT(complaint_about(wav_header(0)), HasSubstr("no samples"));
  EXPECT_THAT(complaint_about(made_by_ffmpeg("aevalsrc='0/0':d=0.01", "-c:a pcm_f32le")),
              HasSubstr("damaged"));
  EXPECT_THAT(complaint_about(made_by_ffmpeg("anullsrc=r=10:cl=mono:d=1", "")), HasSubstr("10 samples/s"));
  EXPECT_THAT(complaint_about(made_by_ffmpeg("anullsrc=r=1000:cl=mono:d=1900", "-f flac")),
              HasSubstr("limit of 30 minutes"));
}

TEST_F(SoundFile, AHeaderThatPromisesTooMuchCostsNoMemory) {
  const Result<Sound> sound = read_sound(wav_header(2'000'000'000) + std::string(200, '\0'));
  ASSERT_TRUE(sound);
  EXPECT_EQ(sound->samples.size(), 100U);
}

TEST_F(SoundFile, ReadsARealRecording) {
  const Path path = testing::corpus_folder() / "speech/arctic_a0009.wav";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "no corpus";
  const Result<Sound> sound = read_sound(testing::read_file(path));
  ASSERT_TRUE(sound);
  EXPECT_TRUE(sound->samples == testing::decoded_samples(path));
}

TEST_F(SoundFile, WritesTheAskedStretchAsWav) {
  Sound saw{.rate = 48'000};
  for (int i = 0; i < 96'000; ++i) saw.samples.push_back(static_cast<float>(i % 100 - 50) / 100);
  Soundtrack track({{1s, 3s, [&] { return Result<Sound>(saw); }}});
  auto file = OutputFile::create(scratch / "out.wav");
  ASSERT_TRUE(write_wav(track, 500ms, 2750ms, **file) && (*file)->commit());
  EXPECT_EQ(testing::ffprobe(scratch / "out.wav",
                             "-show_entries stream=codec_name,sample_rate,channels,duration_ts"),
            "codec_name=pcm_s16le\nsample_rate=48000\nchannels=1\nduration_ts=108000\n");
  std::vector<float> expected(108'000);
  ASSERT_TRUE(track.read(24'000, expected));
  EXPECT_THAT(testing::decoded_samples(scratch / "out.wav"),
              ::testing::Pointwise(::testing::FloatNear(4e-5F), expected));
}

TEST_F(SoundFile, ADayOfSoundHasAnRf64Header) {
  constexpr std::uint64_t day = 4'147'200'000;
  const Path path = scratch.write("day.wav", wav_header(day));
  std::filesystem::resize_file(path, std::filesystem::file_size(path) + 2 * day);  // Sparse.
  EXPECT_EQ(testing::ffprobe(path, "-show_entries stream=duration"), "duration=86400.000000\n");
}

TEST_F(SoundFile, ReportsAFullDisk) {
  Soundtrack silence({});
  auto file = OutputFile::create("/dev/full");
  ASSERT_TRUE(file);
  const Result<> written = write_wav(silence, 0s, 24h, **file);
  ASSERT_FALSE(written);
  EXPECT_EQ(written.error().message, "cannot write '/dev/full': no space left on device");
}

}  // namespace
}  // namespace troupe
