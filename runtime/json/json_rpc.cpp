#include "runtime/json/json_rpc.h"

#include <fmt/core.h>

#include "runtime/base/text.h"

namespace troupe::rpc {
namespace {

using Json = nlohmann::json;

bool is_id(const Json& id) { return id.is_string() || id.is_number(); }

}  // namespace

Kind kind_of(const Json& message) {
  if (!message.is_object()) return Kind::invalid;
  const Json method = message.value("method", Json());
  const Json id = message.value("id", Json());
  if (method.is_null() && (message.contains("result") || message.contains("error"))) return Kind::response;
  if (!method.is_string()) return Kind::invalid;
  if (id.is_null()) return Kind::notification;
  return is_id(id) ? Kind::request : Kind::invalid;
}

Json response(const Json& id, Json result) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
}

Json error_response(const Json& id, ErrorCode code, std::string_view message) {
  return {
      {"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", message}}}};
}

Json notification(std::string_view method, Json params) {
  return {{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}};
}

Json refusal_of(const Json& message) {
  const Json id = message.is_object() ? message.value("id", Json()) : Json();
  return error_response(is_id(id) ? id : Json(), ErrorCode::invalid_request,
                        "this is neither a request nor a notification");
}

Json unknown_method(const Json& id, std::string_view method) {
  return error_response(id, ErrorCode::method_not_found,
                        fmt::format("there is no method '{}'", excerpt(method)));
}

}  // namespace troupe::rpc
