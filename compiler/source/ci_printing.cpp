#include "compiler/source/ci_printing.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "compiler/source/file_naming.h"

namespace troupe {
namespace {

using Sarif = nlohmann::ordered_json;

Sarif sarif_artifact(const Path& file) { return {{"uri", uri_encoded(from_working_folder(file))}}; }

/// In SARIF, braces hold a placeholder and `[text](target)` is a link.
Sarif sarif_message(std::string_view text) {
  const bool like_link = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char c : text) {
    if (c == '{' || c == '}') escaped += c;
    if (like_link && (c == '[' || c == ']' || c == '\\')) escaped += '\\';
    escaped += c;
  }
  return {{"text", escaped}};
}

Sarif sarif_region(Position begin, Position end) {
  return {{"startLine", std::max(begin.line, 1)},
          {"startColumn", std::max(begin.column, 1)},
          {"endLine", std::max(end.line, 1)},
          {"endColumn", std::max(end.column, 1)}};
}

Sarif sarif_location(const Location& at) {
  Sarif location;
  location["physicalLocation"]["artifactLocation"] = sarif_artifact(at.file);
  location["physicalLocation"]["region"] = sarif_region(at.begin, at.end);
  return location;
}

Sarif sarif_fix(const Fix& fix) {
  std::map<Path, Sarif> replacements;
  for (const Edit& edit : fix.edits) {
    Sarif replacement;
    replacement["deletedRegion"] = sarif_region(edit.begin, edit.end);
    replacement["insertedContent"]["text"] = edit.text;
    replacements[edit.file].push_back(std::move(replacement));
  }
  Sarif entry;
  entry["description"] = sarif_message(fix.title);
  for (const auto& [file, list] : replacements)
    entry["artifactChanges"].push_back(
        Sarif{{"artifactLocation", sarif_artifact(file)}, {"replacements", list}});
  entry["properties"]["certain"] = fix.certain;
  return entry;
}

Sarif sarif_result(const Diagnostic& diagnostic) {
  const CodeInfo& info = info_of(diagnostic.code);
  std::string message = diagnostic.message;
  Sarif related = Sarif::array();
  for (const Note& note : diagnostic.notes) {
    if (note.location.file.empty()) {
      message += "\nhint: " + note.message;
      continue;
    }
    Sarif location = sarif_location(note.location);
    location["id"] = related.size();
    location["message"] = sarif_message(note.message);
    related.push_back(std::move(location));
  }
  Sarif result = {{"ruleId", info.name},
                  {"ruleIndex", index_of(diagnostic.code)},
                  {"level", severity_names[info.severity]},
                  {"message", sarif_message(message)}};
  result["locations"].push_back(sarif_location(diagnostic.location));
  if (!related.empty()) result["relatedLocations"] = std::move(related);
  for (const Fix& fix : diagnostic.fixes) result["fixes"].push_back(sarif_fix(fix));
  return result;
}

Sarif sarif_rule(Code code) {
  const CodeInfo& info = info_of(code);
  Sarif rule;
  rule["id"] = info.name;
  rule["shortDescription"] = sarif_message(info.meaning);
  rule["fullDescription"] = sarif_message(info.meaning);
  rule["help"] = sarif_message(fmt::format("'troupe explain {}' tells more, with an example.", info.name));
  rule["defaultConfiguration"]["level"] = severity_names[info.severity];
  return rule;
}

bool ends_github_message(char c) { return c == '%' || c == '\r' || c == '\n'; }
bool ends_github_property(char c) { return ends_github_message(c) || c == ':' || c == ','; }

}  // namespace

std::string diagnostics_sarif(std::span<const Diagnostic> diagnostics, std::string_view version) {
  Sarif driver = {{"name", "troupe"}, {"version", version}};
  for (const Code code : all_codes) driver["rules"].push_back(sarif_rule(code));
  Sarif run;
  run["tool"]["driver"] = std::move(driver);
  run["columnKind"] = "unicodeCodePoints";
  run["newlineSequences"] = Sarif::array({"\r\n", "\n", "\r"});
  run["results"] = Sarif::array();
  for (const Diagnostic& diagnostic : diagnostics) run["results"].push_back(sarif_result(diagnostic));
  Sarif log;
  log["$schema"] =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  log["version"] = "2.1.0";
  log["runs"].push_back(std::move(run));
  return log.dump(2, ' ', false, Sarif::error_handler_t::replace) + "\n";
}

std::string diagnostics_github(std::span<const Diagnostic> diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    const CodeInfo& info = info_of(diagnostic.code);
    const Location& at = diagnostic.location;
    text += fmt::format("::{} file={}", severity_names[info.severity],
                        percent_encoded(from_working_folder(at.file), ends_github_property));
    if (at.begin.line > 0) text += fmt::format(",line={},endLine={}", at.begin.line, at.end.line);
    // GitHub takes columns only within one line.
    if (at.begin.line > 0 && at.begin.line == at.end.line)
      text += fmt::format(",col={},endColumn={}", at.begin.column, at.end.column);
    std::string message = diagnostic.message;
    for (const Note& note : diagnostic.notes) {
      message += note.location.file.empty()
                     ? fmt::format("\nhint: {}", note.message)
                     : fmt::format("\n{}:{}: note: {}", from_working_folder(note.location.file),
                                   std::max(note.location.begin.line, 1), note.message);
    }
    text += fmt::format(",title={}::{}\n", info.name, percent_encoded(message, ends_github_message));
  }
  return text;
}

}  // namespace troupe
