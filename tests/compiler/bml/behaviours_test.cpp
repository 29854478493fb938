#include "runtime/base/text.h"
#include "tests/compiler/bml/blocks.h"
#include "tests/support/places.h"

namespace troupe::testing {
namespace {

FacePose face_at(const std::string& behaviours, double seconds) {
  return Stage().perform(block(behaviours)).pose_at(0, from_seconds(seconds)).face;
}

TEST(BmlBehaviours, AnActionUnitBeyondItsRangeIsAnErrorInTheTable) {
  Stage stage;
  stage.with(stage.options.stdlib / "bml/lexemes.txt", "au 1 = open_jaw 100\nau 12 = lift_l_cheek 1e308\n");
  const Compilation compilation = stage.compile(block("<wait id='w' duration='1'/>"));
  ASSERT_EQ(codes_of(compilation), "malformed-file");
  EXPECT_EQ(compilation.diagnostics[0].location.begin.line, 2);
}

TEST(BmlBehaviours, EveryNameInTheTableIsPerformed) {
  const std::string table = read_file(source_folder() / "stdlib/bml/lexemes.txt");
  DataLines lines(table);
  std::string behaviours;
  int count = 0;
  while (const std::optional<TextLine> line = lines.next()) {
    const std::vector<std::string_view> words = split_words(line->text);
    const std::string timing = fmt::format("id='x{0}' start='{0}0'", ++count);
    behaviours +=
        words[0] == "pose"
            ? fmt::format("<posture {}><pose part='WHOLEBODY' lexeme='{}'/></posture>", timing, words[1])
        : words[0] == "au"   ? fmt::format("<ext:faceFacs {} au='{}'/>", timing, words[1])
        : words[0] == "face" ? fmt::format("<faceLexeme {} lexeme='{}'/>", timing, words[1])
                             : fmt::format("<{} {} lexeme='{}'/>", words[0], timing, words[1]);
  }
  const Program program = performed(block(behaviours));
  EXPECT_EQ(std::ssize(program.actors[0].cues), count);
  for (const Cue& cue : program.actors[0].cues) {
    if (const auto* face = std::get_if<ExpressionAction>(&cue.action)) {
      EXPECT_NE(program.library.expressions[face->expression].face, FacePose{}) << cue.id;
    }
  }
}

TEST(BmlBehaviours, FacesHaveSidesAmountsAndOvershoot) {
  const FacePose left = face_at("<faceLexeme id='f' lexeme='RAISE_LEFT_BROW' amount='1'/>", 1);
  EXPECT_FLOAT_EQ(left[Fap::raise_l_o_eyebrow], 320);
  EXPECT_FLOAT_EQ(left[Fap::raise_r_o_eyebrow], 0);
  const std::string both = R"(<face id='f' overshoot='0.5' attackPeak='1' relax='3'>
    <ext:facs au='2' side='RIGHT' amount='0.5'/><lexeme lexeme='OPEN_MOUTH'/></face>)";
  EXPECT_NEAR(face_at(both, 1)[Fap::raise_r_o_eyebrow], 120, 0.01);
  EXPECT_NEAR(face_at(both, 2)[Fap::raise_r_o_eyebrow], 80, 0.01);
  EXPECT_NEAR(face_at(both, 2)[Fap::open_jaw], 260, 0.01);
}

TEST(BmlBehaviours, AFaceShiftLastsUntilTheNext) {
  const std::string shifts =
      "<faceShift id='a' amount='1'><ext:facs au='2'/></faceShift><faceShift id='b' start='5'/><wait id='w' "
      "end='9'/>";
  EXPECT_FLOAT_EQ(face_at(shifts, 4)[Fap::raise_l_o_eyebrow], 320);
  EXPECT_FLOAT_EQ(face_at(shifts, 6)[Fap::raise_l_o_eyebrow], 0);
}

TEST(BmlBehaviours, AGazeReturnsToTheShiftedOne) {
  const Performance performance = Stage().perform(
      block(R"(<gazeShift id='shift' influence='EYES' offsetAngle='20' offsetDirection='LEFT'/>
    <gaze id='look' influence='EYES' offsetAngle='30' ready='3' relax='4'/><wait id='w' end='9'/>)"));
  const auto yaw = [&](double seconds) {
    return performance.pose_at(0, from_seconds(seconds)).face[Fap::yaw_l_eyeball] * radians_per_fap_unit /
           radians(1);
  };
  EXPECT_NEAR(yaw(2), 20, 2);
  EXPECT_NEAR(yaw(3.5), -30, 2);
  EXPECT_NEAR(yaw(8), 20, 2);
  EXPECT_NEAR(degrees_at(performance, 3.5, Bap::skullbase_torsion), 0, 0.5);
}

TEST(BmlBehaviours, APostureReturnsToTheShiftedOne) {
  const Performance performance = Stage().perform(block(R"(
    <postureShift id='rest'><pose part='ARMS' lexeme='ARMS_CROSSED'/><pose part='WHOLEBODY' lexeme='LEANING_FORWARD'/></postureShift>
    <posture id='open' ready='4' relax='5'><pose part='LEFT_ARM' lexeme='ARMS_OPEN'/></posture><wait id='w' end='9'/>)"));
  const auto wrist = [&](double seconds, Joint joint) { return joint_at(performance, seconds, joint); };
  EXPECT_GT(wrist(4.5, Joint::l_wrist).x(), wrist(2, Joint::l_wrist).x() + 0.2F);
  EXPECT_LT((wrist(4.5, Joint::r_wrist) - wrist(2, Joint::r_wrist)).norm(), 0.02F);
  EXPECT_LT((wrist(8, Joint::l_wrist) - wrist(2, Joint::l_wrist)).norm(), 0.02F);
  EXPECT_GT(wrist(2, Joint::skullbase).z(), wrist(0, Joint::skullbase).z() + 0.05F);
}

TEST(BmlBehaviours, ASittingPostureEndsByStandingUp) {
  const Program program =
      performed(block("<posture id='p' start='1' end='9'><stance type='SITTING'/></posture>"));
  ASSERT_EQ(program.actors[0].cues.size(), 2U);
  EXPECT_EQ(name_of(cue_named(program, "p").action), "sit");
  EXPECT_EQ(name_of(program.actors[0].cues[1].action), "stand");
  EXPECT_NEAR(to_seconds(program.duration), 9, 0.001);
}

TEST(BmlBehaviours, TheLaterStrokeTakesTheArm) {
  const Program program =
      performed(block("<gesture id='b' lexeme='BEAT' stroke='2'/><gesture id='a' lexeme='BEAT' "
                      "mode='BOTH_HANDS' stroke='1.5'/>"));
  EXPECT_GT(cue_named(program, "b").priority, cue_named(program, "a").priority);
  EXPECT_EQ(as_gesture(cue_named(program, "a").action)->hands, Hands::both);
}

TEST(BmlBehaviours, TheSampleCompilesCleanlyAndKeepsItsLines) {
  const Program program = performed(read_file(source_folder() / "samples/guide.bml"));
  EXPECT_EQ(program.actors[0].id, "guide");
  EXPECT_EQ(cue_named(program, "welcome").reason.line, 5);
}

TEST(BmlBehaviours, ASceneGivesTargetsAndAnActor) {
  const Compilation compilation =
      Stage()
          .with(
              "ben.bml",
              block(
                  "<gaze id='look' target='ana' ready='1'/><pointing id='at' target='anna'/>"
                  "<locomotion id='go' target='ana' start='4'/><head id='nod' lexeme='NOD' start='go:end'/>"))
          .compile(
              "<Scene><Actor id='ana' x='-2' z='0'/><Actor id='ben' x='2' z='0' heading='-90'/><Script "
              "actor='ben' file='ben.bml'/></Scene>");
  ASSERT_EQ(codes_of(compilation), "dropped-behaviour") << diagnostics_text(compilation.diagnostics);
  EXPECT_THAT(compilation.diagnostics[0].message, ::testing::HasSubstr("did you mean 'ana'?"));
  std::map<std::string, Cue> cues;
  for (const Cue& cue : compilation.program->actors[1].cues) cues[cue.id] = cue;
  EXPECT_EQ(std::get<GazeAction>(cues["look"].action).target.name, "ana");
  EXPECT_GT(cues["go"].end, from_seconds(6));
  EXPECT_NEAR(to_seconds(cues["nod"].start), to_seconds(cues["go"].end), 0.04);
}

}  // namespace
}  // namespace troupe::testing
