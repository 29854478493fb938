#include "compiler/editor/server.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <utility>

#include "compiler/editor/framing.h"
#include "compiler/editor/json_text.h"
#include "compiler/editor/names.h"
#include "compiler/editor/protocol.h"
#include "compiler/editor/quick_fixes.h"
#include "compiler/editor/uri.h"
#include "runtime/base/text.h"
#include "runtime/json/json_rpc.h"
#include "runtime/json/parsing.h"

namespace troupe::editor {
namespace {

using rpc::ErrorCode;

const std::string& string_of(const Json& json) { return json.get_ref<const std::string&>(); }

/// Without the library's tag.
std::string reason_of(const Json::exception& failure) {
  const std::string_view what = failure.what();
  return std::string(trim(what.substr(what.find(']') + 1)));
}

std::shared_ptr<const TextBuffer> changed_buffer(const TextBuffer& buffer, const Json& change) {
  const std::string& text = string_of(change.at("text"));
  const Json& given = member_at(change, {"range"});
  if (given.is_null()) return std::make_shared<const TextBuffer>(text);
  const TextRange range = range_of(given);
  return std::make_shared<const TextBuffer>(
      std::string(buffer.text().substr(0, buffer.offset_of(range.start)))
          .append(text)
          .append(buffer.text().substr(buffer.offset_of(range.end))));
}

std::int64_t version_of(const Json& params) {
  const Json& version = member_at(params, {"textDocument", "version"});
  return version.is_number_integer() ? version.get<std::int64_t>() : 0;
}

bool wants_quick_fixes(const Json& params) {
  const Json& only = member_at(params, {"context", "only"});
  return only.empty() ||
         std::any_of(only.begin(), only.end(), [](const Json& kind) { return kind == "quickfix"; });
}

}  // namespace

class Server::Session {
 public:
  Session(Toolchain& tools, std::optional<Path> folder) : tools_(tools), folder_(std::move(folder)) {}

  std::string receive(std::string_view bytes) {
    reader_.add(bytes);
    while (!exited_) {
      const std::optional<Result<std::string>> body = reader_.next();
      if (!body) break;
      const Result<std::string> text = *body ? tamed_json(**body) : body->error();
      const Json message = Json::parse(text ? std::string_view(*text) : "", nullptr, false);
      if (message.is_discarded()) {
        refuse({}, ErrorCode::parse_error, text ? "the message is not valid JSON" : text.error().message);
      } else {
        handle(message);
      }
    }
    return std::exchange(output_, {});
  }

  std::string settle() {
    guarded({}, [&] { publish(); });
    return std::exchange(output_, {});
  }

  bool is_unsettled() const { return project_ && project_->has_news(); }
  bool has_exited() const { return exited_; }
  bool is_shut_down() const { return shut_down_; }

 private:
  void send(const Json& message) { output_ += framed(json_line(message)); }
  void reply(const Json& id, Json result) { send(rpc::response(id, std::move(result))); }
  void notify(const char* method, Json params) { send(rpc::notification(method, std::move(params))); }
  void refuse(const Json& id, ErrorCode code, const std::string& message) {
    send(rpc::error_response(id, code, message));
  }

  /// One bad message must not end an editor's session. A notification has no reply, so its failure is logged.
  void guarded(const Json& id, const std::function<void()>& work) {
    const auto fail = [&](ErrorCode code, const std::string& message) {
      id.is_null() ? notify("window/logMessage", {{"type", 1}, {"message", message}})
                   : refuse(id, code, message);
    };
    try {
      work();
    } catch (const Json::exception& failure) {
      fail(ErrorCode::invalid_params, "wrong parameters: " + reason_of(failure));
    } catch (const std::exception& failure) {
      fail(ErrorCode::internal_error, fmt::format("internal error: {}", failure.what()));
    }
  }

  void handle(const Json& message) {
    const Json& id = member_at(message, {"id"});
    const Json& method = member_at(message, {"method"});
    const Json& params = member_at(message, {"params"});
    const rpc::Kind kind = rpc::kind_of(message);
    if (kind == rpc::Kind::invalid) send(rpc::refusal_of(message));
    // The editor's answers to this side's one request say nothing that is needed.
    if (kind == rpc::Kind::invalid || kind == rpc::Kind::response) return;
    guarded(id, [&] {
      kind == rpc::Kind::request ? answer(id, string_of(method), params)
                                 : take_note(string_of(method), params);
    });
  }

  void answer(const Json& id, const std::string& method, const Json& params) {
    if (shut_down_ || (project_ && method == "initialize")) {
      refuse(id, ErrorCode::invalid_request,
             shut_down_ ? "the server is shut down" : "the server is already initialised");
    } else if (method == "initialize") {
      reply(id, initialise(params));
    } else if (!project_) {
      refuse(id, ErrorCode::not_initialised, "'initialize' must come first");
    } else if (method == "shutdown") {
      publish();
      shut_down_ = true;
      reply(id, {});
    } else if (method == "textDocument/codeAction") {
      const Document* document = project_->find(string_of(params.at("textDocument").at("uri")));
      const TextRange range = range_of(params.at("range"));
      const bool wanted = document != nullptr && wants_quick_fixes(params);
      reply(id, wanted ? code_actions_json(fixable_problems(*project_, *document, range)) : Json::array());
    } else if (method == "textDocument/completion" || method == "textDocument/hover" ||
               method == "textDocument/definition") {
      reply(id, look_up(method, params));
    } else {
      send(rpc::unknown_method(id, method));
    }
  }

  Json initialise(const Json& params) {
    abilities_ = abilities_of(member_at(params, {"capabilities"}));
    if (const Json& root = member_at(params, {"rootUri"}); !folder_ && root.is_string())
      folder_ = path_of_uri(string_of(root));
    project_.emplace(tools_, real_path(folder_.value_or(".")));
    Json result;
    result["capabilities"] = capabilities_json();
    result["serverInfo"]["name"] = "troupe";
    return result;
  }

  Json look_up(const std::string& method, const Json& params) {
    const Document* document = project_->find(string_of(params.at("textDocument").at("uri")));
    const TextPosition position = position_of(params.at("position"));
    if (document == nullptr) return {};
    const Query query(*project_, *document, position);
    if (method.ends_with("completion"))
      return completions_json(completions_at(query), *document->buffer, abilities_);
    if (method.ends_with("hover")) {
      const std::optional<Hover> hover = hover_at(query);
      return hover ? hover_json(*hover, *document->buffer, abilities_) : Json();
    }
    const std::optional<FileRange> place = definition_at(query);
    return place ? place_json(*place) : Json();
  }

  void take_note(const std::string& method, const Json& params) {
    exited_ = method == "exit";
    if (!project_ || shut_down_) return;
    const auto uri = [&] { return string_of(params.at("textDocument").at("uri")); };
    if (method == "initialized" && std::exchange(abilities_.watches_files, false)) {
      Json request = rpc::notification("client/registerCapability", file_watching_json());
      request["id"] = "files";
      send(request);
    } else if (method == "textDocument/didOpen") {
      project_->put(uri(),
                    std::make_shared<const TextBuffer>(string_of(params.at("textDocument").at("text"))),
                    version_of(params));
    } else if (method == "textDocument/didChange") {
      const Document* document = project_->find(uri());
      if (document == nullptr) return;
      std::shared_ptr<const TextBuffer> buffer = document->buffer;
      for (const Json& change : params.at("contentChanges")) buffer = changed_buffer(*buffer, change);
      project_->put(uri(), std::move(buffer), version_of(params));
    } else if (method == "textDocument/didSave") {
      project_->touch(uri());
    } else if (method == "textDocument/didClose") {
      project_->close(uri());
    } else if (method == "workspace/didChangeWatchedFiles") {
      for (const Json& change : params.at("changes")) project_->touch(string_of(change.at("uri")));
    }
  }

  void publish() {
    if (!is_unsettled()) return;
    for (const Publication& publication : project_->take_news())
      notify("textDocument/publishDiagnostics", publication_json(publication));
  }

  Toolchain& tools_;
  std::optional<Path> folder_;
  FrameReader reader_;
  std::string output_;
  Abilities abilities_;
  std::optional<Project> project_;  ///< From `initialize` on.
  bool shut_down_ = false;
  bool exited_ = false;
};

Server::Server(Toolchain& tools, std::optional<Path> folder)
    : session_(std::make_unique<Session>(tools, std::move(folder))) {}

Server::~Server() = default;

std::string Server::receive(std::string_view bytes) { return session_->receive(bytes); }

bool Server::is_unsettled() const { return session_->is_unsettled(); }

std::string Server::settle() { return session_->settle(); }

bool Server::has_exited() const { return session_->has_exited(); }

bool Server::is_shut_down() const { return session_->is_shut_down(); }

}  // namespace troupe::editor
