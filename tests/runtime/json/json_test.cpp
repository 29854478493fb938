#include <gmock/gmock.h>

#include "runtime/json/json_rpc.h"
#include "runtime/json/json_view.h"

namespace troupe {
namespace {

TEST(Json, AFaultOfSyntaxHasItsLineAndByte) {
  const Result<nlohmann::json> parsed = parse_json("{\r\n  \"a\": ?}");
  ASSERT_FALSE(parsed);
  EXPECT_EQ(parsed.error().line, 2);
  EXPECT_EQ(parsed.error().message, "this is not valid JSON, at byte 8 of the line");
  EXPECT_THAT(parse_json("[1,").error().message, ::testing::HasSubstr("ends too early"));
}

TEST(Json, AWrongValueHasItsPath) {
  const JsonView root(*parse_json(R"({"list": [{"count": 3}, {"count": 2.5}]})"));
  EXPECT_EQ(root["list"].at(0)["count"].whole_within(1, 3), 3U);
  EXPECT_THAT([&] { root["list"].at(1)["count"].whole_within(1, 3); },
              ::testing::Throws<JsonFault>(::testing::Field(&JsonFault::path, "/list/1/count")));
}

TEST(JsonRpc, TellsTheKindsOfMessageApart) {
  const auto kind = [](std::string_view text) { return rpc::kind_of(*parse_json(text)); };
  EXPECT_EQ(kind(R"({"id": 1, "method": "ping"})"), rpc::Kind::request);
  EXPECT_EQ(kind(R"({"method": "exit"})"), rpc::Kind::notification);
  EXPECT_EQ(kind(R"({"id": "a", "result": null})"), rpc::Kind::response);
  EXPECT_EQ(kind(R"({"id": [], "method": "ping"})"), rpc::Kind::invalid);
  EXPECT_EQ(kind(R"({"id": 1, "method": 7})"), rpc::Kind::invalid);
  EXPECT_EQ(kind("4"), rpc::Kind::invalid);
}

}  // namespace
}  // namespace troupe
