#include "compiler/xml/documents.h"

#include <fmt/core.h>
#include <algorithm>

#include "compiler/xml/tree_builder.h"
#include "compiler/xml/tree_check.h"
#include "runtime/base/text.h"

namespace troupe {

const XmlElement* Documents::read(const Path& path, std::string bytes, const std::vector<std::string>& roots,
                                  Parameters* parameters) {
  std::optional<XmlElement> root = read_xml(files_.emplace_back(path, std::move(bytes)), diagnostics_);
  if (!root) return nullptr;
  if (std::ranges::find(roots, root->name) == roots.end()) {
    Diagnostic& diagnostic =
        diagnostics_.report(Code::unknown_language, root->name_span,
                            fmt::format("the root element is <{}>, but here it must be {}",
                                        excerpt(root->name), list_words(roots)));
    const auto meant = std::ranges::find(roots, lower_case(root->name),
                                         [](const std::string& name) { return lower_case(name); });
    if (meant == roots.end()) return nullptr;
    diagnostic.fix(root->name_span, *meant, true);
    if (root->end_name_span.file != nullptr) diagnostic.also_edit(root->end_name_span);
    root->name = *meant;
  }
  if (parameters != nullptr) parameters->fill_in(*root, diagnostics_);
  return &check(std::move(*root));
}

std::vector<XmlElement> Documents::read_unchecked(const Path& path, std::string bytes) {
  return read_xml_roots(files_.emplace_back(path, std::move(bytes)), diagnostics_);
}

const XmlElement& Documents::check(XmlElement root) {
  check_tree(root, *schemas_.root(root.name), diagnostics_);
  return trees_.emplace_back(std::move(root));
}

void Documents::validate() const {
  for (const XmlElement& tree : trees_) schemas_.validate(tree, diagnostics_);
}

}  // namespace troupe
