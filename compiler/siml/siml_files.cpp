#include "compiler/siml/siml_files.h"

#include "runtime/base/limits.h"

namespace troupe::siml {

void SimlFiles::read(const Path& path, const Span& named, std::size_t depth) {
  if (!seen_.insert(real_path(path)).second) return;
  std::optional<std::string> bytes = front_end_.assets.read(path, limits::source_bytes, named);
  const XmlElement* root =
      bytes ? front_end_.documents.read(path, std::move(*bytes), {"SIML"}, &front_end_.parameters) : nullptr;
  if (root != nullptr) add(*root, depth);
  is_whole_ &= root != nullptr;
}

void SimlFiles::add(const XmlElement& root, std::size_t depth) {
  seen_.insert(real_path(root.name_span.file->path()));
  for (const XmlElement& import : root.children_named("Import")) follow(import, depth);
  roots_.push_back(&root);
  is_whole_ &= !root.faulty;
}

void SimlFiles::follow(const XmlElement& import, std::size_t depth) {
  const XmlValue* name = import.value("file");
  const std::optional<Path> path =
      name != nullptr ? front_end_.assets.find(*name, {import.name_span.file->path().parent_path()})
                      : std::nullopt;
  if (path && depth < limits::import_depth) return read(*path, name->span, depth + 1);
  if (path)
    front_end_.diagnostics.report(Code::limit_exceeded, name->span, "imports are past the limit of 16 deep");
  is_whole_ = false;
}

std::vector<const XmlElement*> gather(const Roots& roots, std::string_view name) {
  std::vector<const XmlElement*> found;
  for (const XmlElement* root : roots) {
    for (const XmlElement& child : root->children_named(name)) found.push_back(&child);
  }
  return found;
}

}  // namespace troupe::siml
