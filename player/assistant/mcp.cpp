#include "player/assistant/mcp.h"

#include <fmt/core.h>

#include "player/serve/fields.h"
#include "runtime/base/descriptors.h"
#include "runtime/base/text.h"

namespace troupe::assistant {
namespace {

using Rpc = nlohmann::json;

/// The latest first.
constexpr std::array<std::string_view, 4> protocol_versions = {"2025-11-25", "2025-06-18", "2025-03-26",
                                                               "2024-11-05"};
constexpr std::size_t most_message_bytes = std::size_t{16} << 20;

enum class RpcFault : std::int16_t { parse = -32700, request = -32600, method = -32601, parameters = -32602 };

Rpc rpc_error(RpcFault fault, const std::string& message) {
  return {{"error", {{"code", static_cast<int>(fault)}, {"message", message}}}};
}

Rpc greeting(const Rpc& parameters, std::string_view version) {
  const Rpc asked = parameters.value("protocolVersion", Rpc());
  const bool is_known =
      asked.is_string() && std::ranges::count(protocol_versions, asked.get<std::string>()) > 0;
  return {{"protocolVersion", is_known ? asked : Rpc(protocol_versions.front())},
          {"capabilities", {{"tools", Rpc::object()}}},
          {"serverInfo", {{"name", "troupe"}, {"version", version}}},
          {"instructions",
           "Troupe performs scripts for virtual actors. Read 'guide', write a scene, 'check' it, and "
           "'render' it to "
           "see what it does."}};
}

Rpc outcome_of(const Rpc& request, const Workbench& bench, std::string_view version) {
  const Rpc method = request.value("method", Rpc());
  const Rpc parameters = request.value("params", Rpc::object());
  if (!method.is_string()) return rpc_error(RpcFault::request, "'method' must be text");
  if (!parameters.is_object()) return rpc_error(RpcFault::parameters, "'params' must be an object");
  if (method == "initialize") return {{"result", greeting(parameters, version)}};
  if (method == "ping") return {{"result", Rpc::object()}};
  if (method == "tools/list") return {{"result", {{"tools", tool_list()}}}};
  if (method != "tools/call")
    return rpc_error(RpcFault::method,
                     fmt::format("there is no method '{}'", excerpt(method.get<std::string>())));
  const Rpc name = parameters.value("name", Rpc());
  const Rpc arguments = parameters.value("arguments", Rpc());
  if (!name.is_string() || !(arguments.is_object() || arguments.is_null()))
    return rpc_error(RpcFault::parameters, "a call has a 'name', and its 'arguments' are an object");
  const std::optional<Rpc> result =
      call_tool(name.get<std::string>(), arguments.is_null() ? Rpc::object() : arguments, bench);
  if (result) return {{"result", *result}};
  return rpc_error(RpcFault::parameters,
                   fmt::format("there is no tool '{}'", excerpt(name.get<std::string>())));
}

/// Null for a notification or an answer, which are not answered.
Rpc answer_to(const Rpc& request, const Workbench& bench, std::string_view version) {
  if (request.is_object() &&
      (!request.contains("id") || request.contains("result") || request.contains("error")))
    return {};
  Rpc answer = request.is_object() ? outcome_of(request, bench, version)
                                   : rpc_error(RpcFault::request, "a request is a JSON object");
  answer["jsonrpc"] = "2.0";
  answer["id"] = request.is_object() ? request.at("id") : Rpc();
  return answer;
}

}  // namespace

std::string answer_message(const Result<std::string>& line, const Workbench& bench,
                           std::string_view version) {
  if (line && trim(*line).empty()) return {};
  const Result<Rpc> message = line ? live::parse_json(*line) : line.error();
  Rpc answer;
  if (!message) {
    answer = rpc_error(RpcFault::parse, message.error().message);
    answer.update({{"jsonrpc", "2.0"}, {"id", nullptr}});
  } else if (message->is_array() && !message->empty()) {
    for (const Rpc& request : *message) {
      if (Rpc one = answer_to(request, bench, version); !one.is_null()) answer.push_back(std::move(one));
    }
  } else {
    answer = answer_to(*message, bench, version);
  }
  return answer.is_null() ? "" : answer.dump(-1, ' ', false, Rpc::error_handler_t::replace) + '\n';
}

Result<> serve_tools(const Workbench& bench, std::string_view version, int input, int output) {
  LineReader reader(input, most_message_bytes);
  while (const std::optional<Result<std::string>> line = reader.next()) {
    if (!write_whole(output, answer_message(*line, bench, version)))
      return system_error("write to the assistant");
  }
  return {};
}

}  // namespace troupe::assistant
