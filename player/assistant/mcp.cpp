#include "player/assistant/mcp.h"

#include <fmt/core.h>

#include "runtime/base/descriptors.h"
#include "runtime/base/text.h"
#include "runtime/json/json_rpc.h"
#include "runtime/json/parsing.h"

namespace troupe::assistant {
namespace {

using Rpc = nlohmann::json;
using rpc::ErrorCode;

/// The latest first.
constexpr std::array<std::string_view, 4> protocol_versions = {"2025-11-25", "2025-06-18", "2025-03-26",
                                                               "2024-11-05"};
constexpr std::size_t most_message_bytes = std::size_t{16} << 20;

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

Rpc answer_call(const Rpc& id, const Rpc& parameters, const Workbench& bench) {
  const Rpc name = parameters.value("name", Rpc());
  const Rpc arguments = parameters.value("arguments", Rpc());
  if (!name.is_string() || !(arguments.is_object() || arguments.is_null()))
    return rpc::error_response(id, ErrorCode::invalid_params,
                               "a call has a 'name', and its 'arguments' are an object");
  const std::optional<Rpc> result =
      call_tool(name.get<std::string>(), arguments.is_null() ? Rpc::object() : arguments, bench);
  if (result) return rpc::response(id, *result);
  return rpc::error_response(id, ErrorCode::invalid_params,
                             fmt::format("there is no tool '{}'", excerpt(name.get<std::string>())));
}

/// Null for a notification or an answer, which are not answered.
Rpc answer_to(const Rpc& request, const Workbench& bench, std::string_view version) {
  const rpc::Kind kind = rpc::kind_of(request);
  if (kind != rpc::Kind::request) return kind == rpc::Kind::invalid ? rpc::refusal_of(request) : Rpc();
  const Rpc& id = request.at("id");
  const auto method = request.at("method").get<std::string>();
  const Rpc parameters = request.value("params", Rpc::object());
  if (!parameters.is_object())
    return rpc::error_response(id, ErrorCode::invalid_params, "'params' must be an object");
  if (method == "initialize") return rpc::response(id, greeting(parameters, version));
  if (method == "ping") return rpc::response(id, Rpc::object());
  if (method == "tools/list") return rpc::response(id, {{"tools", tool_list()}});
  return method == "tools/call" ? answer_call(id, parameters, bench) : rpc::unknown_method(id, method);
}

}  // namespace

std::string answer_message(const Result<std::string>& line, const Workbench& bench,
                           std::string_view version) {
  if (line && trim(*line).empty()) return {};
  const Result<Rpc> message = line ? parse_json(*line) : line.error();
  Rpc answer;
  if (!message) {
    answer = rpc::error_response({}, ErrorCode::parse_error, message.error().message);
  } else if (message->is_array() && !message->empty()) {
    for (const Rpc& request : *message) {
      if (Rpc one = answer_to(request, bench, version); !one.is_null()) answer.push_back(std::move(one));
    }
  } else {
    answer = answer_to(*message, bench, version);
  }
  return answer.is_null() ? "" : json_line(answer) + '\n';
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
