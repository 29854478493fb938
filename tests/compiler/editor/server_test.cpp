#include "compiler/editor/server.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "compiler/editor/framing.h"
#include "tests/compiler/editor/bench.h"

namespace troupe::editor {
namespace {

using nlohmann::json;

class Talking : public Bench {
 protected:
  static std::vector<json> messages_in(const std::string& bytes) {
    FrameReader reader;
    reader.add(bytes);
    std::vector<json> messages;
    while (const auto body = reader.next()) messages.push_back(json::parse(**body));
    return messages;
  }

  static std::string request(std::string_view method, std::string_view params = "{}") {
    return framed(
        fmt::format(R"({{"jsonrpc": "2.0", "id": 7, "method": "{}", "params": {}}})", method, params));
  }

  static std::string notice(std::string_view method, std::string_view params = "{}") {
    return framed(fmt::format(R"({{"jsonrpc": "2.0", "method": "{}", "params": {}}})", method, params));
  }

  /// The error of each reply, or 0.
  std::string errors_for(const std::string& bytes) {
    std::string codes;
    for (const json& reply : messages_in(server.receive(bytes)))
      codes += fmt::format("{}{}", codes.empty() ? "" : " ",
                           reply.contains("error") ? reply["error"]["code"].get<int>() : 0);
    return codes;
  }

  Server server{tools, folder.path()};
};

TEST_F(Talking, RequestsOutOfTurnGetTheProtocolsErrors) {
  EXPECT_EQ(errors_for(request("shutdown") + notice("textDocument/didOpen")), "-32002");
  EXPECT_EQ(errors_for(request("initialize") + request("initialize")), "0 -32600");
  EXPECT_EQ(errors_for(request("dance") + notice("dance") + notice("$/cancelRequest")), "-32601");
  EXPECT_EQ(errors_for(request("textDocument/hover", R"({"textDocument": 1})")), "-32602");
  EXPECT_EQ(errors_for(request("shutdown") + request("textDocument/hover")), "0 -32600");
  EXPECT_FALSE(server.has_exited());
  EXPECT_EQ(errors_for(notice("exit") + request("shutdown")), "");
  EXPECT_TRUE(server.has_exited() && server.is_shut_down());
}

TEST_F(Talking, ItReadsOnAfterWhatIsMalformedOrOversized) {
  for (const std::string& bytes :
       {framed("{"), framed(""), framed(std::string(100'000, '[')), std::string("Content-Type: x\r\n\r\n{}"),
        std::string("Content-Length: -1\r\n\r\n"), std::string("Content-Length: 999999999\r\n\r\n{\"a\":"),
        std::string("Content-Length: 99999999999999999999999\r\n\r\n"), std::string(10'000, 'x')})
    EXPECT_EQ(errors_for(bytes + request("dance")), "-32700 -32002") << bytes.substr(0, 40);
  for (const char* body : {"[]", "3", R"({"id": 1})", R"({"id": {}, "method": "shutdown"})"})
    EXPECT_EQ(errors_for(framed(body)), "-32600") << body;
  EXPECT_EQ(errors_for(framed(R"({"id": "files", "result": null})")), "");
}

TEST_F(Talking, AnUntitledTextIsCheckedAsItChanges) {
  server.receive(request("initialize"));
  server.receive(notice(
      "textDocument/didOpen",
      R"({"textDocument": {"uri": "untitled:1", "version": 1, "text": "<AML name='\ud83d\ude00\ud800'/>"}})"));
  EXPECT_EQ(
      server.receive(notice("textDocument/didChange", R"({"textDocument": {"uri": "untitled:1", "version": 2},
    "contentChanges": [{"text": " x=''", "range": {"start": {"line": 0, "character": 15}, "end": {"line": 0, "character": 15}}}]})")),
      "");
  ASSERT_TRUE(server.is_unsettled());
  const std::vector<json> news = messages_in(server.settle());
  ASSERT_EQ(news.size(), 1U);
  const json& params = news[0].at("params");
  EXPECT_EQ(params.at("uri").dump() + params.at("version").dump(), "\"untitled:1\"2");
  EXPECT_EQ(params.at("diagnostics").at(0).at("range").at("start").dump(), R"({"character":16,"line":0})");
  EXPECT_EQ(server.settle(), "");
}

TEST_F(Talking, TheFuzzersSeedIsAWholeSessionHoweverItIsCut) {
  const std::string seed = testing::read_file(testing::source_folder() / "tests/fuzz/seeds/session.lsp");
  std::string replies;
  for (const char byte : seed) replies += server.receive({&byte, 1});
  EXPECT_TRUE(server.has_exited() && server.is_shut_down());
  for (const char* expected :
       {"registerCapability", "\"label\":\"ana\"", "markdown", "troupe allow", "publishDiagnostics"})
    EXPECT_THAT(replies, ::testing::HasSubstr(expected));
  EXPECT_THAT(replies, ::testing::Not(::testing::HasSubstr("\"error\"")));
  EXPECT_EQ(Server(tools, folder.path()).receive(seed), replies);
}

}  // namespace
}  // namespace troupe::editor
