// The files in version1/ were written by Troupe 0.1.0, and every later release must open them whole.
// They are never made again: a change that fails here breaks users' files.

#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

class Version1 : public Shell {
 protected:
  void SetUp() override { std::filesystem::copy(source_folder() / "tests/cli/version1", work.path()); }

  /// What this release understands of a file, as it would write it.
  nlohmann::json reopened(const std::string& name) const {
    succeed(fmt::format("troupe compile --strict {} -o again.json", name));
    return nlohmann::json::parse(bytes_of("again.json"));
  }
};

TEST_F(Version1, NoValueOfAProgramIsLostOrChanged) {
  for (const char* name : {"evening.json", "evening_baked.json"}) {
    nlohmann::json kept = nlohmann::json::parse(bytes_of(name));
    ASSERT_EQ(kept["version"], 1);
    kept.erase("version");
    for (const nlohmann::json& change : nlohmann::json::diff(kept, reopened(name))) {
      const std::string path = change["path"];
      // A summary is worded anew each time, and a later release may have more fields.
      EXPECT_TRUE(path.ends_with("/summary") || change["op"] == "add") << name << ": " << change;
    }
  }
}

TEST_F(Version1, AProgramKeepsItsCastLinesAndTimes) {
  const nlohmann::json program = reopened("evening.json");
  EXPECT_EQ(program["duration"], 20);
  EXPECT_EQ(program["seed"], 7);
  std::vector<std::string> cast;
  for (const nlohmann::json& actor : program["actors"]) cast.push_back(actor["id"]);
  ASSERT_THAT(cast, ElementsAre("rosa", "femi", "bruno", "jack", "jill", "otto"));
  const nlohmann::json& cues = program["actors"][4]["cues"];
  EXPECT_EQ(cues.at(1)["points"]["stroke"], 3.43625);
  EXPECT_EQ(cues.at(2)["points"]["door"], 3.43625);

  succeed("troupe render evening.json -o said.vtt");
  EXPECT_THAT(bytes_of("said.vtt"), HasSubstr("Hello, Jill"));
  EXPECT_THAT(bytes_of("said.vtt"), HasSubstr("Rosa is over there."));
}

TEST_F(Version1, AProgramIsStillActedByItsRolesAttitudesAndGathering) {
  const std::string trace = succeed("troupe trace evening.json");
  EXPECT_THAT(trace, HasSubstr("otto takes the role male"));
  EXPECT_THAT(trace, HasSubstr("chooses greet (Other = jack)"));
  EXPECT_THAT(trace, HasSubstr("answer_to_closeness is -1.6"));

  std::set<std::string> directors;
  const nlohmann::json baked = reopened("evening.json --bake");
  for (const nlohmann::json& actor : baked["actors"]) {
    for (const nlohmann::json& cue : actor["cues"]) directors.insert(cue["reason"].value("director", ""));
  }
  EXPECT_THAT(directors, IsSupersetOf({"gaze", "roles", "demeanour", "encounters"}));
}

TEST_F(Version1, ABakedProgramIsStillPerformed) {
  const std::string rows = succeed("troupe render evening_baked.json -o all.csv; grep -c ,femi, all.csv");
  EXPECT_GE(std::stoi(rows), 500);
  // Femi's walk of 6.6 to 11.78 s ends here.
  const std::string place = succeed(R"(awk -F, '$1 == 300 && $3 == "femi" { print $4; print $5 }' all.csv)");
  EXPECT_NEAR(std::stod(place), -1.756, 0.1);
  EXPECT_NEAR(std::stod(place.substr(place.find('\n'))), -0.514, 0.1);
}

TEST_F(Version1, ASavedGroupKeepsItsPeopleAndWhatGrewBetweenThem) {
  const nlohmann::json group = reopened("final.siml")["society"]["groups"].at(0);
  EXPECT_EQ(group["name"], "Regulars");
  std::vector<std::string> names;
  for (const nlohmann::json& member : group["members"]) {
    names.push_back(member["person"]["name"]);
    EXPECT_EQ(member["ties"].size(), 5);
  }
  ASSERT_THAT(names, ElementsAre("Rosa", "Femi", "Bruno", "Dana", "Greta", "Ilan"));
  const nlohmann::json& rosa = group["members"][0];
  EXPECT_EQ(rosa["person"]["culture"], "SouthAmerica");
  EXPECT_EQ(rosa["person"]["personality"][0], 0.75);
  const nlohmann::json& to_femi = rosa["ties"].at(0);
  EXPECT_EQ(to_femi["liking"], 0.999609);
  EXPECT_EQ(to_femi["trust"], 0.77293);
  EXPECT_EQ(to_femi["commitment"], 0.751111);
  EXPECT_EQ(to_femi["habit"]["rates"][1], 0.06);
  EXPECT_EQ(rosa["ties"].at(1)["familiarity"], 0.5312);
}

TEST_F(Version1, ASavedGroupRunsOnFromWhereItWas) {
  succeed("troupe simulate --strict final.siml --duration 1min --mode control -o more");
  EXPECT_THAT(bytes_of("more/relationships.csv"), HasSubstr("Bonding"));
  EXPECT_THAT(bytes_of("more/final.siml"), HasSubstr("<Liking>0.303471</Liking>"));
  EXPECT_THAT(bytes_of("more/final.siml"), HasSubstr("<Hierarchy>1.2</Hierarchy>"));
}

}  // namespace
}  // namespace troupe::testing
