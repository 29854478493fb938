#include "tests/cli/shell.h"

// What is done for speed must change no result.
namespace troupe::testing {
namespace {

using Shortcuts = Drawing;

// With an avatar in the cast, even behind the camera, OpenGL fills every triangle.
TEST_F(Shortcuts, FiguresAreFilledAsOpenGLFillsThem) {
  const auto scene = [](std::string_view third) {
    return fmt::format(R"(<Scene duration="1s"><Set name="bar"/>
      <Actor id="a" x="-0.4" z="1"/><Actor id="b" gender="male" at="counter"/><Actor id="c" x="0" z="9" {}/>
      <Shot start="0" kind="free" from="0 1.4 2.6" look="0 1.2 0" fov="45"/></Scene>)",
                       third);
  };
  work.write("filled.scene", scene(""));
  work.write("driven.scene", scene(R"(avatar="tin.gltf")"));
  const std::string decibels = succeed(R"sh(for name in filled driven; do
  troupe render $name.scene -I "$S/samples/assets" --at 0.5 --size 640x360 -o $name.png
done
ffmpeg -i filled.png -i driven.png -lavfi psnr -f null - 2>&1 | sed -n 's/.*average:\([^ ]*\).*/\1/p')sh");
  EXPECT_GT(std::stod(decibels), 55);
}

TEST_F(Shortcuts, VerboseNamesTheDevice) {
  const Outcome outcome =
      run(R"(troupe render "$S/samples/tour.aml" --at 0 --size 64x36 --verbose -o a.png)");
  EXPECT_THAT(outcome.err, ::testing::ContainsRegex("drawing with .+, OpenGL [34]"));
}

TEST_F(Shell, ManyScriptsAreCheckedAsEachIsAlone) {
  for (const char* folder : {"library", "own", "miscased", "broken"}) {
    for (const char* name : {"a", "b", "c"}) {
      work.write(fmt::format("{}/{}.abml", folder, name), R"(<ABML><BodyAnimationTrack>
  <GestureAction><Name>wave</Name></GestureAction></BodyAnimationTrack>
  <Settings><Duration>0.5s</Duration></Settings></ABML>)");
    }
  }
  const std::string alone = succeed(R"sh(cp "$S/stdlib/gestures/bow.gesture" own/wave.gesture
cp own/wave.gesture miscased/Wave.gesture
echo '<Gesture><Strok/></Gesture>' >broken/wave.gesture
for script in */*.abml; do troupe check $script || true; done | grep '\]$' | sort -u)sh");
  EXPECT_THAT(alone, ::testing::HasSubstr("miscased/c.abml:2:24: warning"));
  EXPECT_THAT(alone, ::testing::HasSubstr("broken/wave.gesture:1"));
  EXPECT_EQ(succeed(R"(troupe check */*.abml | grep '\]$' | sort -u)"), alone);
}

}  // namespace
}  // namespace troupe::testing
