#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"
#include "tests/support/ffmpeg_tools.h"
#include "tests/support/tone_file.h"

namespace troupe::testing {
namespace {

using Films = Drawing;
using FilmsUndrawn = Shell;
using ::testing::HasSubstr;

constexpr double sound_rate = 48'000;

std::string spoken_scene(std::string_view name, std::string_view line, std::string_view attributes = "") {
  return fmt::format(
      "<Scene name='{0}' {2}><Actor id='ana'/><Dialogue><Line id='say' "
      "by='ana'>{1}</Line></Dialogue></Scene>",
      name, line, attributes);
}

/// In decibels, of one channel of stereo samples between two times.
double level_of(const std::vector<float>& samples, std::size_t channel, double from, double to) {
  double power = 0;
  for (auto i = static_cast<std::size_t>(from * sound_rate); i < static_cast<std::size_t>(to * sound_rate);
       ++i)
    power += std::pow(samples.at(2 * i + channel), 2);
  return 10 * std::log10(power / ((to - from) * sound_rate) + 1e-12);
}

TEST_F(Films, PictureAndSoundAreInStepAfterTwentyScenes) {
  std::string parts;
  for (int i = 0; i < 20; ++i) parts += "<Card duration='0.51s' background='#000000' title='a'/>";
  work.write("beep.wav", tone_file(0.5, 0, 0.5));
  work.write("a.film", "<Film fps='29.97'>" + parts +
                           "<Scene duration='1s'><Set name='studio' background='#ffffff'/><Actor "
                           "id='a'/><Sound file='beep.wav'/></Scene></Film>");
  succeed("troupe render a.film --size 64x36 -o a.mp4");
  // 0.51 s takes 16 frames.
  const std::string greys = ffmpeg(work / "a.mp4", "-vf scale=1:1:flags=area -pix_fmt gray -f rawvideo -");
  EXPECT_EQ(std::ranges::find_if(greys, [](unsigned char grey) { return grey > 128; }) - greys.begin(), 320);
  const std::vector<float> samples = decoded_samples(work / "a.mp4");
  const auto onset =
      std::ranges::find_if(samples, [](float sample) { return std::abs(sample) > 0.03F; }) - samples.begin();
  EXPECT_NEAR(static_cast<double>(onset) / 2 / sound_rate, 320 / 29.97, 0.01);
}

TEST_F(Films, AnEditDrawsOnlyItsSceneAndGivesTheSameFileAsAColdRender) {
  const auto film = [](std::string_view line) {
    return "<Film>" + spoken_scene("a", "One.") + spoken_scene("b", line) +
           spoken_scene("c", "Three.", "transition='dissolve'") + spoken_scene("d", "Four.") + "</Film>";
  };
  work.write("first.film", film("Two."));
  work.write("edited.film", film("Two, and a little more."));
  const std::string report =
      succeed(R"(r() { troupe render a.film --size 160x90 --subtitles burn --verbose -o $1 2>&1; }
    cp first.film a.film; r first.mp4 > /dev/null; cp edited.film a.film; r warm.mp4 | grep drew; TROUPE_CACHE_DIR=$PWD/other r cold.mp4 > /dev/null
    cmp warm.mp4 cold.mp4)");
  int drawn = 0;
  int all = 0;
  std::string word;
  std::istringstream(report) >> word >> word >> drawn >> word >> all;
  EXPECT_GT(drawn, 0) << report;
  EXPECT_LT(drawn, all / 2) << report;
}

TEST_F(Films, AChangedPictureIsNeverTakenFromTheCache) {
  work.write("a.film", "<Film><Card image='a.png' duration='0.2s'/></Film>");
  succeed(R"(r() { troupe render a.film --size 160x90 -o $1; }
    cp $S/samples/assets/offer.png a.png; r 1.mp4; cp $S/samples/assets/phone.png a.png; r 2.mp4
    TROUPE_CACHE_DIR=$PWD/other r 3.mp4; cmp 2.mp4 3.mp4)");
  EXPECT_NE(bytes_of("1.mp4"), bytes_of("2.mp4"));
}

TEST_F(Films, ChaptersAndSubtitlesCountFromTheStartAlsoWhenPiecesAreJoined) {
  work.write("a.film", "<Film><Card title='Start' duration='2s'/>" +
                           spoken_scene("b", "Hello.", "title='A &amp; B' duration='3s'") + "</Film>");
  succeed(R"(troupe compile a.film -o a.json; troupe render a.json -o a.vtt
    for i in 1 2; do troupe render a.film --size 160x90 --shard $i/2 -o $i.mp4; done; troupe join 1.mp4 2.mp4 -o a.mp4)");
  EXPECT_EQ(ffprobe(work / "a.mp4", "-show_entries chapter=start_time:chapter_tags=title"),
            "start_time=0.000000\nTAG:title=Start\nstart_time=2.000000\nTAG:title=A & B\n");
  EXPECT_THAT(bytes_of("a.vtt"), HasSubstr("00:00:03.0"));
}

TEST_F(Films, ASceneAndAMomentAreFoundByName) {
  work.write("a.film", "<Film><Card title='Start' duration='2s'/>" + spoken_scene("b", "Hello.") + "</Film>");
  succeed(R"(r() { troupe render a.film --size 160x90 "$@"; }
    r --at 'b.start + 1s' -o named.png; r --at 3 -o timed.png; r --scene b --at 1 -o alone.png; cmp named.png timed.png; cmp named.png alone.png)");
  EXPECT_THAT(run("troupe render a.film --at sya.start -o a.png").err, HasSubstr("did you mean 'say.start'"));
  EXPECT_THAT(run("troupe render a.film -o a.bvh").err, HasSubstr("--scene"));
}

TEST_F(Films, ATransparentGroundStaysSoInEachFormatThatCanHoldIt) {
  work.write("a.scene",
             "<Scene duration='0.2s'><Set name='studio' background='none'/><Actor id='a'/></Scene>");
  succeed(
      "troupe render a.scene --size 64x64 --camera close -o a.mov -o a.webm; troupe render a.scene --size "
      "64x64 --camera close --at 0 -o a.png");
  for (const std::string name : {"a.mov", "a.webm", "a.png"}) {
    const std::string alpha =
        output_of_tool(fmt::format("ffmpeg -nostdin -v error {} -i '{}' -frames:v 1 -vf "
                                   "format=rgba,alphaextract -pix_fmt gray -f rawvideo -",
                                   name == "a.webm" ? "-c:v libvpx-vp9" : "", (work / name).string()));
    EXPECT_LT(static_cast<unsigned char>(alpha.at(0)), 3) << name;
    EXPECT_GT(static_cast<unsigned char>(alpha.at(32 * 64 + 32)), 252) << name;
  }
  EXPECT_EQ(run("troupe render a.scene -o a.mp4").status, 2);
}

TEST_F(Films, APageOfAPdfFillsTheFrame) {
  work.write("a.scene",
             "<Scene duration='1s'><Actor id='a'/><Show image='deck.pdf#4' layout='full'/></Scene>");
  succeed(
      "cp $S/samples/assets/interest.pdf deck.pdf; troupe render a.scene --size 320x180 --at 0.5 -o a.png");
  // The page has a band of 0.09 0.15 0.24 at its top, and is white at its foot.
  const std::string pixels = ffmpeg(work / "a.png", "-pix_fmt rgb24 -f rawvideo -");
  EXPECT_NEAR(static_cast<unsigned char>(pixels.at(3 * (320 * 3 + 3) + 2)), 61, 2);
  EXPECT_NEAR(static_cast<unsigned char>(pixels.at(3 * (320 * 176 + 3) + 2)), 255, 1);
  EXPECT_THAT(run("sed -i s/#4/#7/ a.scene; troupe check a.scene").out, HasSubstr("a.scene:1:"));
}

TEST_F(Films, SoundAndSubtitlesNameTheirLanguage) {
  work.write("a.scene",
             "<Scene lang='de'><Actor id='a'/><Dialogue><Line by='a'>Hallo.</Line></Dialogue></Scene>");
  succeed("troupe render a.scene --size 64x64 --fps 5 --subtitles track -o a.mp4");
  EXPECT_EQ(output_of_tool(fmt::format("ffprobe -v error -show_entries stream_tags=language -of csv=p=0 '{}'",
                                       (work / "a.mp4").string())),
            "und\ndeu\ndeu\n");
}

TEST_F(FilmsUndrawn, APageOfAPdfIsKeptAndADamagedCopyIsNotUsed) {
  work.write("a.scene", "<Scene duration='1s'><Actor id='a'/><Show image='deck.pdf#4'/></Scene>");
  EXPECT_EQ(succeed(R"(cp $S/samples/assets/interest.pdf deck.pdf; export TROUPE_CACHE_DIR=$PWD/kept
    troupe check --quiet a.scene; page=$(find kept/pages -type f -size +4k); cp $page whole; truncate -s 2000 $page
    troupe check --quiet a.scene; cmp $page whole && echo same)"),
            "same\n");
}

TEST_F(FilmsUndrawn, OneWhoJoinsAnotherAtAWallStaysInTheRoom) {
  work.write("a.scene",
             "<Scene duration='1s'><Set name='kitchen'/><Actor id='a' at='sink'/><Actor id='b'/></Scene>");
  // The wall behind the sink is at z = -3.9.
  EXPECT_EQ(succeed("troupe render a.scene --fps 1 -o a.csv; awk -F, 'NR == 3 { print ($5 > -3.7) }' a.csv"),
            "1\n");
}

TEST_F(FilmsUndrawn, MusicLoopsAndIsTwelveDecibelsUnderSpeech) {
  work.write("tune.wav", tone_file(1, 0, 1));
  const std::string scene =
      "<Scene duration='16s' foley='false'><Actor id='a'/><Dialogue><Line by='a' start='7s' "
      "duration='3s'>This is a line of about three seconds.</Line></Dialogue>";
  work.write("dry.scene", scene + "</Scene>");
  work.write("mixed.scene", scene + "<Music file='tune.wav' volume='6'/></Scene>");
  succeed("troupe render dry.scene -o dry.wav; troupe render mixed.scene -o mixed.wav");
  const std::vector<float> speech = decoded_samples(work / "dry.wav");
  std::vector<float> music = decoded_samples(work / "mixed.wav");
  std::ranges::transform(music, speech, music.begin(), std::minus());
  EXPECT_LT(level_of(music, 0, 7.1, 9.9), level_of(speech, 0, 7.1, 9.9) - 12);
  EXPECT_GT(level_of(music, 0, 3, 6), level_of(music, 0, 7.1, 9.9) + 10);
  EXPECT_LT(level_of(music, 0, 15.9, 15.99), level_of(music, 0, 3, 6) - 30);
}

TEST_F(FilmsUndrawn, VoicesAreWhereTheirSpeakersAreAndFarOnesAreQuieter) {
  work.write(
      "a.scene",
      R"(<Scene duration='12s'><Actor id='a' x='-1' z='0' voice='slt'/><Actor id='b' x='1' z='0' voice='slt'/><Actor id='c' x='0' z='-12' voice='slt'/>
    <Dialogue><Line by='a' start='1s' to='camera'>One two three.</Line><Line by='b' start='5s' to='camera'>One two three.</Line><Line by='c' start='9s' to='camera'>One two three.</Line></Dialogue>
    <Shot kind='free' from='0 1.5 4' look='0 1.5 0'/></Scene>)");
  succeed("troupe render a.scene -o a.wav");
  const std::vector<float> samples = decoded_samples(work / "a.wav");
  EXPECT_GT(level_of(samples, 0, 1, 3), level_of(samples, 1, 1, 3) + 3);
  EXPECT_GT(level_of(samples, 1, 5, 7), level_of(samples, 0, 5, 7) + 3);
  EXPECT_LT(level_of(samples, 0, 9, 11), level_of(samples, 0, 1, 3) - 9);
}

TEST_F(FilmsUndrawn, FootstepsAreHeardUnlessTurnedOff) {
  for (const std::string foley : {"true", "false"}) {
    work.write("a.scene",
               "<Scene duration='6s' foley='" + foley +
                   "'><Actor id='a' x='0' z='0'/><Dialogue><Walk by='a' to='3 0 0'/></Dialogue></Scene>");
    succeed("troupe render a.scene -o a.wav");
    EXPECT_EQ(level_of(decoded_samples(work / "a.wav"), 0, 0, 5) > -70, foley == "true");
  }
}

TEST_F(FilmsUndrawn, TwoWhoSpeakAtOnceAreToldApartInSubtitles) {
  work.write("a.fountain", "INT. BAR\n\nNORA\nI was first.\n\nSAM ^\nNo, I was.\n");
  succeed("troupe render a.fountain -o a.srt");
  EXPECT_THAT(bytes_of("a.srt"),
              ::testing::AllOf(HasSubstr("Nora: I was first."), HasSubstr("Sam: No, I was.")));
}

TEST_F(FilmsUndrawn, AScreenplayAndItsMarkupGiveTheSameFilm) {
  succeed(R"(mkdir out; troupe convert $S/samples/letter.fountain -o out/a.film
    troupe render $S/samples/letter.fountain --strict -o 1.wav -o 1.csv; troupe render out/a.film -o 2.wav -o 2.csv; cmp 1.wav 2.wav; cmp 1.csv 2.csv)");
}

}  // namespace
}  // namespace troupe::testing
