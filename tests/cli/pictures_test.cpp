#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"
#include "tests/support/ffmpeg_tools.h"

namespace troupe::testing {
namespace {

TEST_F(Drawing, TwoRunsAndACompiledProgramGiveTheSameBytes) {
  const auto render = [](const std::string& source, const std::string& name, const std::string& more = "") {
    return fmt::format(
        "troupe render {0} --size 320x180 --to 6 {2} -o {1}.mp4 -o {1}.png -o {1}.wav -o {1}.bap -o {1}.fap "
        "-o {1}.bvh\n",
        source, name, more);
  };
  succeed("cp -r $S/samples s\n" + render("s/tour.aml", "cold") + "LC_ALL=C.UTF-8 taskset -c 0 " +
          render("s/tour.aml", "warm", "--jobs 1") +
          "troupe render s/tour.aml --seed 1 --to 6 -o other.bap\n"
          "troupe compile s/tour.aml -o s/p.json; rm s/*.aml s/assets/*.gesture s/assets/*.ex; mv s moved\n"
          "TROUPE_CACHE_DIR=/dev/null/none " +
          render("moved/p.json", "compiled"));
  for (const std::string extension : {".mp4", ".png", ".wav", ".bap", ".fap", ".bvh"}) {
    EXPECT_TRUE(bytes_of("cold" + extension) == bytes_of("warm" + extension)) << extension;
    EXPECT_TRUE(bytes_of("cold" + extension) == bytes_of("compiled" + extension)) << extension;
  }
  EXPECT_TRUE(bytes_of("cold.bap") != bytes_of("other.bap"));
}

TEST_F(Drawing, AFrameIsTheSameWhetherPlayedOrSought) {
  // A sheet of two tiles draws its second after another frame; a sheet from the same moment draws it first.
  succeed(
      "r() { troupe render $S/samples/welcome.aml --camera medium \"$@\"; }\n"
      "r -o all.bap; r --from 5 -o rest.bap\n"
      "r --size 400x200 --tiles 1x1 --from 5 -o sought.png; r --size 400x200 --tiles 2x1 --from 1 --to 5.01 "
      "-o one.png\n"
      "r --size 400x200 --tiles 2x1 --from 4.96 --to 5.01 -o other.png");
  const auto values_of = [&](const Path& name, const std::string& frame) {
    const std::string text = bytes_of(name);
    const std::size_t at = text.find("\n" + frame + " ", frame == "0" ? 0 : 1000) + frame.size() + 1;
    return text.substr(at, text.find('\n', at) - at);
  };
  EXPECT_EQ(values_of("all.bap", "125"), values_of("rest.bap", "0"));
  const auto right_half = [&](const Path& name) {
    return ffmpeg(work / name, "-vf crop=200:200:200:0 -f rawvideo -");
  };
  EXPECT_TRUE(right_half("one.png") == right_half("other.png"));
  EXPECT_TRUE(right_half("one.png") != right_half("sought.png"));
}

TEST_F(Drawing, TheWelcomeSampleIsAVideoThatBrowsersPlay) {
  const auto program =
      nlohmann::json::parse(succeed("troupe render $S/samples/welcome.aml --size 320x180 -o w.mp4; troupe "
                                    "compile $S/samples/welcome.aml --format json"));
  EXPECT_EQ(ffprobe(work / "w.mp4", "-select_streams v -show_entries stream=codec_name,pix_fmt,nb_frames"),
            fmt::format("codec_name=h264\npix_fmt=yuv420p\nnb_frames={}\n",
                        std::ceil(program["duration"].get<double>() * 25)));
  EXPECT_EQ(ffprobe(work / "w.mp4", "-select_streams a -show_entries stream=codec_name"), "codec_name=aac\n");
  EXPECT_LT(bytes_of("w.mp4").find("moov"), bytes_of("w.mp4").find("mdat"));
}

TEST_F(Drawing, AfterFortyUtterancesTheMouthStillOpensWithTheSound) {
  // Each word starts with closed lips and opens into its loud vowel, after a pause of no round length.
  std::string speeches;
  for (int i = 0; i < 40; ++i)
    speeches += fmt::format(R"(<TTS start_time="autoafter + {}ms"><Text>{}</Text></TTS>)", 211 + 7 * i,
                            i % 2 == 0 ? "Bah" : "Bob");
  work.write("a.aml", aml(tag("FA", speeches)));
  const auto program =
      nlohmann::json::parse(succeed("troupe render a.aml --camera close --no-idle --size 160x160 -o a.mp4; "
                                    "troupe compile a.aml --format json"));
  const std::vector<float> sound = decoded_samples(work / "a.mp4");
  const std::string pictures = ffmpeg(work / "a.mp4", "-an -vf format=gray -f rawvideo -");
  constexpr std::size_t pixels = std::size_t{160} * 160;
  constexpr std::size_t samples_per_frame = 1920;
  // How loud each frame is, and how far its picture is from the closed mouth of the first.
  const auto loudness = [&](std::size_t frame) {
    double sum = 0;
    for (std::size_t i = 0; i < samples_per_frame; ++i)
      sum += std::abs(sound.at(frame * samples_per_frame - samples_per_frame / 2 + i));
    return sum;
  };
  const auto opening = [&](std::size_t frame) {
    double sum = 0;
    for (std::size_t i = 0; i < pixels; ++i) {
      const int change = std::abs(static_cast<unsigned char>(pictures.at(frame * pixels + i)) -
                                  static_cast<unsigned char>(pictures[i]));
      sum += change > 24 ? change : 0;
    }
    return sum;
  };
  for (const auto& cue : program["actors"][0]["cues"]) {
    const auto first = static_cast<std::size_t>(cue["start"].get<double>() * 25);
    const auto onset = [&](auto measure) {
      double peak = 0;
      for (std::size_t frame = first; frame < first + 9; ++frame) peak = std::max(peak, measure(frame));
      std::size_t frame = first;
      while (measure(frame) < peak / 2) ++frame;
      return static_cast<int>(frame);
    };
    EXPECT_NEAR(onset(opening), onset(loudness), 1) << cue["start"];
  }
}

}  // namespace
}  // namespace troupe::testing
