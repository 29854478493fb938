#include "runtime/base/base64.h"
#include "tests/player/serve/live_stage.h"

namespace troupe::testing {
namespace {

using live::Json;

std::vector<Json> watched(LiveStage& live, const std::vector<Json>& requests) {
  return messages_after(live, {live.folder.path(), live::Clock::manual}, requests);
}

/// As docs/web.md describes it.
std::vector<double> unpacked(const Json& view, const Json& model) {
  const std::string bytes = from_base64(view["row"].get<std::string>()).value();
  std::vector<std::int64_t> numbers = {0};
  int shift = 0;
  for (const unsigned char byte : bytes) {
    numbers.back() |= static_cast<std::int64_t>(byte & 127) << shift;
    shift = byte < 128 ? 0 : shift + 7;
    if (byte < 128) numbers.push_back(0);
  }
  std::vector<double> row = model["rest"];
  for (std::size_t i = 0, column = 0; i + 1 < numbers.size(); ++i) {
    const std::int64_t code = numbers[i];
    if (code == 0) {
      column += static_cast<std::size_t>(numbers[++i]);
    } else {
      row.at(column++) += static_cast<double>(code % 2 == 0 ? code / 2 : -(code + 1) / 2) / 8192;
    }
  }
  return row;
}

TEST(ServedView, RowsCarryAWalkerWhereItGoesAndOutlastAPropChangingHands) {
  LiveStage live;
  const std::vector<Json> messages = watched(
      live,
      {R"({"type": "view"})",
       Json{{"type", "perform"},
            {"script",
             R"(<Dialogue><Give by="ana" prop="box" to="ben"/><Walk by="ana" to="-2 0 1"/></Dialogue>)"}},
       R"({"type": "advance"})", advance(3), R"({"type": "say", "actor": "ben", "text": "one two"})",
       advance(1)});
  const std::vector<Json> models = of_type(messages, "model");
  ASSERT_EQ(models.size(), 1);
  const std::vector<Json> views = of_type(messages, "view");
  ASSERT_GT(views.size(), 100);
  EXPECT_TRUE(views.front().contains("shot"));
  EXPECT_EQ(views.back()["captions"], Json::array({"one two"}));
  // The first three columns are where the first actor's hips are.
  const std::vector<double> row = unpacked(views.back(), models[0]);
  EXPECT_NEAR(row[0], -2, 0.1);
  EXPECT_NEAR(row[2], 1, 0.1);
}

TEST(ServedView, TheCameraHoldsStillThroughTalkAndGlidesAfterAWalker) {
  for (const char* shots : {"", R"(<Shot kind="close" on="ana"/>)"}) {
    LiveStage live(fmt::format(
        R"(<Scene><Set name="reception"/><Actor id="ana" at="behind_counter"/>{}</Scene>)", shots));
    const Json line = R"({"type": "say", "text": "Welcome to our hotel! It is very big. Enjoy it."})";
    const std::vector<Json> views =
        of_type(watched(live, {R"({"type": "view"})", advance(2), line, advance(7),
                               R"({"type": "attend", "state": "thinking"})", advance(2), line, advance(7)}),
                "view");
    EXPECT_EQ(std::ranges::count_if(views, [](const Json& view) { return view.contains("shot"); }), 1)
        << shots;
  }
  LiveStage live(R"(<Scene><Actor id="ana"/></Scene>)");
  double across = 0;
  for (const Json& view :
       of_type(watched(live, {R"({"type": "view"})", advance(1),
                              Json{{"type", "perform"},
                                   {"script", R"(<Dialogue><Walk by="ana" to="3 0 0"/></Dialogue>)"}},
                              advance(9)}),
               "view")) {
    if (!view.contains("shot")) continue;
    const double next = view["shot"]["target"][0];
    EXPECT_LT(std::abs(next - std::exchange(across, next)), 0.15);
  }
  EXPECT_NEAR(across, 3, 0.4);
}

TEST(ServedView, SendsTheModelAgainForANewStool) {
  LiveStage live;
  EXPECT_EQ(
      of_type(watched(live, {R"({"type": "view"})", advance(0.2),
                             Json{{"type", "perform"}, {"script", R"(<Dialogue><Sit by="ben"/></Dialogue>)"}},
                             advance(0.2)}),
              "model")
          .size(),
      2);
}

TEST(ServedChat, IsReadOnlyWhileSomeoneFollowsIt) {
  LiveStage live;
  const Json line = R"({"type": "chat", "text": "Hi"})";
  const std::vector<Json> messages =
      watched(live, {R"({"type": "subscribe", "streams": "chat"})", line, advance(0.2)});
  EXPECT_EQ(of_type(messages, "ok").at(1)["read"], true);
  EXPECT_EQ(of_type(messages, "chat"), std::vector{Json::parse(R"({"type": "chat", "text": "Hi"})")});
  EXPECT_EQ(watched(live, {line}).back()["read"], false);
}

}  // namespace
}  // namespace troupe::testing
