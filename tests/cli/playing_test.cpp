#include "tests/cli/shell.h"
#include "tests/support/tone_file.h"

namespace troupe::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;

constexpr std::string_view eight_seconds = R"(<AML><BA><ABML>
  <Settings><Duration>8s</Duration></Settings>
  <BodyAnimationTrack name="arms">
    <GestureAction><Name>wave</Name><StartTime>3s</StartTime></GestureAction>
  </BodyAnimationTrack>
</ABML></BA></AML>
)";

/// Neither does anything unless told to.
constexpr std::string_view two_outsiders = R"(<SIML>
  <SocialAgent><Name>Ana</Name><Group><Outside>true</Outside></Group></SocialAgent>
  <SocialAgent><Name>Ben</Name><Group><Outside>true</Outside></Group></SocialAgent>
</SIML>
)";

/// Drives the real window, at its usual size.
class Playing : public Drawing {
 protected:
  std::string drive(const std::string& commands) const {
    return succeed(R"(source "$S/tests/cli/window.sh"
picture=960x540+0,39
render() { troupe render "$1" --size 960x540 --at "$2" -o wanted.png; }
)" + commands);
  }
};

TEST_F(Playing, ScrubsStepsReloadsAndSurvivesABrokenEdit) {
  work.write("a.aml", eight_seconds);
  drive(R"sh(play a.aml --at 0
await has_title "paused at 0:00.000"
drag 200 628 518 628
await has_title "paused at 0:04.000"
render a.aml 4
await shows wanted.png $picture
xdotool key Right Right Left shift+Left
await has_title "paused at 0:03.040"
xdotool key shift+Right
await has_title "paused at 0:04.040"

sed -i s/wave/bow/ a.aml
render a.aml 4.04
await shows wanted.png $picture
has_title "paused at 0:04.040"

ffmpeg -v error -i wanted.png -vf crop=960:300:0:200 lower.png
sed -i s/bow/bowl_over/ a.aml
await has_title "paused at 0:04.040 - 1 error"
await lacks wanted.png $picture
await shows lower.png 960x300+0,239
xdotool key Left
await has_title "paused at 0:04.000 - 1 error"

sed -i s/bowl_over/shrug/ a.aml
await has_title "paused at 0:04.000 - Troupe"
render a.aml 4
await shows wanted.png $picture
xdotool key End
await has_title "paused at 0:07.960"
close)sh");
  EXPECT_THAT(bytes_of("play.log"), ContainsRegex("a.aml:4:.*bowl_over"));
}

TEST_F(Playing, OrbitsAndComesBackToTheScenesCamera) {
  work.write("a.aml", eight_seconds);
  drive(R"sh(play a.aml --at 4
render a.aml 4
await shows wanted.png $picture
for change in "drag 300 300 500 320; xdotool key c" "xdotool key k; xdotool key k"; do
  eval "${change%;*}"
  await lacks wanted.png $picture
  eval "${change#*;}"
  await shows wanted.png $picture
done
close)sh");
}

TEST_F(Playing, AFilmGoesOnFromACardToItsScene) {
  work.write("a.film",
             "<Film><Card title='One' duration='1s'/><Scene duration='2s'><Actor id='a'/></Scene></Film>");
  drive(R"sh(play a.film --at 0
render a.film 0
await shows wanted.png $picture
xdotool key space
await has_title "paused at 0:01.960"
render a.film 2.96
await shows wanted.png $picture
close)sh");
}

TEST_F(Playing, SaysALineFromTheChatAndPlaysOnToItsEnd) {
  work.write("a.aml", eight_seconds);
  drive(R"sh(play a.aml --at 7.96
await has_title "paused at 0:07.960"
click 1104 58
click 1100 117
xdotool type "well, look at that"
xdotool key Return
await has_title playing
await has_title "paused at 0:1"
close)sh");
}

TEST_F(Playing, InjectsAnActAndSavesTheGroup) {
  work.write("pair.siml", two_outsiders);
  drive(R"sh(play pair.siml --at 0
await has_title "paused at 0:00:00"
click 1222 780
await test -f saved.siml
mv saved.siml before.siml
click 1066 58
click 1190 117
click 1190 166
click 1040 147
xdotool key 3
await has_title "running at 100x"
has_passed_a_minute() { xdotool key 3; sleep 0.3; xdotool key space; await has_title paused; ! has_title "at 0:00:"; }
await has_passed_a_minute
click 1222 780
await test -f saved.siml
close
troupe check saved.siml)sh");
  EXPECT_THAT(bytes_of("before.siml"), Not(HasSubstr("<Liking>")));
  EXPECT_THAT(bytes_of("saved.siml"), ContainsRegex("<Liking>0.0?[1-9]"));
}

TEST_F(Playing, ShowsAServerAndInjectsAnActThatItsOtherClientsSee) {
  work.write("pair.siml", two_outsiders);
  const std::string heard = drive(R"sh(troupe serve pair.siml --port 0 >server.txt &
server=$!
await test -s server.txt
port=$(grep -o '[0-9]*}' server.txt | tr -d '}')
exec 5<>"/dev/tcp/127.0.0.1/$port"
echo '{"type": "subscribe", "streams": "acts"}' >&5
play --connect "$port"
await has_title "running at 1x"
click 1066 58
click 1196 147
xdotool key 3
timeout 100 grep -m 1 '"category"' <&5
xdotool key g
await has_title live
kill $server
await has_title "1 error"
close)sh");
  EXPECT_THAT(heard, HasSubstr("ShowAntagonism"));
}

// SDL's disk driver is a sound device that keeps what it has played. Here it takes 43 ms for each 10.7 ms of
// sound, so a picture that went by the clock would be four times as far on.
TEST_F(Playing, KeepsThePictureWithTheSound) {
  work.write("tone.wav", tone_file(60, 0, 60));
  work.write("tone.vis", "0 60 aa\n");
  work.write(
      "a.afml",
      "<AFML><SpeechTrack><FileName>tone.vis</FileName><AudioFile>tone.wav</AudioFile></SpeechTrack></AFML>");
  const std::string title =
      drive(R"sh(export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw SDL_DISKAUDIODELAY=43
play a.afml --camera close --fps 240
has_heard_a_second() { [ "$(tr -d '\0' <heard.raw | wc -c)" -gt 192000 ]; }
await has_heard_a_second
xdotool key space
await has_title paused
sleep 1
title
close)sh");
  const std::string heard = bytes_of("heard.raw");
  const double sounded =
      static_cast<double>(heard.find_last_not_of('\0') - heard.find_first_not_of('\0')) / 4 / 48'000;
  EXPECT_NEAR(std::stod(title.substr(title.find("0:") + 2)), sounded, 0.1);
}

TEST_F(Playing, PlaysSilentlyWithNoSoundDevice) {
  work.write("a.aml", "<AML><FA><TTS><Text>Hello</Text></TTS></FA></AML>");
  const std::string title = drive(R"sh(SDL_AUDIODRIVER=absent play a.aml
await has_title "paused at 0:0"
title
close)sh");
  EXPECT_THAT(title, Not(HasSubstr("0:00.000")));
  EXPECT_THAT(bytes_of("play.log"), HasSubstr("there is no sound device, so this plays silently"));
}

TEST_F(Playing, EndsWhereTheFileCanNeverBePlayedAsAsked) {
  work.write("a.aml", eight_seconds);
  work.write("pair.siml", two_outsiders);
  work.write("notes.txt", "Buy milk");
  EXPECT_EQ(
      drive(
          R"sh(for arguments in "a.aml --actor zed" "a.aml --join" "pair.siml --group 9" "a.aml --size 99x99" notes.txt; do
  timeout 100 troupe play $arguments 2>/dev/null || printf $?
done)sh"),
      "22221");
}

TEST_F(Playing, SuggestsRenderWithNoDisplay) {
  const Outcome outcome =
      run(R"(env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR troupe play "$S/samples/tour.aml")");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, ContainsRegex("^troupe: error: there is no display.*troupe render"));
}

TEST_F(Playing, RefusesAWrongCommandLineBeforeItOpensAWindow) {
  EXPECT_EQ(run("troupe play").status, 2);
  EXPECT_EQ(run("troupe play a.aml --connect 9").status, 2);
  const Outcome missing = run("troupe play a.aml");
  EXPECT_EQ(missing.status, 1);
  EXPECT_THAT(missing.err, HasSubstr("a.aml"));
}

}  // namespace
}  // namespace troupe::testing
