#include "compiler/editor/project.h"

#include <fmt/core.h>
#include <utility>

#include "compiler/editor/findings.h"
#include "compiler/editor/languages.h"
#include "compiler/editor/uri.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe::editor {

Project::Project(Toolchain& tools, Path folder) : tools_(tools), folder_(std::move(folder)) {
  tools_.files().clear();
}

void Project::put(const std::string& uri, std::shared_ptr<const TextBuffer> buffer, std::int64_t version) {
  const auto [entry, is_new] = documents_.try_emplace(uri);
  Document& document = entry->second;
  if (is_new) {
    const std::optional<Path> path = path_of_uri(uri);
    document.uri = uri;
    document.path = path ? *path : folder_ / fmt::format("<untitled {}>", ++untitled_);
    document.real = real_path(document.path);
  }
  document.buffer = std::move(buffer);
  document.version = version;
  tools_.files().put(document.real, document.buffer->text());
  mark_dependants(document.real);
}

void Project::close(const std::string& uri) {
  const auto closed = documents_.extract(uri);
  if (closed.empty()) return;
  tools_.files().clear();
  for (const auto& [other, document] : documents_) tools_.files().put(document.real, document.buffer->text());
  mark_dependants(closed.mapped().real);
  has_news_ = true;
}

void Project::touch(const std::string& uri) {
  if (const std::optional<Path> path = path_of_uri(uri)) mark_dependants(real_path(*path));
}

void Project::mark_dependants(const Path& real) {
  // Files are also found in another letter case, and a folder may come or go with all that it holds.
  const std::string changed = lower_case(real.native()) + '/';
  const auto is_changed = [&](const Path& path) {
    return (lower_case(path.native()) + '/').starts_with(changed);
  };
  for (auto& [uri, document] : documents_) {
    if (document.real != real && std::ranges::none_of(document.sought, is_changed)) continue;
    document.stale = has_news_ = true;
  }
}

void Project::check() {
  for (auto& [uri, document] : documents_) {
    if (!std::exchange(document.stale, false)) continue;
    checked_.insert(uri);
    // Another document may be the same file, through a link.
    tools_.files().put(document.real, document.buffer->text());
    Checked checked = language_of(document) == Language::foreign ? Checked() : tools_.check(document.path);
    document.sought = std::move(checked.sought);
    document.problems = problems_of(checked.compilation.diagnostics, document, *this);
    document.cues =
        checked.compilation.program ? timed_cues(*checked.compilation.program) : std::vector<TimedCue>();
  }
}

std::vector<Problem> Project::problems_in(const std::string& uri) const {
  std::vector<Problem> problems;
  std::set<std::tuple<TextRange, Code, std::string_view>> seen;
  for (const auto& [owner, document] : documents_) {
    for (const Problem& problem : document.problems) {
      if (problem.place.uri == uri && seen.emplace(problem.place.range, problem.code, problem.message).second)
        problems.push_back(problem);
    }
  }
  return problems;
}

std::vector<Publication> Project::take_news() {
  has_news_ = false;
  check();
  const std::set<std::string> checked = std::exchange(checked_, {});
  std::set<std::string> uris = checked;
  for (const auto& [uri, problems] : published_) uris.insert(uri);
  for (const auto& [uri, document] : documents_) {
    for (const Problem& problem : document.problems) uris.insert(problem.place.uri);
  }
  std::vector<Publication> news;
  for (const std::string& uri : uris) {
    std::vector<Problem> problems = problems_in(uri);
    const Document* open = find(uri);
    if (checked.contains(uri) || problems != published_[uri])
      news.push_back({uri, open != nullptr ? std::optional(open->version) : std::nullopt, problems});
    published_[uri] = std::move(problems);
  }
  std::erase_if(published_, [](const auto& entry) { return entry.second.empty(); });
  return news;
}

const Document* Project::find(const std::string& uri) const {
  const auto found = documents_.find(uri);
  return found == documents_.end() ? nullptr : &found->second;
}

FileText Project::text_of_file(const Path& path) const {
  const Path real = real_path(path);
  for (const auto& [uri, document] : documents_) {
    if (document.real == real) return static_cast<const FileText&>(document);
  }
  Result<std::string> bytes = tools_.files().read(path, limits::source_bytes);
  const SourceFile file(path, bytes ? std::move(*bytes) : "");
  // The editor knows its folders by the names that it gave, links and all.
  const Path plain = path.lexically_normal();
  return {uri_of_path(plain.is_absolute() && real_path(plain) == real ? plain : real), path,
          std::make_shared<const TextBuffer>(std::string(file.text()))};
}

}  // namespace troupe::editor
