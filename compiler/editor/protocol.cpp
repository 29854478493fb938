#include "compiler/editor/protocol.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace troupe::editor {
namespace {

Json range_json(TextRange range) {
  Json json;
  for (const auto& [key, position] : {std::pair("start", range.start), {"end", range.end}}) {
    json[key]["line"] = position.line;
    json[key]["character"] = position.character;
  }
  return json;
}

Json edit_json(TextRange range, const std::string& text) {
  return {{"range", range_json(range)}, {"newText", text}};
}

Json problem_json(const Problem& problem) {
  constexpr int unnecessary = 1;
  const CodeInfo& info = info_of(problem.code);
  Json json{{"range", range_json(problem.place.range)},
            {"severity", info.severity == Severity::error ? 1 : 2},
            {"code", info.name},
            {"source", "troupe"},
            {"message", problem.message}};
  if (info.name.starts_with("unused-")) json["tags"].push_back(unnecessary);
  for (const RelatedPlace& related : problem.related)
    json["relatedInformation"].push_back(
        Json{{"location", place_json(related.place)}, {"message", related.message}});
  return json;
}

}  // namespace

const Json& member_at(const Json& json, std::initializer_list<const char*> path) {
  static const Json absent;
  const Json* inner = &json;
  for (const char* key : path) {
    const auto found = inner->find(key);
    if (found == inner->end()) return absent;
    inner = &*found;
  }
  return *inner;
}

Abilities abilities_of(const Json& capabilities) {
  const Json& formats = member_at(capabilities, {"textDocument", "hover", "contentFormat"});
  return {member_at(capabilities, {"textDocument", "completion", "completionItem", "snippetSupport"}) == true,
          std::find(formats.begin(), formats.end(), "markdown") != formats.end(),
          member_at(capabilities, {"workspace", "didChangeWatchedFiles", "dynamicRegistration"}) == true};
}

TextPosition position_of(const Json& json) {
  const auto count_at = [&](const char* key) {
    return static_cast<std::size_t>(std::clamp(json.at(key).get<double>(), 0.0, 4e9));
  };
  return {count_at("line"), count_at("character")};
}

TextRange range_of(const Json& json) {
  const TextPosition start = position_of(json.at("start"));
  return {start, std::max(start, position_of(json.at("end")))};
}

Json capabilities_json() {
  // Whole texts are asked for, so that one lost change cannot leave the two sides apart.
  return Json::parse(R"({
    "textDocumentSync": {"openClose": true, "change": 1, "save": {"includeText": false}},
    "completionProvider": {"triggerCharacters": ["<", "/", "\"", "'", ".", ":", "{"]},
    "hoverProvider": true,
    "definitionProvider": true,
    "codeActionProvider": {"codeActionKinds": ["quickfix"]}})");
}

Json file_watching_json() {
  return Json::parse(R"({"registrations": [{"id": "files", "method": "workspace/didChangeWatchedFiles",
    "registerOptions": {"watchers": [{"globPattern": "**/*"}]}}]})");
}

Json place_json(const FileRange& place) { return {{"uri", place.uri}, {"range", range_json(place.range)}}; }

Json publication_json(const Publication& publication) {
  Json json{{"uri", publication.uri}, {"diagnostics", Json::array()}};
  if (publication.version) json["version"] = *publication.version;
  for (const Problem& problem : publication.problems) json["diagnostics"].push_back(problem_json(problem));
  return json;
}

Json code_actions_json(std::span<const Problem> problems) {
  Json actions = Json::array();
  for (const Problem& problem : problems) {
    for (const QuickFix& fix : problem.fixes) {
      Json action{{"title", fix.title}, {"kind", "quickfix"}, {"isPreferred", fix.preferred}};
      action["diagnostics"].push_back(problem_json(problem));
      for (const TextEdit& edit : fix.edits)
        action["edit"]["changes"][edit.place.uri].push_back(edit_json(edit.place.range, edit.text));
      actions.push_back(std::move(action));
    }
  }
  return actions;
}

Json completions_json(std::span<const CompletionItem> items, const TextBuffer& buffer,
                      const Abilities& abilities) {
  Json list = Json::array();
  // All items replace the same word.
  const TextRange range = items.empty() ? TextRange() : buffer.range_of(items.front().replaced);
  for (const CompletionItem& item : items) {
    const bool as_snippet = abilities.snippets && !item.snippet.empty();
    Json json{{"label", item.label},
              {"kind", static_cast<int>(item.kind)},
              {"sortText", fmt::format("{:07}", list.size())},
              {"insertTextFormat", as_snippet ? 2 : 1},
              {"textEdit", edit_json(range, as_snippet ? item.snippet : item.text)}};
    if (!item.detail.empty()) json["detail"] = item.detail;
    if (!item.documentation.empty()) json["documentation"] = item.documentation;
    list.push_back(std::move(json));
  }
  return list;
}

Json hover_json(const Hover& hover, const TextBuffer& buffer, const Abilities& abilities) {
  Json json;
  json["range"] = range_json(buffer.range_of(hover.span));
  json["contents"]["kind"] = abilities.markdown ? "markdown" : "plaintext";
  json["contents"]["value"] = hover_text(hover, abilities.markdown);
  return json;
}

}  // namespace troupe::editor
