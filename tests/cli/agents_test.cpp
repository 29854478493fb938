#include <nlohmann/json.hpp>
#include <set>

#include "runtime/base/text.h"
#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::HasSubstr;
using Agents = Shell;

std::string agents_page() { return read_file(source_folder() / "docs/agents.md"); }

std::set<std::string> names_of(const nlohmann::json& entries) {
  std::set<std::string> names;
  for (const nlohmann::json& entry : entries) names.insert(entry.at("name").get<std::string>());
  return names;
}

/// The words in code marks of the table row whose first cell is `heading`.
std::set<std::string> names_in_row(const std::string& page, const std::string& heading) {
  const std::size_t at = page.find("\n| " + heading + " |");
  if (at == std::string::npos) return {};
  std::string_view row = std::string_view(page).substr(at + 1, page.find('\n', at + 1) - at);
  std::set<std::string> names;
  for (bool inside = false; !row.empty(); inside = !inside) {
    const std::string_view piece = row.substr(0, row.find('`'));
    for (const std::string_view name : split_words(inside ? piece : "")) names.emplace(name);
    row.remove_prefix(std::min(piece.size() + 1, row.size()));
  }
  return names;
}

TEST_F(Agents, EveryWordHasAMeaningAndEveryGestureADuration) {
  const nlohmann::json words = nlohmann::json::parse(succeed("troupe list --format json"));
  for (const auto& [kind, entries] : words.items()) {
    EXPECT_FALSE(entries.empty()) << kind;
    for (const nlohmann::json& entry : entries) {
      EXPECT_NE(entry.at("meaning"), "") << kind << " " << entry["name"] << " is not in stdlib/meanings.txt";
      if (kind != "gestures" && kind != "postures" && kind != "touches") continue;
      EXPECT_GT(entry.at("duration"), 0.3) << entry;
      EXPECT_LE(entry.at("stroke"), entry.at("duration")) << entry;
    }
  }
  EXPECT_EQ(words["acts"].size(), 12U) << "Bales has twelve categories";
  EXPECT_EQ(words["traits"][0]["name"], "age");
  EXPECT_EQ(words["traits"][0]["values"], nlohmann::json({"child", "adolescent", "adult", "elder"}));
  const auto table =
      std::ranges::find(words["props"], "table", [](const auto& each) { return each["name"]; });
  EXPECT_EQ((*table)["size"], nlohmann::json({1.2, 0.74, 0.8}));
  EXPECT_THAT(succeed("troupe list actions"), HasSubstr("ControlPoint"));
}

TEST_F(Agents, ThePageNamesTheVocabularyAndNothingElse) {
  const nlohmann::json words = nlohmann::json::parse(succeed("troupe list --format json"));
  const std::string page = agents_page();
  std::set<std::string> gestures = names_in_row(page, "Gestures");
  gestures.merge(names_in_row(page, "Postures"));
  EXPECT_EQ(gestures, names_of(words["gestures"]));
  for (const char* heading :
       {"Postures", "Expressions", "Props", "Shots", "Touches", "Walks", "Acts", "Points"})
    EXPECT_EQ(names_in_row(page, heading), names_of(words[lower_case(heading)])) << heading;
  for (const nlohmann::json& set : words["sets"])
    EXPECT_EQ(names_in_row(page, "Set " + set["name"].get<std::string>()), names_of(set["places"]))
        << set["name"];
  int traits = 0;
  for (const nlohmann::json& trait : words["traits"]) {
    const std::set<std::string> named = names_in_row(page, "Trait " + trait["name"].get<std::string>());
    if (named.empty()) continue;
    EXPECT_EQ(named, trait["values"].get<std::set<std::string>>());
    ++traits;
  }
  EXPECT_EQ(traits, 9);
}

TEST_F(Agents, ThePagesScenePassesItsLoopAndRenders) {
  const std::string page = agents_page();
  const std::size_t at = page.find("```xml\n") + 7;
  work.write("a.scene", page.substr(at, page.find("```", at) - at));
  const std::string loop = "troupe check - --quick --format json --root scenes";
  EXPECT_THAT(page, HasSubstr(loop));
  EXPECT_EQ(nlohmann::json::parse(succeed("mkdir scenes; " + loop + " < a.scene"))["diagnostics"].size(), 0U);
  succeed("troupe render - --strict --root scenes --fps 2 -o a.csv < a.scene");
}

TEST_F(Agents, TheSamplesAndTheLibraryGiveNoWarning) {
  EXPECT_EQ(succeed("troupe check --strict $S/samples $S/stdlib"), "");
}

/// A script, in which `FILE` stands for a path to `file`.
struct Naming {
  std::string file;
  std::string script;
};

std::vector<Naming> ways_of_naming_files() {
  const auto scene = [](const std::string& content) { return tag("Scene", "<Actor id='a'/>" + content); };
  const auto says = [](const std::string& attributes, const std::string& tags = "") {
    return aml(tag("FA", tag("TTS", tag("Text", tags + "Good morning, Bob."), attributes)));
  };
  const auto lips = [](const std::string& content) { return aml(face(tag("SpeechTrack", content))); };
  const std::string squat =
      "<PredefinedAnimation><FileName bones='FILE'>own.bvh</FileName></PredefinedAnimation>";
  return {
      {"a.aml", scene("<Script actor='a' file='FILE'/>")},
      {"a.bml", scene("<Script actor='a' file='FILE'/>")},
      {"a.afml", aml("<FA input_file='FILE'/>")},
      {"a.abml", aml("<BA input_file='FILE'/>")},
      {"look_around.bap", aml(body(track(clip("FILE"))))},
      {"greeting.fba", aml(body(track(clip("FILE"))))},
      {"squat.bvh", aml(body(track(clip("FILE"))))},
      {"tin.gltf", aml(body(track(clip("FILE"))))},
      {"squat.bones", aml(body(track(squat)))},
      {"tip_hat.gesture", aml(body(track(tag("GestureAction", tag("Name", "FILE")))))},
      {"tip_hat.gesture", says("", "<gesture name='FILE'/>")},
      {"squint.ex", says("", "<emotion name='FILE'/>")},
      {"squint.ex", aml(face(tag("ExpressionsFiles", tag("File", "FILE"))))},
      {"squint.ex", "<Gesture><Stroke><Key duration='1'><Face expression='FILE'/></Key></Stroke></Gesture>"},
      {"hello.vis", lips(tag("FileName", "FILE"))},
      {"phew.fap", lips(tag("FileName", "FILE"))},
      {"morning.ogg", lips(tag("FileName", "own.tsv") + tag("AudioFile", "FILE"))},
      {"morning.ogg", says("audio='FILE' timings='own.tsv'")},
      {"morning.tsv", says("audio='own.ogg' timings='FILE'")},
      {"new.wav", says("output_wav='FILE'")},
      {"new.fap", says("output_fap='FILE'")},
      {"tin.gltf", aml("<Figure avatar='FILE'/>")},
      {"tin.bones", aml("<Figure avatar='own.gltf' bones='FILE'/>")},
      {"tin.gltf", tag("Scene", "<Actor id='a' avatar='FILE'/>")},
      {"tin.gltf", scene("<Set file='FILE'/>")},
      {"a.set", scene("<Set file='FILE'/>")},
      {"a.design", scene("<Prop id='p' file='FILE' x='3'/>")},
      {"a.design", scene("<Prop id='p' kind='FILE' x='3'/>")},
      {"tin.gltf", scene("<Prop id='p' file='FILE' x='3'/>")},
      {"offer.png", scene("<Prop id='p' image='FILE'/>")},
      {"offer.png", scene("<Prop id='p' kind='screen'/><Show on='p' image='FILE'/>")},
  };
}

class Confinement : public Shell {
 protected:
  /// `in/` is the root, and `out/` has a good file of each kind.
  void SetUp() override {
    succeed(R"sh(mkdir in; cp -r $S/samples/assets out; cd out
      echo '<Set/>' > a.set; echo '<Design size="1"/>' > a.design
      echo '<AML/>' > a.aml; echo '<AFML/>' > a.afml; echo '<ABML/>' > a.abml; echo 'head = head' > tin.bones
      echo '<bml id="b" xmlns="http://www.bml-initiative.org/bml/bml-1.0"/>' > a.bml
      cp squat.bvh ../in/own.bvh; cp tin.gltf ../in/own.gltf; cp morning.tsv ../in/own.tsv; cp morning.ogg ../in/own.ogg
      cd ../in; ln -s ../out folder; mkdir links
      for file in $(ls ../out) new.wav new.fap; do ln -s ../../out/$file links/$file; done)sh");
  }

  /// The codes that each script of `in/` gets.
  std::map<std::string, std::string> check_all(const std::string& flags) const {
    const Outcome outcome = run("troupe check in/*.scene --quick --format json " + flags);
    const nlohmann::json printed = nlohmann::json::parse(outcome.out);
    std::map<std::string, std::string> codes;
    for (const nlohmann::json& diagnostic : printed.at("diagnostics"))
      codes[diagnostic["file"].get<std::string>()] += diagnostic["code"].get<std::string>();
    return codes;
  }
};

TEST_F(Confinement, NoKindOfFileIsReachedByDotsLinksOrAbsolutePaths) {
  std::map<std::string, std::string> refusals;
  for (const Naming& naming : ways_of_naming_files()) {
    for (const std::string& way :
         {std::string("../out/"), std::string("..\\out\\"), std::string("folder/"), std::string("links/"),
          std::string("folder/../out/"), (work / "out/").string()}) {
      const std::string name = fmt::format("in/{}-{}.scene", refusals.size(), naming.file);
      work.write(name, std::string(naming.script).replace(naming.script.find("FILE"), 4, way + naming.file));
      refusals[name] = "outside-root";
    }
  }
  EXPECT_THAT(check_all("--root ."), ::testing::IsEmpty()) << "each script is sound but for the root";
  EXPECT_EQ(check_all("--root in"), refusals);
}

TEST_F(Confinement, NorThroughFoldersOrFilesThatAreNamedIndirectly) {
  const std::string plays = track(clip("look_around.bap"));
  work.write("in/root_path.scene", tag("AML", body(plays), "root_path='../out'"));
  work.write("in/library_path.scene",
             aml(body("<Settings><BAPLibPath>folder</BAPLibPath></Settings>" + plays)));
  work.write("in/bare_name.scene", aml(body(track("<GestureAction><Name>tip_hat</Name></GestureAction>"))));
  work.write("in/lexeme.scene", R"(<bml id="b" xmlns="http://www.bml-initiative.org/bml/bml-1.0">
    <gesture id="g" lexeme="tip_hat"/></bml>)");
  work.write("in/buffer.scene", aml("<Figure avatar='split.gltf'/>"));
  work.write("in/output.scene",
             "<AML root_path='../out'><FA><TTS output_wav='b.wav'><Text>Hi</Text></TTS></FA></AML>");
  succeed(R"sh(ln -s ../out/tip_hat.gesture in/tip_hat.gesture
    sed -n 's/.*octet-stream;base64,\([^"]*\)".*/\1/p' out/tin.gltf | base64 -d > out/tin.bin
    sed 's|data:application/octet-stream[^"]*|folder/tin.bin|' out/tin.gltf > in/split.gltf)sh");
  EXPECT_THAT(check_all("--root ."), ::testing::IsEmpty());
  for (const char* name : {"root_path", "library_path", "bare_name", "lexeme", "buffer", "output"}) {
    const Outcome outcome = run(fmt::format("troupe check in/{}.scene --quick --strict --root in", name));
    EXPECT_EQ(outcome.status, 1) << name << outcome.out;
  }
}

TEST_F(Confinement, FilesThatAreFoundByThemselvesAreNotReadThroughLinks) {
  work.write("out/common.rules", "this is no rule");
  work.write("out/own.bones", "head = NoSuchNode");
  work.write("in/rules.scene", "<Scene><Actor id='a'/></Scene>");
  work.write("in/bones.scene", aml("<Figure avatar='own.gltf'/>"));
  succeed("mkdir in/dialogue; ln -s ../../out/common.rules in/dialogue; ln -s ../out/own.bones in");
  EXPECT_EQ(check_all("").size(), 2U);
  EXPECT_THAT(check_all("--root in"), ::testing::IsEmpty());
}

TEST_F(Confinement, ACompiledProgramIsConfinedToo) {
  work.write("in/a.aml", aml(body(track(clip("../out/look_around.bap")))));
  succeed("troupe compile in/a.aml -o in/a.json; troupe render in/a.json -o a.csv");
  EXPECT_EQ(run("troupe render in/a.json --root in -o b.csv").status, 1);
}

}  // namespace
}  // namespace troupe::testing
