#include "compiler/source/diagnostics.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::size_t most_of_each_severity = 1000;

/// Printable, and no longer than `most` bytes, counted from the front or from the back.
std::string shown(std::string_view text, std::size_t most, bool from_back) {
  const bool cut = text.size() > most;
  if (cut) text = from_back ? text.substr(text.size() - most) : text.substr(0, most);
  std::string printable;
  while (!text.empty()) {
    const char32_t character = take_code_point(text).value_or(U'?');
    append_utf8(printable, character < U' ' || character == U'\x7F' ? U' ' : character);
  }
  return !cut ? printable : from_back ? "..." + printable : printable + "...";
}

Location locate(const Span& span) {
  const SourceFile& file = *span.file;
  const Position begin = file.position_at(span.begin);
  const Span line = file.line(begin.line);
  const std::size_t from = std::min(span.begin, line.end);
  const std::size_t to = std::clamp(span.end, from, line.end);
  return {file.path(),
          begin,
          file.position_at(span.end),
          shown(text_of({&file, line.begin, from}), 80, true),
          shown(text_of({&file, from, to}), 80, false),
          shown(text_of({&file, to, line.end}), 50, false)};
}

Edit edit_of(const Span& span, std::string text) {
  const std::size_t offset = span.file->file_offset(span.begin);
  return {span.file->path(), offset, span.file->file_offset(span.end) - offset, std::move(text)};
}

}  // namespace

Diagnostic& Diagnostic::hint(std::string text) {
  notes.push_back({std::move(text)});
  return *this;
}

Diagnostic& Diagnostic::note(const Span& span, std::string text) {
  notes.push_back({std::move(text), locate(span)});
  return *this;
}

Diagnostic& Diagnostic::fix(const Span& span, std::string replacement, bool certain) {
  std::string title = replacement.empty()      ? fmt::format("remove '{}'", excerpt(trim(text_of(span))))
                      : span.begin == span.end ? fmt::format("insert '{}'", replacement)
                                               : fmt::format("write '{}'", excerpt(replacement));
  fixes.push_back({std::move(title), certain, {edit_of(span, std::move(replacement))}});
  return *this;
}

Diagnostic& Diagnostic::also_edit(const Span& span) {
  std::vector<Edit>& edits = fixes.back().edits;
  edits.push_back(edit_of(span, edits.front().text));
  return *this;
}

Diagnostic& Diagnostic::suggest(const Span& span, std::string_view typed,
                                std::span<const std::string> names) {
  constexpr std::size_t most_listed = 20;
  if (const std::optional<std::string> nearest = nearest_name(typed, names)) {
    message += fmt::format("; did you mean '{}'?", *nearest);
    // A value that came from a parameter or an entity has no place of its own to mend.
    if (text_of(span) == typed) fix(span, *nearest, lower_case(*nearest) == lower_case(typed));
  } else if (!names.empty() && names.size() <= most_listed) {
    hint(fmt::format("here you can write {}", list_words(names)));
  }
  return *this;
}

Diagnostic& Diagnostics::report(Code code, const Span& span, std::string message) {
  Diagnostic& diagnostic = report(code, span.file->path(), std::move(message));
  if (&diagnostic != &overflow_) diagnostic.location = locate(span);
  return diagnostic;
}

Diagnostic& Diagnostics::report(Code code, const Path& file, std::string message) {
  const bool error = info_of(code).severity == Severity::error;
  errors_ += error ? 1 : 0;
  const std::size_t earlier =
      error ? errors_ - 1 : found_.size() - std::min(errors_, most_of_each_severity + 1);
  if (earlier == most_of_each_severity && error) {
    found_.push_back({Code::limit_exceeded, "there are over 1,000 errors; the rest are not shown", {file}});
  }
  if (earlier >= most_of_each_severity) return overflow_ = {};
  return found_.emplace_back(Diagnostic{code, std::move(message), {file}});
}

std::vector<Diagnostic> Diagnostics::sorted() const {
  std::map<Path, std::size_t> file_order;
  for (const Diagnostic& diagnostic : found_) file_order.emplace(diagnostic.location.file, file_order.size());
  std::vector<Diagnostic> list(found_.begin(), found_.end());
  std::ranges::stable_sort(list, {}, [&](const Diagnostic& diagnostic) {
    const Location& at = diagnostic.location;
    return std::tuple(file_order[at.file], at.begin.line, at.begin.column);
  });
  return list;
}

std::size_t count(std::span<const Diagnostic> diagnostics, Severity severity) {
  return static_cast<std::size_t>(std::ranges::count(
      diagnostics, severity, [](const Diagnostic& each) { return info_of(each.code).severity; }));
}

}  // namespace troupe
