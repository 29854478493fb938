#include "compiler/source/printing.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace troupe {
namespace {

using Json = nlohmann::ordered_json;

std::string place_text(const Location& at) {
  if (at.begin.line == 0) return at.file.string();
  return fmt::format("{}:{}:{}", at.file.string(), at.begin.line, at.begin.column);
}

std::string source_text(const Location& at) {
  if (at.before.empty() && at.marked.empty() && at.after.empty()) return "";
  const std::size_t width = std::max<std::size_t>(count_code_points(at.marked), 1);
  return fmt::format("{:>5} | {}{}{}\n      | {}^{}\n", at.begin.line, at.before, at.marked, at.after,
                     std::string(count_code_points(at.before), ' '), std::string(width - 1, '~'));
}

void add_place(const Location& at, Json& object) {
  object["file"] = at.file.string();
  object["line"] = std::max(at.begin.line, 1);
  object["column"] = std::max(at.begin.column, 1);
  object["end_line"] = std::max(at.end.line, 1);
  object["end_column"] = std::max(at.end.column, 1);
}

Json diagnostic_json(const Diagnostic& diagnostic) {
  const CodeInfo& info = info_of(diagnostic.code);
  Json object = {
      {"code", info.name}, {"severity", severity_names[info.severity]}, {"message", diagnostic.message}};
  add_place(diagnostic.location, object);
  object["notes"] = Json::array();
  for (const Note& note : diagnostic.notes) {
    Json& entry = object["notes"].emplace_back(Json{{"message", note.message}});
    if (!note.location.file.empty()) add_place(note.location, entry);
  }
  object["fixes"] = Json::array();
  for (const Fix& fix : diagnostic.fixes) {
    Json edits = Json::array();
    for (const Edit& edit : fix.edits) {
      edits.push_back({{"file", edit.file.string()},
                       {"offset", edit.offset},
                       {"length", edit.length},
                       {"text", edit.text}});
    }
    object["fixes"].push_back({{"title", fix.title}, {"certain", fix.certain}, {"edits", edits}});
  }
  return object;
}

}  // namespace

std::string diagnostics_text(std::span<const Diagnostic> diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    const CodeInfo& info = info_of(diagnostic.code);
    text += fmt::format("{}: {}: {} [{}]\n{}", place_text(diagnostic.location), severity_names[info.severity],
                        diagnostic.message, info.name, source_text(diagnostic.location));
    for (const Note& note : diagnostic.notes) {
      text += note.location.file.empty() ? fmt::format("      = hint: {}\n", note.message)
                                         : fmt::format("{}: note: {}\n{}", place_text(note.location),
                                                       note.message, source_text(note.location));
    }
    if (diagnostic.fixes.size() == 1 && !diagnostic.message.ends_with('?'))
      text += fmt::format("      = fix: {}\n", diagnostic.fixes[0].title);
  }
  return text;
}

std::string diagnostics_json(std::span<const Diagnostic> diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) list.push_back(diagnostic_json(diagnostic));
  return Json{{"diagnostics", std::move(list)}}.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace troupe
