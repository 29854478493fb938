#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/cli/shell.h"
#include "tests/support/ffmpeg_tools.h"

namespace troupe::testing {
namespace {

using Commands = Shell;
using nlohmann::json;
using ::testing::StartsWith;

TEST_F(Commands, TheSamplesAndTheLibraryAreCleanForTroupeAndForXmllint) {
  EXPECT_EQ(succeed("troupe check --strict $S/samples $S/stdlib"), "");
  succeed(
      "xmllint --noout --schema $S/schemas/aml.xsd $S/samples/*.aml\nxmllint --noout --schema "
      "$S/schemas/gesture.xsd $S/stdlib/gestures/*");
  for (const std::string& wrong :
       {wait("00:02:5"), walk({{0, 1}}, "<Speed>0</Speed>"), std::string("<Dance/>")}) {
    work.write("wrong.abml", tag("ABML", track(wrong)));
    EXPECT_NE(run("xmllint --noout --schema $S/schemas/abml.xsd wrong.abml").status, 0) << wrong;
  }
}

TEST_F(Commands, CheckSearchesFoldersReadsStandardInputAndPrintsJson) {
  work.write("scripts/b/bad.ABML", "<ABML>\n<Setings/></ABML>");
  work.write("scripts/a.aml", aml(body(track(wait("1,5")))));
  const Outcome outcome = run("troupe check scripts --format json");
  EXPECT_EQ(outcome.status, 1);
  const json found = json::parse(outcome.out).at("diagnostics");
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0]["severity"], "warning");
  EXPECT_EQ(std::vector<json>({found[1]["code"], found[1]["file"], found[1]["line"], found[1]["column"],
                               found[1]["end_column"]}),
            std::vector<json>({"unknown-element", "scripts/b/bad.ABML", 2, 2, 9}));
  EXPECT_EQ(found[1]["fixes"][0]["edits"][0],
            json({{"file", "scripts/b/bad.ABML"}, {"offset", 8}, {"length", 7}, {"text", "Settings"}}));
  EXPECT_THAT(succeed("troupe check - -D spare=1 <scripts/a.aml"),
              ::testing::AllOf(StartsWith("<stdin>:1:"), ::testing::HasSubstr("[unused-define]")));
  EXPECT_EQ(run("troupe check --strict scripts/a.aml").status, 1);
  EXPECT_EQ(run("mkdir none; troupe check none").status, 1);
}

TEST_F(Commands, ACompiledProgramHoldsWhatOtherProgramsRead) {
  succeed("cp $S/samples/welcome.aml .; troupe compile welcome.aml -o p.json --depfile p.d");
  const json program = json::parse(bytes_of("p.json"));
  EXPECT_EQ(
      std::vector<json>({program["format"], program["version"], program["fps"], program["actors"][0]["id"]}),
      std::vector<json>({"troupe-program", 2, 25, "assistant"}));
  std::map<std::string, json> cues;
  for (const json& cue : program["actors"][0]["cues"]) cues[cue["id"]] = cue;
  EXPECT_EQ(cues["pointing"]["kind"], "point");
  EXPECT_EQ(cues["pointing"]["reason"]["file"], "welcome.aml");
  EXPECT_EQ(cues["pointing"]["points"]["stroke"], cues["show"]["points"]["there"]);
  EXPECT_THAT(bytes_of("p.d"), ::testing::AllOf(StartsWith("p.json:"), ::testing::HasSubstr("bow.gesture")));
}

TEST_F(Commands, MotionFilesHaveTheirHeadersAndTheCeilingOfTheFrames) {
  work.write("a.aml", tag("AML", body(track(wait("1.01"))), R"(name="my take")"));
  succeed(
      "troupe render a.aml --fps 30 -o a.bap -o a.FAP -o '{actor}.bvh' -o a.wav; troupe render a.aml --from "
      "0.5 --to 0.7 -o part.bap");
  EXPECT_THAT(bytes_of("a.bap"), StartsWith("3.1 my_take 30 31\n1 1 1"));
  EXPECT_THAT(bytes_of("a.FAP"), StartsWith("2.1 my_take 30 31\n0 0 1 1"));
  EXPECT_THAT(bytes_of("actor.bvh"), ::testing::HasSubstr("Frames: 31\nFrame Time: 0.033333333\n"));
  EXPECT_THAT(bytes_of("part.bap"), StartsWith("3.1 my_take 25 5\n"));
  EXPECT_EQ(decoded_samples(work / "a.wav").size(), 31U * 1600);
}

/// A reader that shares nothing with the writer: every joint's and end site's place in the last frame.
std::map<std::string, Vector3> last_bvh_frame(const std::string& text) {
  std::istringstream words(text);
  std::istringstream values(text.substr(text.rfind('\n', text.size() - 2)));
  std::vector<std::pair<std::string, Eigen::Affine3f>> open = {{"", Eigen::Affine3f::Identity()}};
  std::map<std::string, Vector3> places;
  for (std::string word; words >> word && word != "MOTION";) {
    if (word == "ROOT" || word == "JOINT" || word == "End") {
      words >> word;
      open.emplace_back(word == "Site" ? open.back().first + " end" : word, open.back().second);
    } else if (Vector3 offset; word == "OFFSET" && words >> offset.x() >> offset.y() >> offset.z()) {
      open.back().second.translate(offset);
    } else if (float value = 0;
               (word.ends_with("position") || word.ends_with("rotation")) && values >> value) {
      const Vector3 axis = Vector3::Unit(word[0] - 'X');
      word.ends_with("position") ? open.back().second.translate(axis * value)
                                 : open.back().second.rotate(Eigen::AngleAxisf(radians(value), axis));
    } else if (word == "}") {
      places[open.back().first] = open.back().second.translation();
      open.pop_back();
    }
  }
  return places;
}

TEST_F(Commands, ABvhFilePutsEveryJointWhereThePoseHasIt) {
  const std::string script =
      aml(body(track(walk({{2, 1}, {1, -1}})) +
               track(aimed("PointingAction", {3, 2, 0}, "<StartTime>2.2</StartTime>"))));
  work.write("a.aml", script);
  succeed("troupe render a.aml --to 3.01 -o a.bvh");
  const std::map<std::string, Vector3> places = last_bvh_frame(bytes_of("a.bvh"));
  const Performance performance = Stage().perform(script, {});
  const JointFrames frames = frames_of(performance.skeleton(0), performance.pose_at(0, from_seconds(3)));
  ASSERT_EQ(places.size(), 87U + 10 + 2 + 1);
  for (const Joint joint : std::span(all_joints).first(87)) {
    const std::string name(name_of(joint));
    const Vector3 tip =
        carried_by(performance.skeleton(0), joint, frames[joint], tip_of(performance.skeleton(0), joint));
    EXPECT_LT((places.at(name) - 100 * frames[joint].position).norm(), 0.01) << name;
    if (places.contains(name + " end"))
      EXPECT_LT((places.at(name + " end") - 100 * tip).norm(), 0.01) << name;
  }
}

TEST_F(Commands, SpeechOutputsPlayAgainAsASpeechTrack) {
  work.write(
      "say.aml",
      aml(R"(<FA><TTS start_time="2" output_fap="s.fap" output_wav="s.wav"><Text>Bob may buy a map.</Text></TTS></FA>)"));
  work.write("again.aml", aml(face("<SpeechTrack><StartTime>2</StartTime><FileName>s.fap</"
                                   "FileName><AudioFile>s.wav</AudioFile></SpeechTrack>")));
  succeed(
      "troupe check say.aml; [ ! -e s.wav ]; troupe render say.aml -o a.wav; troupe render again.aml -o "
      "b.wav");
  const std::vector<float> first = decoded_samples(work / "a.wav");
  const std::vector<float> second = decoded_samples(work / "b.wav");
  ASSERT_EQ(first.size(), second.size());
  EXPECT_GT(std::ranges::max(first), 0.1);
  EXPECT_TRUE(std::ranges::equal(first, second, [](float a, float b) { return std::abs(a - b) < 0.05; }));
}

TEST_F(Commands, ADanceGivesWayToATurnAndAPointOfHigherPriority) {
  if (!std::filesystem::exists(corpus_folder())) GTEST_SKIP() << "no corpus";
  const std::string strong = "<Speed>normal</Speed><Priority>2</Priority>";
  work.write(
      "dance.abml",
      tag("ABML",
          R"(<Settings><Fps>25</Fps><Duration>00:10:000</Duration><BALibPath>.\BAPFiles\</BALibPath></Settings>)" +
              track(clip("greta_cpp_bari21_1.bap", "<StartTime>00:00:000</StartTime>")) +
              track(aimed("FacingAction", {-10, -10, -10}, "<StartTime>00:02:000</StartTime>" + strong) +
                    aimed("PointingAction", {45, 10, 10}, "<StartTime>autoafter</StartTime>" + strong))));
  const json program =
      json::parse(succeed("ln -s $CORPUS/bap BAPFiles; troupe compile dance.abml --format json"));
  EXPECT_EQ(program["duration"], 10);
  const double stroke = program["actors"][0]["cues"][2]["points"]["stroke"];
  succeed(fmt::format("troupe render dance.abml --to {:.3f} -o d.bvh", stroke + 0.3));
  const std::map<std::string, Vector3> places = last_bvh_frame(bytes_of("d.bvh"));
  const auto aim = [&](const std::string& side) {
    const Vector3 from = places.at(side + "_shoulder");
    return (places.at(side + "_index3 end") - from)
        .normalized()
        .dot((Vector3(4500, 1000, 1000) - from).normalized());
  };
  EXPECT_GT(std::max(aim("l"), aim("r")), std::cos(radians(0.5F)));
}

TEST_F(Commands, ListNamesTheVocabulary) {
  const json words = json::parse(succeed("troupe list --format json"));
  EXPECT_GE(words["gestures"].size(), 60U);
  EXPECT_GE(words["expressions"].size(), 16U);
  EXPECT_EQ(words["visemes"].size(), 15U);
  EXPECT_THAT(succeed("troupe list voices"), ::testing::HasSubstr("slt"));
}

}  // namespace
}  // namespace troupe::testing
