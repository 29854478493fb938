#include "compiler/editor/quick_fixes.h"

#include <fmt/core.h>

#include "compiler/editor/languages.h"
#include "compiler/editor/outline.h"

namespace troupe::editor {
namespace {

/// Above the element where that starts its line, and else just before it.
QuickFix allowance_for(Code code, const Element& element, const Document& document) {
  const TextBuffer& buffer = *document.buffer;
  const TextPosition position = buffer.position_of(element.tag.begin);
  const std::string_view indent =
      part_of(buffer.text(), {buffer.line(position.line).begin, element.tag.begin});
  std::string comment = fmt::format("<!-- troupe allow {} -->", info_of(code).name);
  if (indent.find_first_not_of(" \t") == std::string_view::npos) {
    const std::string_view line_end = part_of(buffer.text(), {buffer.line(0).end, buffer.line(1).begin});
    comment.append(line_end.empty() ? "\n" : line_end).append(indent);
  }
  return {fmt::format("allow '{}' here", info_of(code).name),
          false,
          {{{document.uri, {position, position}}, comment}}};
}

}  // namespace

std::vector<Problem> fixable_problems(Project& project, const Document& document, TextRange range) {
  project.check();
  std::vector<Problem> problems = project.problems_in(document.uri);
  std::erase_if(problems, [&](const Problem& problem) {
    return problem.place.range.end < range.start || range.end < problem.place.range.start;
  });
  if (problems.empty() || language_of(document) != Language::xml) return problems;
  const Outline outline(document.buffer->text());
  for (Problem& problem : problems) {
    const Element* element = outline.element_at(document.buffer->offset_of(problem.place.range.start));
    if (element != nullptr && info_of(problem.code).severity == Severity::warning)
      problem.fixes.push_back(allowance_for(problem.code, *element, document));
  }
  return problems;
}

}  // namespace troupe::editor
