#include "compiler/rule_text/rule_files.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe::rule_text {

void RuleFiles::import(const XmlValue& name, const Path& folder, const FrontEnd& front_end,
                       std::size_t depth) {
  const FileSearch& search = front_end.assets.search();
  const bool was_whole = std::exchange(is_whole_, false);
  const Path typed = search.path_of(name.text);
  if (extension_of(typed) != language_.extension) {
    front_end.diagnostics.report(Code::unknown_language, name.span,
                                 fmt::format("a {0} file imports only {0} files", language_.extension));
    return;
  }
  if (depth > limits::import_depth) {
    front_end.diagnostics.report(Code::limit_exceeded, name.span, "imports are past the limit of 16 deep");
    return;
  }
  std::optional<Path> path = search.find(typed, {folder}, name.span);
  // A file may build on the library's of its own name.
  if ((!path || *path == name.span.file->path()) && !typed.has_parent_path())
    path = search.find_in_library(language_.extension.substr(1), typed, language_.extension);
  if (!path) return search.report_missing(name, {folder});
  std::optional<std::string> bytes = front_end.assets.read(*path, limits::source_bytes, name.span);
  if (!bytes) return;
  is_whole_ = was_whole;
  add(*path, std::move(*bytes), front_end, depth);
}

void RuleFiles::add(const Path& path, std::string bytes, const FrontEnd& front_end, std::size_t depth) {
  if (!paths_.insert(real_path(path)).second) return;
  std::vector<Node> lines =
      read_lines(sources_.emplace_back(path, std::move(bytes)), language_, front_end.diagnostics);
  for (const Node& line : lines) {
    is_whole_ &= line.kind != broken;
    if (line.kind == "importing") import(line.part("text")->text(), path.parent_path(), front_end, depth + 1);
  }
  std::erase_if(lines, [](const Node& line) { return line.kind == "importing"; });
  lines_.push_back(std::move(lines));
}

Losses RuleFiles::losses() const {
  Losses losses{.any = !is_whole_};
  for (const std::vector<Node>& lines : lines_) {
    for (const Node& line : lines) {
      if (line.kind != broken) continue;
      std::string text = lower_case(line.written());
      std::ranges::replace_if(
          text, [](char c) { return std::string_view(",=:").find(c) != std::string_view::npos; }, ' ');
      for (const std::string_view word : split_words(text)) losses.words.emplace(word);
    }
  }
  return losses;
}

}  // namespace troupe::rule_text
