#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "runtime/formats/csv_file.h"
#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

/// Adults with traits and status drawn from 0.25 to 0.75.
std::string people(std::size_t count, std::uint32_t seed, std::string_view feelings,
                   std::string_view model = "") {
  std::mt19937 random(seed);
  const auto drawn = [&](std::initializer_list<const char*> names) {
    std::string values;
    for (const char* name : names) values += tag(name, fmt::format("0.{}", 25 + random() % 51));
    return values;
  };
  std::string agents;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string traits =
        drawn({"Extraversion", "Agreeableness", "Conscientiousness", "Stability", "Intelligence"});
    agents += tag("SocialAgent", tag("Name", fmt::format("p{}", i)) + traits +
                                     tag("Group", drawn({"Leadership", "Power", "Prestige"}) +
                                                      tag("Relationship", feelings)));
  }
  return tag("SIML", agents + std::string(model));
}

struct Said {
  double time = 0;
  std::string by;
  std::string category;
  std::string to;
};

class Gatherings : public Shell {
 protected:
  std::vector<Said> acts_in(std::string_view arguments) const {
    const json trace = json::parse(succeed(fmt::format("troupe trace --format json {}", arguments)));
    std::vector<Said> acts;
    for (const json& entry : trace["entries"]) {
      if (entry["kind"] != "acts") continue;
      const std::string what = entry["what"];
      acts.push_back(
          {entry["time"], entry["actor"], what.substr(0, what.find(' ')), what.substr(what.rfind(' ') + 1)});
    }
    return acts;
  }

  /// One person's liking for another, as a saved SIML file has it.
  double liking_in(const Path& file, const std::string& from, const std::string& to) const {
    succeed(fmt::format("troupe simulate {} --mode control --duration 1s -o read", file.string()));
    const CsvTable table = *read_csv(bytes_of("read/relationships.csv"));
    for (const auto& row : table.rows) {
      if (row.values.at(8) == from && row.values.at(9) == to) return std::stod(row.values[3]);
    }
    return NAN;
  }
};

// The measures take the gaze from the final pose, and so know nothing of the cues.
TEST_F(Gatherings, ListenersLookMoreThanSpeakersAmongStrangersAndAmongFriends) {
  constexpr std::size_t count = 5;
  for (const char* feelings : {"", "<Liking>0.9</Liking><Familiarity>0.9</Familiarity>"}) {
    work.write("g.siml", people(count, 31, feelings));
    succeed("troupe render g.siml -D duration=5min --fps 10 -o g.csv");
    const CsvTable table = *read_csv(bytes_of("g.csv"));
    std::array<double, 3> frames{};
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
      const std::vector<std::string>& speaker = table.rows[i].values;
      const std::string& partner = speaker[11];
      if (speaker[7] != "1" || partner.size() != 2) continue;
      const std::vector<std::string>& listener =
          table.rows[i - i % count + std::stoul(partner.substr(1))].values;
      frames[0] += 1;
      frames[1] += listener[6] == speaker[2] ? 1 : 0;
      frames[2] += speaker[6] == partner ? 1 : 0;
    }
    fmt::print("    listeners look {:.0f}%, speakers {:.0f}%\n", 100 * frames[1] / frames[0],
               100 * frames[2] / frames[0]);
    EXPECT_GT(frames[0], 1000);
    EXPECT_GE((frames[1] - frames[2]) / frames[0], 0.2);
  }
}

// The shares are those of the ICSI meetings (Shriberg et al. 2004). These groups had no part in tuning.
TEST_F(Gatherings, MeetingsShareTheFloorAsRealOnesDo) {
  constexpr double minutes = 20;
  for (const std::vector<double>& observed : std::vector<std::vector<double>>{
           {43, 29, 19, 9}, {45, 26, 16, 10, 4}, {39, 26, 18, 10, 6, 3}, {28, 20, 18, 13, 10, 5, 3, 1}}) {
    const std::size_t count = observed.size();
    work.write("m.siml",
               people(count, static_cast<std::uint32_t>(100 + count), "", "<Model preset='meeting'/>"));
    const std::vector<Said> acts = acts_in(fmt::format("m.siml -D duration={}min", minutes));
    const auto total = static_cast<double>(acts.size());
    std::vector<double> shares(count);
    double statements = 0;
    double carried_on = 0;
    for (std::size_t i = 0; i < acts.size(); ++i) {
      shares[std::stoul(acts[i].by.substr(1))] += 100 / total;
      if (i + 1 == acts.size() || !acts[i].category.starts_with("Give")) continue;
      ++statements;
      carried_on += acts[i + 1].by == acts[i].by ? 1 : 0;
    }
    std::ranges::sort(shares, std::greater());
    fmt::print("    shares {:.0f}; goes on {:.0f}%; {:.1f} acts a minute\n", fmt::join(shares, " "),
               100 * carried_on / statements, total / minutes);
    EXPECT_THAT(shares, ::testing::Pointwise(::testing::DoubleNear(5), observed));
    EXPECT_NEAR(carried_on / statements, 0.55, 0.1);
    EXPECT_NEAR(total / minutes, 17, 5);
  }
}

TEST_F(Gatherings, TheSampleEveningIsServedAndSouredAndReplaysWhenBaked) {
  succeed(
      "troupe render $S/samples/evening.scene --strict -o after.siml -o a{actor}.fba -o a.vtt\n"
      "troupe compile --bake $S/samples/evening.scene -o baked.json\n"
      "troupe render baked.json -o b{actor}.fba -o b.vtt\n"
      "for a in a*.fba a.vtt; do cmp $a b${a#a}; done");
  for (const char* words : {"Your usual, Greta.", "Your usual, Bruno.", "Your usual, Ilan.",
                            "You have no talent", "Not in my bar."})
    EXPECT_THAT(bytes_of("a.vtt"), HasSubstr(words));
  EXPECT_LT(liking_in("after.siml", "Rosa", "Femi"), 0.3);
  EXPECT_GE(liking_in("after.siml", "Rosa", "Greta"), 0.5);
  std::array<int, 2> kind_words{};
  for (const Said& act : acts_in("$S/samples/evening.scene")) {
    const bool is_negative =
        act.category == "Disagree" || act.category == "ShowTension" || act.category == "ShowAntagonism";
    if (std::set{act.by, act.to} == std::set<std::string>{"rosa", "femi"} && !is_negative)
      ++kind_words[act.time > 60 ? 1 : 0];
  }
  EXPECT_GT(kind_words[0], 2);
  EXPECT_EQ(kind_words[1], 0);
}

TEST_F(Gatherings, TheSampleEveningsShyGuestSaysLessForBeingSo) {
  succeed("sed 's/demeanour=\"shy\"//' $S/samples/evening.scene > bold.scene");
  const auto acts_of_ilan = [&](std::string_view scene) {
    std::ptrdiff_t count = 0;
    for (int seed = 0; seed < 4; ++seed)
      count += std::ranges::count(acts_in(fmt::format("{} --seed {}", scene, seed)), "ilan", &Said::by);
    return count;
  };
  EXPECT_LT(4 * acts_of_ilan("$S/samples/evening.scene"), 3 * acts_of_ilan("bold.scene -I $S/samples"));
}

TEST_F(Gatherings, AFilmCarriesAnInsultIntoItsNextScene) {
  work.write("g.siml", people(3, 1, "<Liking>0.9</Liking><Familiarity>0.9</Familiarity>"));
  work.write("f.film", R"(<Film><Param name="act" default="Agree"/>
    <Scene name="one"><Import file="g.siml"/><Actor id="p0"/><Actor id="p1"/>
      <Dialogue><Line by="p0" to="p1" act="${act}">Listen.</Line></Dialogue></Scene>
    <Scene name="two" duration="40s"><Import file="g.siml"/><Simulate/></Scene></Film>)");
  succeed(
      "troupe render f.film -D act=ShowAntagonism -o sour.siml\n"
      "troupe render f.film -D act=ShowSolidarity -o sweet.siml\n"
      "for act in ShowAntagonism ShowSolidarity; do troupe render f.film --scene two -D act=$act -o "
      "$act.csv; done");
  EXPECT_LT(liking_in("sour.siml", "p1", "p0"), 0.5);
  EXPECT_GT(liking_in("sweet.siml", "p1", "p0"), 0.9);
  EXPECT_EQ(liking_in("sour.siml", "p1", "p2"), 0.9);
  EXPECT_NE(bytes_of("ShowAntagonism.csv"), bytes_of("ShowSolidarity.csv"));
}

}  // namespace
}  // namespace troupe::testing
