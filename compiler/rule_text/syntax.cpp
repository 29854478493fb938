#include "compiler/rule_text/syntax.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"

namespace troupe::rule_text {
namespace {

constexpr std::size_t most_lines = 20'000;
constexpr std::size_t longest_line = 4'000;

bool has_good_characters(const Span& line, Diagnostics& diagnostics) {
  for (std::string_view rest = text_of(line); !rest.empty();) {
    const std::string_view from = rest;
    const std::optional<char32_t> point = take_code_point(rest);
    if (point && (*point >= U' ' || *point == U'\t') && *point != 0xFEFF && *point != 0xFFFE &&
        *point != 0xFFFF)
      continue;
    diagnostics.report(
        Code::bad_character, span_within(*line.file, from.substr(0, 1)),
        point ? fmt::format("the character U+{:04X} is not allowed here", static_cast<unsigned>(*point))
              : "this is not UTF-8 text");
    return false;
  }
  return true;
}

const Slip* slip_in(std::span<const std::string_view> words, std::string_view fault,
                    const Language& language) {
  const auto is_in = [](std::string_view wanted, std::span<const std::string_view> some) {
    return wanted.empty() || std::ranges::any_of(some, [&](auto each) { return lower_case(each) == wanted; });
  };
  // What is wrong before the fault, or at it, explains it.
  while (!fault.empty() && words.size() > 1 && words.back().data() > fault.data())
    words = words.first(words.size() - 1);
  for (const Slip& slip : words.empty() ? std::span<const Slip>() : language.slips) {
    if (is_in(slip.opening, words.first(1)) &&
        is_in(slip.word, words.last(std::min<std::size_t>(words.size(), 2))))
      return &slip;
  }
  return nullptr;
}

Node report_line(const Span& line, const Span& fault, const Language& language, Diagnostics& diagnostics) {
  Node node{std::string(broken), line};
  const std::vector<std::string_view> words = split_words(text_of(line));
  const bool has_prefix = words.size() > 1 && std::ranges::count(language.prefixes, lower_case(words[0])) > 0;
  const std::string_view first = words.empty() ? text_of(line) : words[has_prefix ? 1 : 0];
  const std::string opening = lower_case(first.substr(0, first.find_first_of(":=\"")));
  std::vector<std::string> openings(language.prefixes.begin(), language.prefixes.end());
  for (const Form& form : language.forms) openings.emplace_back(form.opening);
  if (std::ranges::count(language.forms, opening, &Form::opening) == 0) {
    const Span span = span_within(*line.file, first);
    Diagnostic& diagnostic = diagnostics.report(
        Code::rule_syntax, span,
        fmt::format("no line of a {} file begins with '{}'", language.extension, excerpt(first)));
    const Slip* slip = slip_in(words, first, language);
    slip != nullptr ? diagnostic.hint(std::string(slip->advice)) : diagnostic.suggest(span, first, openings);
    if (const std::optional<std::string> meant = nearest_name(opening, openings))
      node.parts = {{"'" + *meant + "'", span}};
    return node;
  }
  const std::string_view seen = text_of(fault);
  Diagnostic& diagnostic = diagnostics.report(
      Code::rule_syntax, seen.empty() ? span_within(*line.file, words.back()) : fault,
      seen.empty()                  ? "this line ends too early"
      : seen == "\"" || seen == "“" ? "this quotation is never closed"
                                    : fmt::format("'{}' does not belong here", excerpt(seen)));
  if (seen == ":" && fault.end == line.end) diagnostic.fix(fault, "", true);
  const Slip* slip = slip_in(words, seen, language);
  if (slip != nullptr) diagnostic.hint(std::string(slip->advice));
  for (const Form& form : language.forms) {
    if (form.opening == opening && slip == nullptr)
      diagnostic.hint(fmt::format("write: {} {}", form.opening, form.pattern));
  }
  node.parts = {{"'" + opening + "'", line}};
  return node;
}

}  // namespace

const Node* Node::part(std::string_view wanted) const {
  const auto found = std::ranges::find(parts, wanted, &Node::kind);
  return found != parts.end() ? &*found : nullptr;
}

std::vector<const Node*> Node::all(std::string_view wanted) const {
  std::vector<const Node*> found;
  for (const Node& each : parts) {
    if (each.kind == wanted) found.push_back(&each);
  }
  return found;
}

bool Node::has(std::string_view token) const { return part(fmt::format("'{}'", token)) != nullptr; }

XmlValue Node::text() const {
  std::string_view inner = written();
  for (const std::string_view mark : {"\"", "“", "”"}) {
    if (!inner.starts_with(mark)) continue;
    inner.remove_prefix(mark.size());
    inner.remove_suffix(inner.ends_with('"') ? 1 : std::string_view("”").size());
    break;
  }
  return {std::string(inner), span_within(*span.file, inner)};
}

XmlValue Node::name() const {
  XmlValue value = text();
  value.text = lower_case(value.text);
  return value;
}

std::vector<Node> read_lines(const SourceFile& file, const Language& language, Diagnostics& diagnostics) {
  std::vector<Span> spans;
  DataLines lines(file.text());
  while (const std::optional<TextLine> line = spans.size() <= most_lines ? lines.next() : std::nullopt)
    spans.push_back(file.line(line->number));
  if (spans.size() > most_lines) {
    diagnostics.report(Code::limit_exceeded, spans.back(), "the file is past the limit of 20,000 lines");
    return {{std::string(broken), spans.back()}};
  }
  std::vector<Node> nodes;
  bool is_fenced = false;
  for (auto whole = spans.begin(); whole != spans.end() && !diagnostics.is_full(); ++whole) {
    const std::string_view text = trim(text_of(*whole));
    if (text.empty()) continue;
    const Span span = span_within(file, text);
    if (text.starts_with("```")) {
      if (!std::exchange(is_fenced, true))
        diagnostics.report(Code::code_fence, span,
                           "the rules are inside a Markdown code fence, which is skipped");
    } else if (text.size() > longest_line) {
      diagnostics.report(Code::limit_exceeded, span, "the line is past the limit of 4,000 bytes");
      nodes.push_back({std::string(broken), span});
    } else if (!has_good_characters(span, diagnostics)) {
      nodes.push_back({std::string(broken), span});
    } else if (Parsed parsed = language.parse(span); parsed.fault) {
      nodes.push_back(report_line(span, *parsed.fault, language, diagnostics));
    } else if (!parsed.tree.parts.empty()) {
      nodes.push_back(std::move(parsed.tree.parts.front()));
    }
  }
  return nodes;
}

}  // namespace troupe::rule_text
