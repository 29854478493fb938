#include "compiler/source/allowance_comments.h"

#include <fmt/core.h>
#include <algorithm>
#include <limits>

#include "runtime/base/text.h"

namespace troupe {
namespace {

/// Takes the next word off `text`. Commas part words as spaces do.
std::string_view take_listed_word(std::string_view& text) {
  for (text = trim(text); text.starts_with(','); text = trim(text)) text.remove_prefix(1);
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,"));
  text.remove_prefix(word.size());
  return trim(word);
}

std::optional<Code> warning_named(const Span& name, Diagnostics& diagnostics) {
  const std::optional<Code> code = code_named(text_of(name));
  if (code && info_of(*code).severity == Severity::warning) return code;
  if (code) {
    diagnostics.report(
        Code::bad_allowance, name,
        fmt::format("'{}' is an error, and only warnings can be allowed", info_of(*code).name));
    return std::nullopt;
  }
  Diagnostic& diagnostic = diagnostics.report(
      Code::bad_allowance, name, fmt::format("no diagnostic has the code '{}'", excerpt(text_of(name))));
  if (diagnostic.discarded) return std::nullopt;
  const std::vector<std::string> warnings = warning_names();
  nearest_name(text_of(name), warnings)
      ? diagnostic.suggest(name, text_of(name), warnings)
      : diagnostic.hint("'troupe explain' lists the codes; a reason may follow them, after a colon");
  return std::nullopt;
}

}  // namespace

std::vector<std::string> warning_names() {
  std::vector<std::string> warnings;
  for (const Code each : all_codes) {
    if (info_of(each).severity == Severity::warning) warnings.emplace_back(info_of(each).name);
  }
  return warnings;
}

bool is_allowance(std::string_view comment) {
  constexpr std::size_t opening = 40;
  comment = trim(comment).substr(0, opening);
  const std::string name = lower_case(take_listed_word(comment));
  if (name != "troupe" && name != "troupe:") return false;
  const std::string verb = lower_case(take_listed_word(comment));
  return verb == "allow" || verb == "allow-file" || verb == "ignore" || verb == "disable";
}

void read_allowance(const Span& comment, const Span& covered, Diagnostics& diagnostics) {
  const SourceFile& file = *comment.file;
  std::string_view words = text_of(comment);
  take_listed_word(words);
  words = words.substr(0, words.find(':'));
  const std::string_view verb = take_listed_word(words);
  if (!lower_case(verb).starts_with("allow")) {
    const Span span = span_within(file, verb);
    diagnostics.report(Code::bad_allowance, span, "a warning is silenced with 'troupe allow'")
        .fix(span, "allow", false);
    return;
  }
  const bool whole_file = lower_case(verb) == "allow-file";
  const Position from = whole_file ? Position() : file.position_at(covered.begin);
  const Position to =
      whole_file ? Position{std::numeric_limits<int>::max(), 0} : file.position_at(covered.end);
  for (std::size_t read = 0; read < code_count; ++read) {
    const std::string_view word = take_listed_word(words);
    if (word.empty()) {
      if (read > 0) return;
      diagnostics.report(Code::bad_allowance, span_within(file, verb), "this names no warning to allow")
          .hint("write its code, as in 'troupe allow hidden-cue'");
      return;
    }
    const Span name = span_within(file, word);
    if (const std::optional<Code> code = warning_named(name, diagnostics)) {
      diagnostics.allowances().add({*code, name, from, to});
    } else if (!code_named(word) && word.find('-') == std::string_view::npos) {
      return;  // The rest is most likely prose.
    }
  }
}

void read_line_allowances(const SourceFile& file, Diagnostics& diagnostics) {
  std::vector<Span> waiting;
  const int lines = file.line_at(file.text().size());
  for (int number = 1; number <= lines; ++number) {
    const Span line = file.line(number);
    const std::string_view text = trim(text_of(line));
    if (text.starts_with('#')) {
      if (is_allowance(text.substr(1))) waiting.push_back(span_within(file, text.substr(1)));
    } else if (!text.empty()) {
      for (const Span& comment : waiting) read_allowance(comment, line, diagnostics);
      waiting.clear();
    }
  }
  for (const Span& comment : waiting) read_allowance(comment, {&file, 0, 0}, diagnostics);
}

void warn_of_unused_allowances(const Path& file, Diagnostics& diagnostics) {
  const Allowances& allowances = diagnostics.allowances();
  for (const Allowance& allowance : allowances.all()) {
    if (allowance.used || allowance.code == Code::bad_allowance ||
        allowances.holds_everywhere(allowance.code) || allowance.name.file->path() != file)
      continue;
    diagnostics
        .report(Code::bad_allowance, allowance.name,
                fmt::format("allowing '{}' silences nothing here", info_of(allowance.code).name))
        .hint("remove it, or put it just before the element that the warning is about");
  }
}

}  // namespace troupe
