#include <troupe/troupe.h>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <cmath>
#include <future>

#include "tests/support/places.h"

namespace troupe::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr std::string_view greeting =
    R"(<AML name="hi" body_id="ana"><FA><TTS><Text>Ah, ${who}!</Text></TTS></FA></AML>)";

std::string body_script(std::string_view actions) {
  return fmt::format("<AML><BA><ABML><BodyAnimationTrack>\n{}</BodyAnimationTrack></ABML></BA></AML>",
                     actions);
}

Program program_of(std::string_view text, const CompileOptions& options = {}) {
  return compile_text(text, options).program.value();
}

std::string clip_script(std::string_view file) {
  return body_script(fmt::format("<PredefinedAnimation><FileName>{}</FileName></PredefinedAnimation>", file));
}

/// Holds the left elbow, BAP 38, at a right angle for two seconds.
std::string bent_elbow() {
  std::string mask;
  for (int number = 1; number <= 186; ++number) mask += number == 38 ? "1 " : "0 ";
  return fmt::format("3.1 bent 1 2\n{0}\n0 157080\n{0}\n1 157080\n", mask);
}

class Library : public ::testing::Test {
 protected:
  void SetUp() override {
    setenv("TROUPE_CACHE_DIR", (work / "cache").c_str(), 1);
    setenv("TROUPE_VOICES", "basic", 1);
  }

  /// What the command writes to `output`.
  std::string written_by(const std::string& arguments, const std::string& output) const {
    const std::string command =
        fmt::format("'{}/troupe' {} -o '{}'", program_folder().string(), arguments, (work / output).string());
    EXPECT_EQ(std::system(command.c_str()), 0) << command;
    return read_file(work / output);
  }

  ScratchFolder work;
};

TEST_F(Library, CheckingWarnsOfUnusedIdsUnlessThatIsAllowed) {
  const std::string script = body_script(R"(<GestureAction id="spare"><Name>wave</Name></GestureAction>)");
  EXPECT_TRUE(compile_text(script).diagnostics.empty());
  work.write("a.aml", script);
  for (const std::vector<Diagnostic>& found : {check_text(script), check_files({work.path()})}) {
    ASSERT_EQ(found.size(), 1U);
    EXPECT_THAT(found[0].json, ::testing::StartsWith(R"({"code":"unused-id","severity":"warning",)"));
  }
  EXPECT_TRUE(check_text(script, {.allowed = {"unused-id"}}).empty());
  EXPECT_THROW(check_text(script, {.allowed = {"unknown-gesture"}}), std::invalid_argument);
}

TEST_F(Library, FramesStartAtZeroAndCoverThePerformance) {
  const Performance performance(
      program_of(body_script("<WaitingAction><Duration>1.1</Duration></WaitingAction>")));
  EXPECT_THAT(performance.frame_times(2), ElementsAre(0, 0.5, 1));
  EXPECT_THROW(performance.frame_times(0), std::invalid_argument);
}

TEST_F(Library, CompilesTextWithValuesAndSpeaks) {
  const Program program = program_of(greeting, {.defines = {{"who", "Martha"}}});
  EXPECT_EQ(program.name(), "hi");
  EXPECT_EQ(program.frame_rate(), 25);
  EXPECT_THAT(program.actors(), ElementsAre("ana"));
  EXPECT_THAT(program.to_json(), HasSubstr("Ah, Martha!"));
  const Performance performance(program, {.idle = false});
  float widest = 0;
  for (int frame = 0; frame < 25; ++frame)
    widest = std::max(widest, performance.pose_at("ana", frame / 25.0).faps[3 - 1]);
  EXPECT_GT(widest, 100);
}

TEST_F(Library, AnErrorHasItsCodeAndPlace) {
  const Compilation compiled =
      compile_text(body_script("<GestureAction><Name>wvae</Name></GestureAction>"), {}, "typed.aml");
  EXPECT_FALSE(compiled.program);
  ASSERT_EQ(compiled.diagnostics.size(), 1);
  const Diagnostic& found = compiled.diagnostics[0];
  EXPECT_TRUE(found.is_error);
  EXPECT_EQ(found.code, "unknown-gesture");
  EXPECT_EQ(found.file, "typed.aml");
  EXPECT_THAT((std::array{found.line, found.column, found.end_line, found.end_column}),
              ElementsAre(2, 22, 2, 26));
  EXPECT_THAT(found.text, HasSubstr("'wave'"));
}

TEST_F(Library, AWarningLeavesTheProgram) {
  const Compilation compiled = compile_text(greeting, {.defines = {{"who", "Al"}, {"spare", "1"}}});
  EXPECT_TRUE(compiled.program);
  ASSERT_EQ(compiled.diagnostics.size(), 1);
  EXPECT_FALSE(compiled.diagnostics[0].is_error);
  EXPECT_EQ(compiled.diagnostics[0].code, "unused-define");
}

TEST_F(Library, AMissingFileIsADiagnostic) {
  const Compilation compiled = compile_file(work / "none.aml");
  EXPECT_FALSE(compiled.program);
  EXPECT_THAT(compiled.diagnostics.at(0).text, HasSubstr("none.aml"));
}

TEST_F(Library, FindsFilesBesideTheTextOrInFoldersButNotOutsideTheRoot) {
  work.write("clips/bent.bap", bent_elbow());
  work.write("scripts/empty", "");
  EXPECT_FALSE(compile_text(clip_script("bent.bap")).program);
  EXPECT_TRUE(compile_text(clip_script("bent.bap"), {}, work / "clips/a.aml").program);
  EXPECT_TRUE(compile_text(clip_script("bent.bap"), {.include_folders = {work / "clips"}}).program);
  const Compilation confined =
      compile_text(clip_script("../clips/bent.bap"), {.root = work / "scripts"}, work / "scripts/a.aml");
  EXPECT_EQ(confined.diagnostics.at(0).code, "outside-root");
  const std::string wave = body_script("<GestureAction><Name>wave</Name></GestureAction>");
  EXPECT_TRUE(compile_text(wave, {.root = work / "scripts"}).program);
}

TEST_F(Library, AMissingPartOfTroupeIsAFailure) {
  CompileOptions options{.defines = {{"who", "Al"}}, .home = work.path()};
  EXPECT_THAT([&] { compile_text(greeting, options); },
              ThrowsMessage<Failure>(HasSubstr("standard library")));
  std::filesystem::create_directories(work / "share/troupe");
  std::filesystem::create_directory_symlink(source_folder() / "stdlib", work / "share/troupe/stdlib");
  EXPECT_THAT([&] { compile_text(greeting, options); }, ThrowsMessage<Failure>(HasSubstr("troupe-voice")));
  options.estimate_speech = true;
  EXPECT_TRUE(compile_text(greeting, options).program);
}

TEST_F(Library, AnEmptyHomeIsAboveTheRunningProgram) {
  EXPECT_TRUE(compile_text(greeting, {.defines = {{"who", "Al"}}, .home = {}}).program);
}

TEST_F(Library, APoseHoldsTheParametersAndTheJointsThatFollowFromThem) {
  const Performance performance(compile_text(bent_elbow(), {}, "bent.bap").program.value(), {.idle = false});
  const Pose pose = performance.pose_at("actor", 1);
  EXPECT_NEAR(pose.baps[38 - 1], 1.5708, 1e-4);
  EXPECT_THAT(pose.faps, Each(0));
  ASSERT_EQ(pose.joints.size(), joints().size());
  const JointPose& elbow = pose.joints[joint_index("l_elbow")];
  const JointPose& wrist = pose.joints[joint_index("l_wrist")];
  EXPECT_NEAR(wrist.position[1], elbow.position[1], 0.04);
  EXPECT_GT(wrist.position[2], elbow.position[2] + 0.2);
  EXPECT_NEAR(elbow.rotation[0], -std::sqrt(0.5), 1e-4);
  EXPECT_NEAR(elbow.rotation[3], std::sqrt(0.5), 1e-4);
}

TEST_F(Library, JointsFollowTheirParents) {
  EXPECT_EQ(joints()[0].name, "HumanoidRoot");
  EXPECT_FALSE(joints()[0].parent);
  EXPECT_EQ(joints()[joint_index("r_wrist")].parent, joint_index("r_elbow"));
  for (std::size_t index = 1; index < joints().size(); ++index)
    EXPECT_LT(joints()[index].parent.value(), index);
}

TEST_F(Library, TravelIsInThePoseUnlessInPlace) {
  const Program walk = program_of(body_script(
      "<WalkingAction><ControlPoint><XCoor>2</XCoor><ZCoor>1</ZCoor></ControlPoint></WalkingAction>"));
  const Pose last = Performance(walk).pose_at("actor", walk.duration());
  EXPECT_NEAR(last.joints[0].position[0], 2, 0.1);
  EXPECT_NEAR(last.baps[182 - 1], 2, 0.1);
  EXPECT_EQ(Performance(walk).pose_at("actor", INFINITY).baps, last.baps);
  EXPECT_NEAR(Performance(walk, {.in_place = true}).pose_at("actor", 99).joints[0].position[0], 0, 0.1);
}

TEST_F(Library, WritesWhatTheCommandsWrite) {
  const std::string scene = (source_folder() / "samples/attitudes.scene").string();
  const std::string input = fmt::format("'{}' --seed 3 -D jill=responsive", scene);
  const Program program =
      compile_file(scene, {.defines = {{"jill", "responsive"}}, .seed = 3}).program.value();
  EXPECT_TRUE(program.to_json(work.path()) == written_by("compile " + input, "a.json"));
  const Performance performance(program);
  EXPECT_TRUE(performance.program().to_json(work.path()) == written_by("compile --bake " + input, "b.json"));

  const auto as_text = [](const std::vector<std::uint8_t>& bytes) {
    return std::string(bytes.begin(), bytes.end());
  };
  EXPECT_TRUE(as_text(performance.encode_fba("jack")) == written_by("render --actor jack " + input, "a.fba"));
  const FbaOptions coarse{.frame_rate = 10,
                          .dialect = FbaDialect::epfl,
                          .parts = FbaParts::body,
                          .body_quantiser = 3,
                          .intra_interval = 1};
  EXPECT_TRUE(as_text(Performance(program, {.liveliness = 1}).encode_fba("jill", coarse)) ==
              written_by("render --actor jill --fps 10 --dialect epfl --parts body --quantiser 4,3 "
                         "--intra-interval 1 --liveliness 1 " +
                             input,
                         "b.fba"));
}

TEST_F(Library, RefusesArgumentsOutOfRange) {
  const Program program = program_of(body_script("<GestureAction><Name>nod</Name></GestureAction>"));
  const Performance performance(program);
  EXPECT_THAT([&] { performance.pose_at("ben", 0); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("no actor 'ben'")));
  EXPECT_THROW(performance.pose_at("actor", NAN), std::invalid_argument);
  EXPECT_THROW(performance.encode_fba("actor", {.frame_rate = 0}), std::invalid_argument);
  EXPECT_THROW(performance.encode_fba("actor", {.face_quantiser = 32}), std::invalid_argument);
  EXPECT_THROW(performance.encode_fba("actor", {.intra_interval = -1}), std::invalid_argument);
  EXPECT_THROW(Performance(program, {.liveliness = 2}), std::invalid_argument);
  EXPECT_THROW(joint_index("tail"), std::invalid_argument);
  EXPECT_NO_THROW(performance.encode_fba("actor", {.intra_interval = 0}));
}

TEST_F(Library, AProgramOutlivesThePerformanceThatGaveIt) {
  const Program kept = Performance(program_of(greeting, {.defines = {{"who", "Al"}}})).program();
  EXPECT_FALSE(Performance(kept).encode_fba("ana").empty());
}

TEST_F(Library, ThreadsCompileAndPerformAtOnce) {
  const auto stream = [] {
    return Performance(program_of(body_script("<GestureAction><Name>bow</Name></GestureAction>")))
        .encode_fba("actor");
  };
  std::array<std::future<std::vector<std::uint8_t>>, 8> streams;
  for (auto& each : streams) each = std::async(std::launch::async, stream);
  const std::vector<std::uint8_t> expected = stream();
  for (auto& each : streams) EXPECT_EQ(each.get(), expected);
}

}  // namespace
}  // namespace troupe::testing
