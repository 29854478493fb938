#include "compiler/xml/root_check.h"

#include <fmt/core.h>
#include <algorithm>

#include "compiler/xml/namespaces.h"
#include "compiler/xml/slips.h"
#include "compiler/xml/tree_builder.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

const ElementRule* rule_under(const std::string& root, std::string_view name, const Schemas& schemas) {
  return child_rule(schemas.root(root), name);
}

/// The only one of `roots` that takes all of the elements. A whole document is no fragment.
std::optional<std::string> root_around(const std::vector<XmlElement>& elements,
                                       const std::vector<std::string>& roots, const Schemas& schemas) {
  if (std::ranges::any_of(elements,
                          [&](const XmlElement& each) { return schemas.root(each.name) != nullptr; }))
    return std::nullopt;
  std::vector<std::string> fitting = roots;
  std::erase_if(fitting, [&](const std::string& root) {
    return std::ranges::any_of(
        elements, [&](const XmlElement& each) { return rule_under(root, each.name, schemas) == nullptr; });
  });
  return fitting.size() == 1 ? std::optional(fitting.front()) : std::nullopt;
}

XmlElement wrap_fragment(std::vector<XmlElement> elements, const std::string& root,
                         Diagnostics& diagnostics) {
  const Span name = elements.front().name_span;
  const SourceFile& file = *name.file;
  const Span first_line = file.line(1);
  const std::string_view line_end =
      text_of({&file, first_line.end, std::max(first_line.end, file.line(2).begin)});
  const std::size_t end = elements.back().end_offset;
  // The end of an unclosed element is settled first, so that the two end tags come in the right order.
  diagnostics
      .report(Code::unknown_language, name,
              fmt::format("<{}> is only a part of a script; it belongs inside <{}>", text_of(name), root))
      .fix({&file, name.begin - 1, name.begin - 1}, fmt::format("<{}>{}", root, line_end),
           !elements.back().unclosed)
      .also_edit({&file, end, end}, fmt::format("{}</{}>", line_end, root));
  for (XmlElement& element : elements) element.text_offset = 0;
  return {
      .name = root, .name_span = name, .children = std::move(elements), .content = {"", {&file, end, end}}};
}

}  // namespace

std::optional<XmlElement> check_root(std::vector<XmlElement> found, const std::vector<std::string>& roots,
                                     const Schemas& schemas, Diagnostics& diagnostics) {
  if (found.empty()) return std::nullopt;
  if (const std::optional<std::string> around = root_around(found, roots, schemas))
    return wrap_fragment(std::move(found), *around, diagnostics);
  std::optional<XmlElement> root = only_root(std::move(found), diagnostics);
  if (std::ranges::find(roots, root->name) != roots.end()) return root;
  Diagnostic& diagnostic = diagnostics.report(Code::unknown_language, root->name_span,
                                              fmt::format("the root element is <{}>, but here it must be {}",
                                                          excerpt(root->name), list_words(roots)));
  const bool is_block = root->text_or("xmlns") == bml_namespace;
  const std::optional<std::string> meant =
      nearest_name(root->name, is_block ? std::vector<std::string>{"bml"} : roots);
  if (!meant || schemas.root(root->name) != nullptr) return std::nullopt;
  // Other languages have names such as AIML and ASML.
  constexpr std::size_t shortest_sure = 5;
  const bool certain = is_block || lower_case(root->name) == lower_case(*meant) ||
                       (meant->size() >= shortest_sure && is_sure_slip(root->name, *meant, roots));
  diagnostic.fix(root->name_span, *meant, certain);
  if (root->end_name_span.file != nullptr) diagnostic.also_edit(root->end_name_span);
  if (!certain || is_block) return std::nullopt;
  root->name = *meant;
  return root;
}

const ElementRule* outermost_rule(std::string_view name, const std::vector<std::string>& roots,
                                  const Schemas& schemas) {
  const ElementRule* rule = schemas.root(name);
  for (auto root = roots.begin(); root != roots.end() && rule == nullptr; ++root)
    rule = rule_under(*root, name, schemas);
  return rule;
}

}  // namespace troupe
