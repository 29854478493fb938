#include "compiler/xml/documents.h"

#include <algorithm>

#include "compiler/xml/root_check.h"
#include "compiler/xml/tree_builder.h"
#include "compiler/xml/tree_check.h"

namespace troupe {

const XmlElement* Documents::read(const Path& path, std::string bytes, const std::vector<std::string>& roots,
                                  Parameters* parameters) {
  std::optional<XmlElement> root =
      check_root(read_roots(path, std::move(bytes), roots, most_xml_nodes), roots, schemas_, diagnostics_);
  if (!root) return nullptr;
  if (parameters != nullptr) parameters->fill_in(*root, diagnostics_);
  return &check(std::move(*root));
}

std::vector<XmlElement> Documents::read_unchecked(const Path& path, std::string bytes) {
  // BML's own limit is far lower, but leaves out what is not performed.
  constexpr std::size_t most_nodes = 500'000;
  return read_roots(path, std::move(bytes), {}, most_nodes);
}

std::vector<XmlElement> Documents::read_roots(const Path& path, std::string bytes,
                                              const std::vector<std::string>& roots, std::size_t most_nodes) {
  const SourceFile& file = files_.emplace_back(path, std::move(bytes));
  if (!census_.admit(file, most_nodes, diagnostics_)) return {};
  return read_xml_roots(file, diagnostics_,
                        [&](std::string_view name) { return outermost_rule(name, roots, schemas_); });
}

bool Documents::has_read(const Path& path) const {
  return std::ranges::find(files_, path, &SourceFile::path) != files_.end();
}

const XmlElement& Documents::check(XmlElement root) {
  check_tree(root, *schemas_.root(root.name), diagnostics_);
  return trees_.emplace_back(std::move(root));
}

void Documents::validate() const {
  for (const XmlElement& tree : trees_) schemas_.validate(tree, diagnostics_);
}

}  // namespace troupe
