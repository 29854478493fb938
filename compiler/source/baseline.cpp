#include "compiler/source/baseline.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "runtime/base/text.h"
#include "runtime/json/parsing.h"

namespace troupe {
namespace {

constexpr std::string_view baseline_format = "troupe-baseline";
constexpr int baseline_version = 1;

std::string with_single_spaces(std::string_view text) {
  return fmt::to_string(fmt::join(split_words(text), " "));
}

std::string json_string(const std::string& text) { return json_line(nlohmann::json(text)); }

bool is_baseline_entry(const nlohmann::json& entry) {
  for (const char* key : {"file", "code", "text", "line"}) {
    if (!entry.contains(key) || !entry[key].is_string()) return false;
  }
  return !entry.contains("count") || (entry["count"].is_number_unsigned() && entry["count"] > 0);
}

/// The line on which a member's name first stands, or else the first line.
Span line_of_member(const SourceFile& file, std::string_view name) {
  const std::size_t at = file.text().find(fmt::format("\"{}\"", name));
  return file.line(at == std::string_view::npos ? 1 : file.line_at(at));
}

void refuse_baseline(const Span& span, std::string message, Diagnostics& diagnostics) {
  diagnostics.report(Code::malformed_file, span, std::move(message))
      .hint("'troupe check --write-baseline' makes the file again");
}

}  // namespace

Baseline::Baseline(const Path& path, std::span<const Diagnostic> known)
    : folder_(real_path(path.parent_path())) {
  for (Entry& entry : entries_for(known)) ++counts_[std::move(entry)];
}

std::vector<Baseline::Entry> Baseline::entries_for(std::span<const Diagnostic> diagnostics) const {
  std::map<Path, std::string> names;
  std::vector<Entry> entries;
  for (const Diagnostic& diagnostic : diagnostics) {
    const Location& at = diagnostic.location;
    const auto [name, is_new] = names.try_emplace(at.file);
    // Through JSON and back, so that a name that is not UTF-8 matches what was written for it.
    if (is_new)
      name->second = nlohmann::json::parse(json_string(real_path(at.file).lexically_proximate(folder_)));
    entries.push_back({name->second, std::string(info_of(diagnostic.code).name),
                       with_single_spaces(at.marked), with_single_spaces(at.before + at.marked + at.after)});
  }
  return entries;
}

std::optional<Baseline> Baseline::read(const SourceFile& file, Diagnostics& diagnostics) {
  using nlohmann::json;
  Baseline baseline(file.path(), {});
  std::istringstream stream{std::string(file.text())};
  std::size_t entry_begin = 0;
  std::optional<std::size_t> first_bad;
  // Entries are taken as they are parsed, which is the only time that their place is known.
  const auto take_entry = [&](int depth, json::parse_event_t event, const json& entry) {
    if (depth == 2 && event == json::parse_event_t::object_start)
      entry_begin = static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    if (depth != 2 || event != json::parse_event_t::object_end) return true;
    if (is_baseline_entry(entry)) {
      const auto text = [&](const char* key) { return entry[key].get<std::string>(); };
      baseline.counts_[{text("file"), text("code"), text("text"), text("line")}] +=
          entry.value("count", std::size_t{1});
    } else if (!first_bad) {
      first_bad = entry_begin - 1;
    }
    return false;
  };
  json root;
  try {
    root = json::parse(stream, take_entry);
  } catch (const json::exception&) {
    const auto read = static_cast<std::size_t>(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    refuse_baseline(file.line(file.line_at(std::max<std::size_t>(read, 1) - 1)),
                    "the baseline is not valid JSON here", diagnostics);
    return std::nullopt;
  }
  if (!root.is_object() || root["format"] != std::string(baseline_format)) {
    refuse_baseline(line_of_member(file, "format"),
                    fmt::format(R"(this is not a baseline, which has "format": "{}")", baseline_format),
                    diagnostics);
  } else if (root["version"] != baseline_version) {
    refuse_baseline(line_of_member(file, "version"),
                    fmt::format("this Troupe reads baselines of version {} only", baseline_version),
                    diagnostics);
  } else if (!root["entries"].is_array() || !root["entries"].empty()) {
    refuse_baseline(line_of_member(file, "entries"), R"(a baseline's "entries" is a list of objects)",
                    diagnostics);
  } else if (first_bad) {
    refuse_baseline(
        file.line(file.line_at(*first_bad)),
        R"(an entry has the texts "file", "code", "text" and "line", and may have a "count" above 0)",
        diagnostics);
  } else {
    return baseline;
  }
  return std::nullopt;
}

std::string Baseline::text() const {
  std::string lines;
  for (const auto& [entry, count] : counts_) {
    lines += fmt::format(R"({}    {{"file": {}, "code": {}, "text": {}, "line": {}, "count": {}}})",
                         lines.empty() ? "\n" : ",\n", json_string(entry.file), json_string(entry.code),
                         json_string(entry.marked), json_string(entry.line), count);
  }
  return fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {},\n  \"entries\": [{}\n  ]\n}}\n",
                     baseline_format, baseline_version, lines);
}

void Baseline::remove_known(std::vector<Diagnostic>& diagnostics) const {
  std::vector<Entry> entries = entries_for(diagnostics);
  std::vector<bool> known(entries.size());
  std::map<Entry, std::size_t> left = counts_;
  const auto match = [&] {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const auto found = left.find(entries[i]);
      if (known[i] || found == left.end() || found->second == 0) continue;
      --found->second;
      known[i] = true;
    }
  };
  match();
  // What is left may stand on a line that has been edited since.
  for (const auto& [entry, count] : std::exchange(left, {}))
    left[{entry.file, entry.code, entry.marked, ""}] += count;
  for (Entry& entry : entries) entry.line.clear();
  match();
  // A file outside the folders that were given, now or then, is not quoted, and is told by its code alone.
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& own = entries[i];
    for (auto each = left.lower_bound({own.file, own.code});
         !known[i] && each != left.end() && each->first.file == own.file && each->first.code == own.code;
         ++each) {
      known[i] = each->second > 0 && (own.marked.empty() || each->first.marked.empty());
      if (known[i]) --each->second;
    }
  }
  std::vector<Diagnostic> unknown;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!known[i]) unknown.push_back(std::move(diagnostics[i]));
  }
  diagnostics = std::move(unknown);
}

bool is_baseline(std::string_view text) {
  return text.find(fmt::format("\"{}\"", baseline_format)) != std::string_view::npos;
}

}  // namespace troupe
