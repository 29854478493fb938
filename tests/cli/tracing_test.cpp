#include <nlohmann/json.hpp>

#include "tests/cli/shell.h"

namespace troupe::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;

/// An actor's switches and choices, in order, each with the role that it comes from.
std::vector<std::string> decisions_of(const nlohmann::json& trace, std::string_view actor) {
  std::vector<std::string> decisions;
  for (const nlohmann::json& entry : trace.at("entries")) {
    if (entry["actor"] != actor) continue;
    const std::string what = entry["what"];
    const std::string why = entry["why"];
    if (entry["kind"] == "role") decisions.push_back("as " + what);
    if (entry["kind"] == "chooses") decisions.push_back(why.substr(0, why.find(',')) + ": " + what);
  }
  return decisions;
}

std::string shown_by(const nlohmann::json& trace, std::string_view actor, double from) {
  std::string shown;
  for (const nlohmann::json& entry : trace.at("entries")) {
    if (entry["actor"] == actor && entry["kind"] == "shows" && entry["time"] >= from)
      shown += entry["what"].get<std::string>() + "; ";
  }
  return shown;
}

class Tracing : public Shell {
 protected:
  nlohmann::json trace(std::string_view arguments) const {
    return nlohmann::json::parse(succeed(fmt::format("troupe trace --strict --format json {}", arguments)));
  }
};

const std::vector<std::string> idas_day = {"as sales_assistant",
                                           "sales_assistant: greet_customer (Client = sam)",
                                           "sales_assistant: present (Client = sam, Phone = lark)",
                                           "sales_assistant: present (Client = sam, Phone = heron)",
                                           "sales_assistant: give_up (Client = sam)",
                                           "as friend",
                                           "friend: chat (Other = zoe)",
                                           "as sales_assistant",
                                           "sales_assistant: greet_customer (Client = max)",
                                           "sales_assistant: present (Client = max, Phone = lark)",
                                           "sales_assistant: close_the_sale (Client = max, Phone = lark)"};

TEST_F(Tracing, ElvisGreetsInThreeWaysAndTheLastIsInherited) {
  EXPECT_THAT(decisions_of(trace("$S/samples/greetings.scene"), "elvis"),
              ElementsAre("as male", "male: greet (Other = tom)", "male: greet (Other = mia)",
                          "human: greet (Other = kim)"));
  const std::string cues = succeed("troupe compile --bake $S/samples/greetings.scene | grep 'roles'");
  EXPECT_LT(cues.find("handshake"), cues.find("bow"));
  EXPECT_LT(cues.find("bow"), cues.find("Good day."));
  EXPECT_THAT(cues, HasSubstr("Good day."));
}

TEST_F(Tracing, TheAssistantIsRefusedTwiceAndSwitchesRoleAndBack) {
  EXPECT_THAT(decisions_of(trace("$S/samples/shop.scene"), "ida"), ElementsAreArray(idas_day));
  const nlohmann::json program =
      nlohmann::json::parse(succeed("troupe compile --bake --format json $S/samples/shop.scene"));
  std::vector<std::string> moves;
  for (const nlohmann::json& cue : program["actors"][0]["cues"]) {
    if (cue["reason"].value("director", "") != "roles") continue;
    if (cue["kind"] == "point") moves.push_back(cue["action"]["target"]["name"]);
    if (cue["kind"] == "walk") moves.push_back(cue["action"]["style"]);
  }
  EXPECT_THAT(moves, ElementsAre("normal", "lark", "heron", "sad", "normal", "lark"));
}

TEST_F(Tracing, SheDoesTheSameForACustomerWhomAClientDrives) {
  work.write("requests.jsonl", R"({"type": "drive", "actor": "sam"}
{"type": "perform", "actor": "sam", "script": "<ABML><BodyAnimationTrack><WalkingAction><Target>ida</Target></WalkingAction></BodyAnimationTrack></ABML>"}
{"type": "say", "actor": "sam", "to": "ida", "text": "Hello there."}
{"type": "advance"}
{"type": "advance", "by": 10}
{"type": "say", "actor": "sam", "to": "ida", "text": "Not that one."}
{"type": "advance", "by": 8}
{"type": "say", "actor": "sam", "to": "ida", "text": "No."}
{"type": "advance", "by": 1}
{"type": "trace", "actor": "sam"}
{"type": "drive", "actor": "sam", "on": false}
{"type": "advance", "by": 70}
{"type": "trace"}
)");
  const std::string out = succeed(
      "troupe serve $S/samples/shop.scene --clock manual -o run.json <requests.jsonl | grep "
      "'\"type\":\"trace\"'");
  const std::size_t middle = out.find('\n');
  EXPECT_THAT(decisions_of(nlohmann::json::parse(out.substr(0, middle)), "sam"),
              ElementsAre("as customer_who_looks"));
  EXPECT_THAT(decisions_of(nlohmann::json::parse(out.substr(middle)), "ida"), ElementsAreArray(idas_day));
  EXPECT_THAT(succeed("troupe render run.json -o run.vtt && cat run.vtt"), HasSubstr("This is the heron."));
}

TEST_F(Tracing, RolesRunBesideARealClockToo) {
  work.write("a.roles", "role echo\nbehaviour answer\nwhen Other does nod\ngesture wave");
  work.write("a.scene",
             "<Scene><Import file='a.roles'/><Actor id='ana' roles='echo'/><Actor id='ben'/></Scene>");
  // The client asks until it has its answer, so a slow machine only takes longer.
  EXPECT_EQ(succeed(R"sh(coproc troupe serve a.scene
echo '{"type": "perform", "actor": "ben", "script": "<ABML><BodyAnimationTrack><GestureAction><Name>nod</Name></GestureAction></BodyAnimationTrack></ABML>"}' >&${COPROC[1]}
while read -r line <&${COPROC[0]} && [[ $line != *chooses* ]]; do
  sleep 0.1
  echo '{"type": "trace"}' >&${COPROC[1]}
done
grep -o 'answer (Other = ben)' <<<"$line" | head -n 1)sh"),
            "answer (Other = ben)\n");
}

TEST_F(Tracing, OnlyTheSellerWhoValuesHonestyWillNotBoast) {
  const nlohmann::json both = trace("$S/samples/honesty.scene");
  EXPECT_THAT(decisions_of(both, "rex"), ElementsAre("as seller", "seller: boast (Buyer = ann)"));
  EXPECT_THAT(decisions_of(both, "tom"), ElementsAre("as seller", "seller: admit (Buyer = ann)"));
  // 0.8 for sales, and -1 for honesty.
  EXPECT_THAT(
      succeed("troupe trace $S/samples/honesty.scene --actor tom"),
      HasSubstr(
          "not boast (Buyer = ann) [seller, line 6]: it goes against the actor's values: it scores -0.20"));
}

TEST_F(Tracing, ASmileyBringsHimCloserAndSheAnswersByHerProfile) {
  for (const std::string profile : {"reserved", "responsive"}) {
    const std::string scene = "$S/samples/attitudes.scene -D jill=" + profile;
    const nlohmann::json told = trace(scene);
    const auto smiley =
        std::ranges::find(told["entries"], "obeys", [](const auto& entry) { return entry["kind"]; });
    ASSERT_NE(smiley, told["entries"].end());
    EXPECT_EQ((*smiley)["why"], "friendliness is now 0.5");
    EXPECT_THAT(shown_by(told, "jack", (*smiley)["time"]), HasSubstr("a step closer"));
    const std::string hers = shown_by(told, "jill", (*smiley)["time"]);
    for (const char* sign : {"a step back", "arms_crossed"})
      EXPECT_EQ(hers.find(sign) != std::string::npos, profile == "reserved") << hers;
    EXPECT_EQ(hers.find("lean_in 0.") != std::string::npos, profile == "responsive") << hers;
    EXPECT_THAT(succeed("troupe render " + scene + " -o a.vtt && cat a.vtt"), HasSubstr("Hi Jill I was"));
  }
}

TEST_F(Tracing, AProgramRunsTheSameWithItsSourcesDeleted) {
  succeed(R"(cp -r $S/samples .
for name in shop attitudes; do
  troupe compile samples/$name.scene -o $name.json
  troupe trace samples/$name.scene >$name.trace
  troupe render samples/$name.scene --fps 5 -o $name.csv
done
rm -r samples/*.scene samples/roles
for name in shop attitudes; do
  troupe trace $name.json | cmp - $name.trace
  troupe render $name.json --fps 5 -o again.csv
  cmp again.csv $name.csv
done)");
  EXPECT_THAT(bytes_of("shop.trace"), HasSubstr("ida takes the role friend"));
}

TEST_F(Tracing, AProfileIsSavedButNeverOverASource) {
  succeed("cp -r $S/samples . && troupe trace samples/attitudes.scene --save after.demeanour --into person");
  EXPECT_THAT(bytes_of("after.demeanour"),
              HasSubstr("with jill\n    set liking to 0.2\n    set friendliness to 0.5"));
  const std::string source = bytes_of("samples/roles/couple.demeanour");
  EXPECT_NE(run("troupe trace samples/attitudes.scene --save samples/roles/couple.demeanour").status, 0);
  EXPECT_EQ(bytes_of("samples/roles/couple.demeanour"), source);
  EXPECT_THAT(run("troupe trace samples/dialogue.scene").err, HasSubstr("nothing to trace"));
  EXPECT_EQ(run("troupe trace samples/shop.scene --actor nobody").status, 2);
}

}  // namespace
}  // namespace troupe::testing
