#include <gmock/gmock.h>

#include "tests/compiler/gesture/gesture_bench.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

/// Puts the keys on the second line of a gesture.
Compilation compile_keys(const std::string& keys) {
  return compile_gesture("<Gesture><Stroke>\n" + keys + "\n</Stroke></Gesture>");
}

TEST(GestureLanguage, AnErrorMarksItsCause) {
  struct Fault {
    std::string key;
    std::string marked;
    std::string message;
  };
  const std::vector<Fault> faults = {
      {R"(<Key duration="0"><Head bow="5"/></Key>)", "0", "cannot be zero"},
      {R"(<Key duration="1"><Hand at="chest" palm="up forwrd"/></Key>)", "forwrd", "not a direction"},
      {R"(<Key duration="1"><Hand up="10"/></Key>)", "Hand", "at rest"},
      {R"(<Key duration="1"><Hand at="chest" palm="up" fingers="down"/></Key>)", "Hand", "same line"},
      {R"(<Key duration="1"><Hand at="chest" palm="up down"/></Key>)", "up down", "cancel"},
      {R"(<Key duration="1"><Head bow="5"/><Head turn="5"/></Key>)", "Head", "only one"},
      {R"(<Key duration="1"><Hand at="elbow"/></Key>)", "elbow", "elbow"},
      {R"(<Key duration="1"><Hand at="chest" shape="fsit"/></Key>)", "fsit", "fsit"},
      {R"(<Key duration="1"><Head bow="500"/></Key>)", "500", "120"},
      {R"(<Key duration="1"><Face expression="smlie"/></Key>)", "smlie", "smlie"},
  };
  for (const Fault& fault : faults) {
    SCOPED_TRACE(fault.key);
    const Compilation compilation = compile_keys(fault.key);
    EXPECT_FALSE(compilation.program);
    ASSERT_EQ(compilation.diagnostics.size(), 1U);
    const Diagnostic& diagnostic = compilation.diagnostics.front();
    EXPECT_EQ(diagnostic.location.begin.line, 2);
    EXPECT_EQ(diagnostic.location.marked, fault.marked);
    EXPECT_THAT(diagnostic.message, ::testing::HasSubstr(fault.message));
  }
}

TEST(GestureLanguage, AFaultOfBothHandsIsReportedOnce) {
  EXPECT_EQ(
      compile_keys(R"(<Key duration="1"><Hand side="both" at="chest" palm="upp"/></Key>)").diagnostics.size(),
      1U);
}

TEST(GestureLanguage, AKeyKeepsWhatItDoesNotRestate) {
  const Compilation compilation = compile_keys(R"(
    <Key duration="1"><Hand at="chest" out="5" up="6" shape="fist"/><Head bow="7"/></Key>
    <Key duration="1"><Hand up="9"/></Key>
    <Key duration="1"><Hand at="chin" forward="4"/><Head turn="3"/></Key>)");
  ASSERT_TRUE(compilation.program);
  const std::vector<KeyPose>& keys = compilation.program->library.gestures.begin()->stroke;
  EXPECT_EQ(keys[1].main_hand.value().offset, Vector3(5, 9, 0));
  EXPECT_EQ(keys[1].head.value().bow, 7);
  EXPECT_EQ(keys[2].main_hand.value().offset, Vector3(0, 0, 4));
  EXPECT_EQ(keys[2].main_hand.value().shape, hand_shape_named("fist"));
  EXPECT_EQ(keys[2].head.value().bow, 0);
  EXPECT_FALSE(keys[2].other_hand);
}

}  // namespace
}  // namespace troupe::testing
