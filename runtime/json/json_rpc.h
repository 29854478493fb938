#pragma once

#include <nlohmann/json.hpp>

/// JSON-RPC 2.0, which editors and assistants both speak.
namespace troupe::rpc {

enum class ErrorCode : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  not_initialised = -32002,  ///< The language server protocol's own.
};

enum class Kind : std::uint8_t { request, notification, response, invalid };

Kind kind_of(const nlohmann::json& message);

nlohmann::json response(const nlohmann::json& id, nlohmann::json result);
nlohmann::json error_response(const nlohmann::json& id, ErrorCode code, std::string_view message);
nlohmann::json notification(std::string_view method, nlohmann::json params);

/// The answer to a message whose kind is `invalid`.
nlohmann::json refusal_of(const nlohmann::json& message);

nlohmann::json unknown_method(const nlohmann::json& id, std::string_view method);

}  // namespace troupe::rpc
