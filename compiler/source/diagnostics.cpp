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
  return {span.file->path(),
          offset,
          span.file->file_offset(span.end) - offset,
          std::move(text),
          span.file->position_at(span.begin),
          span.file->position_at(span.end)};
}

}  // namespace

Diagnostic& Diagnostic::hint(std::string text) {
  if (!discarded) notes.push_back({std::move(text)});
  return *this;
}

Diagnostic& Diagnostic::note(const Span& span, std::string text) {
  if (!discarded) notes.push_back({std::move(text), locate(span)});
  return *this;
}

Diagnostic& Diagnostic::fix(const Span& span, std::string replacement, bool certain) {
  if (discarded) return *this;
  // What is wrong with one value of a parameter is no reason to take the parameter out.
  if (text_of(span).find("${") != std::string_view::npos && replacement.find("${") == std::string::npos)
    certain = false;
  std::string title = replacement.empty()      ? fmt::format("remove '{}'", excerpt(trim(text_of(span))))
                      : span.begin == span.end ? fmt::format("insert '{}'", excerpt(trim(replacement)))
                                               : fmt::format("write '{}'", excerpt(replacement));
  fixes.push_back({std::move(title), certain, {edit_of(span, std::move(replacement))}});
  return *this;
}

Diagnostic& Diagnostic::also_edit(const Span& span) {
  return fixes.empty() ? *this : also_edit(span, fixes.back().edits.front().text);
}

Diagnostic& Diagnostic::also_edit(const Span& span, std::string replacement) {
  if (!fixes.empty()) fixes.back().edits.push_back(edit_of(span, std::move(replacement)));
  return *this;
}

Diagnostic& Diagnostic::offer(const Span& span, std::string_view typed, const std::string& meant,
                              bool certain) {
  message += fmt::format("; did you mean '{}'?", meant);
  // A value that came from a parameter or an entity has no place of its own to mend.
  return text_of(span) == typed ? fix(span, meant, certain) : *this;
}

Diagnostic& Diagnostic::suggest(const Span& span, std::string_view typed,
                                std::span<const std::string> names) {
  constexpr std::size_t most_listed = 20;
  if (discarded) return *this;
  if (const std::optional<std::string> nearest = nearest_name(typed, names)) {
    const auto differs_in_case = [&, lower = lower_case(typed)](const std::string& name) {
      return name.size() == lower.size() && lower_case(name) == lower;
    };
    const auto is_rival = [&](const std::string& name) { return name != *nearest && differs_in_case(name); };
    offer(span, typed, *nearest, differs_in_case(*nearest) && std::ranges::none_of(names, is_rival));
  } else if (!names.empty() && names.size() <= most_listed) {
    hint(fmt::format("here you can write {}", list_words(names)));
  }
  return *this;
}

Diagnostic& Diagnostics::report(Code code, const Span& span, std::string message) {
  if (allowances_.has_comments_for(code) &&
      allowances_.use(code, span.file->path(), span.file->position_at(span.begin)))
    return discard();
  Diagnostic& diagnostic = report(code, span.file->path(), std::move(message));
  if (!diagnostic.discarded) diagnostic.location = locate(span);
  return diagnostic;
}

Diagnostic& Diagnostics::report(Code code, const Path& file, std::string message) {
  const bool error = info_of(code).severity == Severity::error;
  if (!error && allowances_.holds_everywhere(code)) return discard();
  const std::size_t earlier = error ? errors_++ : warnings_++;
  if (earlier == most_of_each_severity && error) {
    found_.push_back({Code::limit_exceeded, "there are over 1,000 errors; the rest are not shown", {file}});
  }
  if (earlier >= most_of_each_severity) return discard();
  return found_.emplace_back(Diagnostic{code, std::move(message), {file}});
}

void Diagnostics::adopt(const Diagnostic& found) {
  if (Diagnostic& own = report(found.code, found.location.file, {}); !own.discarded) own = found;
}

Diagnostic& Diagnostics::discard() {
  overflow_.message.clear();
  overflow_.fixes.clear();
  overflow_.notes.clear();
  overflow_.discarded = true;
  return overflow_;
}

bool Diagnostics::is_full() const { return errors_ > most_of_each_severity; }

void Diagnostics::drop_allowed() {
  std::erase_if(found_, [&](const Diagnostic& found) {
    const auto is_allowed = [&](const Location& at) {
      return allowances_.use(found.code, at.file, at.begin);
    };
    return is_allowed(found.location) || std::ranges::any_of(found.notes, [&](const Note& note) {
             return note.location.file != found.location.file && is_allowed(note.location);
           });
  });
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
