#include "compiler/siml/merged_source.h"

#include <fmt/core.h>

#include "compiler/siml/markup_edits.h"

namespace troupe::siml {
namespace {

/// Takes out each `<Param>` whose default would not give the value in use. Notes the names of the others.
void drop_outdated(const XmlElement& root, const Parameters& parameters, MarkupEdits& edits,
                   std::set<std::string>& kept) {
  for (const XmlElement& parameter : root.children_named("Param")) {
    const std::string name = parameter.text_or("name");
    const XmlValue* fallback = parameter.value("default");
    const auto value = parameters.values().find(name);
    const bool holds = fallback != nullptr && value != parameters.values().end() &&
                       text_of(fallback->span) == value->second &&
                       value->second.find('$') == std::string::npos;
    if (!holds || !kept.insert(name).second) edits.remove(parameter);
  }
}

}  // namespace

std::string merged_source(const Roots& roots, const Parameters& parameters) {
  std::string head;
  std::string body;
  std::string tail;
  std::set<std::string> kept;
  for (const XmlElement* root : roots) {
    const SourceFile& file = *root->name_span.file;
    MarkupEdits edits(file);
    for (const XmlElement& import : root->children_named("Import")) edits.remove(import);
    drop_outdated(*root, parameters, edits, kept);
    const Span inside = inside_of(*root);
    head += comments_in(file.text().substr(0, start_of(*root)), "\n");
    body += edits.apply(inside.begin, inside.end);
    tail += comments_in(file.text().substr(root->end_offset), "\n");
  }
  std::string declarations;
  for (const auto& [name, value] : parameters.values()) {
    if (!kept.contains(name) && parameters.was_used(name))
      declarations += fmt::format("\n  <Param name=\"{}\" default=\"{}\"/>", escaped(name), escaped(value));
  }
  return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}<SIML>{}{}</SIML>\n{}", head,
                     declarations, body, tail);
}

}  // namespace troupe::siml
