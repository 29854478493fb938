#include "player/video/video_writer.h"

#include <gmock/gmock.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <algorithm>
#include <csignal>
#include <future>
#include <random>

#include "runtime/sound/soundtrack.h"
#include "tests/support/ffmpeg_tools.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

constexpr ImageSize film_size{160, 90};

Image flat_image(std::array<std::uint8_t, 3> colour) {
  Image image{film_size};
  for (int i = 0; i < film_size.width * film_size.height; ++i) {
    image.pixels.insert(image.pixels.end(), {colour[0], colour[1], colour[2], 0});
  }
  return image;
}

Image noise_image(std::int64_t frame) {
  Image image = flat_image({});
  std::mt19937 random(static_cast<unsigned>(frame));
  for (std::uint8_t& byte : image.pixels) byte = static_cast<std::uint8_t>(random());
  return image;
}

struct TestFilm {
  FrameRate rate;
  std::int64_t frames = 30;
  std::function<Image(std::int64_t)> picture = noise_image;
  std::int64_t beep_frame = 3;
  Container container = Container::mp4;
  std::vector<TimedText> subtitles;

  Result<> write(const Path& path) const {
    auto file = OutputFile::create(path);
    if (!file) return file.error();
    auto writer = VideoWriter::create(**file, {film_size, rate, container, subtitles});
    if (!writer) return writer.error();
    for (std::int64_t frame = 0; frame < frames; ++frame) {
      std::vector<float> sound(
          static_cast<std::size_t>(sample_at(rate.time_of(frame + 1)) - sample_at(rate.time_of(frame))));
      for (std::size_t i = 0; frame == beep_frame && i < sound.size(); ++i)
        sound[i] = std::cos(static_cast<float>(i) / 8) / 2;
      if (Result<> added = (*writer)->add_frame(picture(frame)); !added) return added;
      if (Result<> added = (*writer)->add_sound(sound); !added) return added;
    }
    if (Result<> finished = (*writer)->finish(); !finished) return finished;
    return (*file)->commit();
  }
};

class Mp4 : public ::testing::Test {
 protected:
  testing::ScratchFolder scratch;
  Path path = scratch / "a:b.mp4";
};

TEST_F(Mp4, IsWhatBrowsersPlayAndPrintsNothing) {
  ::testing::internal::CaptureStderr();
  EXPECT_TRUE(TestFilm().write(path));
  EXPECT_EQ(::testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(testing::ffprobe(path,
                             "-select_streams v -show_entries "
                             "stream=codec_name,profile,width,height,pix_fmt,start_time,duration"),
            "codec_name=h264\nprofile=High\nwidth=160\nheight=90\npix_fmt=yuv420p\nstart_time=0."
            "000000\nduration=1.200000\n");
  EXPECT_EQ(
      testing::ffprobe(
          path, "-select_streams a -show_entries stream=codec_name,profile,sample_rate,start_time,duration"),
      "codec_name=aac\nprofile=LC\nsample_rate=48000\nstart_time=0.000000\nduration=1.200000\n");
  const std::string bytes = testing::read_file(path);
  EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));
}

TEST_F(Mp4, HasExactlyItsFramesAtEveryRate) {
  const std::vector<std::tuple<double, int, std::string>> cases = {
      {25, 1, "25/1"},         {25, 2, "25/1"},   {1, 4, "1/1"},
      {29.97, 31, "2997/100"}, {240, 7, "240/1"}, {239.999, 5, "239999/1000"}};
  for (const auto& [rate, frames, fraction] : cases) {
    ASSERT_TRUE((TestFilm{FrameRate(rate), frames}.write(path)));
    EXPECT_EQ(testing::ffprobe(
                  path, "-select_streams v -count_frames -show_entries stream=avg_frame_rate,nb_read_frames"),
              fmt::format("avg_frame_rate={}\nnb_read_frames={}\n", fraction, frames));
  }
}

TEST_F(Mp4, AFlashAndABeepStayTogether) {
  const auto picture = [](std::int64_t frame) {
    return frame == 600 ? flat_image({255, 255, 255}) : flat_image({});
  };
  ASSERT_TRUE((TestFilm{FrameRate(29.97), 610, picture, 600}.write(path)));
  const std::string brightness = testing::ffmpeg(path, "-vf scale=1:1 -pix_fmt gray -f rawvideo -");
  EXPECT_EQ(std::ranges::find_if(brightness, [](char c) { return (c & 0x80) != 0; }) - brightness.begin(),
            600);
  const std::vector<float> sound = testing::decoded_samples(path);
  const auto onset = std::ranges::find_if(sound, [](float sample) { return sample > 0.25F; });
  EXPECT_NEAR(static_cast<double>(onset - sound.begin()) / 48'000, 600 / 29.97, 0.001);
}

TEST_F(Mp4, ColoursComeBackThroughTheirTags) {
  const std::vector<std::array<std::uint8_t, 3>> colours = {
      {220, 30, 30}, {30, 200, 60}, {20, 40, 210}, {0, 0, 0}, {255, 255, 255}};
  const auto picture = [&](std::int64_t frame) {
    return flat_image(colours[static_cast<std::size_t>(frame)]);
  };
  ASSERT_TRUE((TestFilm{.frames = 5, .picture = picture}.write(path)));
  EXPECT_EQ(testing::ffprobe(path, "-select_streams v -show_entries stream=color_range,color_space"),
            "color_range=tv\ncolor_space=smpte170m\n");
  const std::string decoded =
      testing::ffmpeg(path, "-vf scale=1:1:flags=accurate_rnd+full_chroma_int -pix_fmt rgb24 -f rawvideo -");
  ASSERT_EQ(decoded.size(), 15U);
  for (std::size_t i = 0; i < decoded.size(); ++i)
    EXPECT_NEAR(static_cast<std::uint8_t>(decoded[i]), colours[i / 3][i % 3], 4) << i;
}

TEST_F(Mp4, OneCoreGivesTheSameBytes) {
  for (const Container container : {Container::mp4, Container::webm}) {
    const TestFilm film{.container = container};
    ASSERT_TRUE(film.write(path));
    const auto on_one_core = [&] {
      cpu_set_t one{};
      CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
      EXPECT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
      return film.write(scratch / "again");
    };
    ASSERT_TRUE(std::async(std::launch::async, on_one_core).get());
    EXPECT_TRUE(testing::read_file(path) == testing::read_file(scratch / "again"));
  }
}

TEST_F(Mp4, CanBeWrittenToAPipe) {
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  auto received = std::async(std::launch::async, [&] { return testing::read_file(path); });
  EXPECT_TRUE(TestFilm().write(path));
  EXPECT_EQ(testing::ffprobe(scratch.write("copy.mp4", received.get()),
                             "-select_streams v -count_frames -show_entries stream=nb_read_frames"),
            "nb_read_frames=30\n");
}

TEST_F(Mp4, ReportsAFullDisk) {
  const Result<> written = TestFilm{.frames = 300}.write("/dev/full");
  ASSERT_FALSE(written);
  EXPECT_EQ(written.error().message, "cannot write '/dev/full': no space left on device");
  EXPECT_EQ(written.error().fault, Fault::machine);
}

TEST_F(Mp4, RunningOutOfRoomAtAnyPointKeepsTheEarlierFile) {
  const TestFilm film{.frames = 100};
  ASSERT_TRUE(film.write(path));
  const std::string earlier = testing::read_file(path);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const auto usual_handler = std::signal(SIGXFSZ, SIG_IGN);
  // The last byte is written only while the index is being moved to the front.
  for (const std::size_t room : {std::size_t{10}, earlier.size() / 2, earlier.size() - 1}) {
    const rlimit tight{room, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    const Result<> written = film.write(path);
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(written ? "" : written.error().message, ::testing::EndsWith("file too large")) << room;
  }
  std::signal(SIGXFSZ, usual_handler);
  EXPECT_TRUE(testing::read_file(path) == earlier);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

TEST_F(Mp4, RefusesWhatItCannotEncode) {
  auto file = OutputFile::create(path);
  EXPECT_EQ(VideoWriter::create(**file, {{161, 90}}).error().fault, Fault::usage);
  auto writer = VideoWriter::create(**file, {{64, 64}});
  EXPECT_FALSE((*writer)->add_frame(flat_image({})));
  EXPECT_FALSE((*writer)->finish());
}

using Webm = Mp4;

TEST_F(Webm, IsVp9AndOpusWithAFlashAndABeepTogether) {
  const auto picture = [](std::int64_t frame) {
    return flat_image({frame == 100 ? std::uint8_t{255} : std::uint8_t{0}, 0, 0});
  };
  ASSERT_TRUE((TestFilm{FrameRate(29.97), 110, picture, 100, Container::webm}.write(path)));
  EXPECT_EQ(testing::ffprobe(path, "-show_entries stream=codec_name"), "codec_name=vp9\ncodec_name=opus\n");
  EXPECT_EQ(testing::ffprobe(path, "-select_streams v -show_entries stream=start_time"),
            "start_time=0.000000\n");
  const std::string pixels = testing::ffmpeg(
      path,
      "-fps_mode passthrough -vf scale=1:1:flags=accurate_rnd+full_chroma_int -pix_fmt rgb24 -f rawvideo -");
  ASSERT_EQ(pixels.size(), 3U * 110);
  EXPECT_NEAR(static_cast<std::uint8_t>(pixels[300]), 255, 4);
  EXPECT_NEAR(static_cast<std::uint8_t>(pixels[297]), 0, 4);
  const std::vector<float> sound = testing::decoded_samples(path);
  const auto onset = std::ranges::find_if(sound, [](float sample) { return sample > 0.25F; });
  EXPECT_NEAR(static_cast<double>(onset - sound.begin()) / 48'000, 100 / 29.97, 0.001);
}

TEST_F(Webm, ReportsAFullDisk) {
  EXPECT_EQ((TestFilm{.frames = 60, .container = Container::webm}.write("/dev/full").error().message),
            "cannot write '/dev/full': no space left on device");
}

}  // namespace
}  // namespace troupe
