#include "compiler/scene/imports.h"

#include "compiler/demeanour/network_draft.h"
#include "compiler/roles/role_draft.h"
#include "compiler/siml/society_lowering.h"
#include "runtime/base/limits.h"

namespace troupe {
namespace {

void settle_society(const siml::SimlFiles& files, Imports& imports, const FrontEnd& front_end) {
  const std::size_t errors = front_end.diagnostics.error_count();
  imports.identities = files.roots();
  imports.society = siml::lower_society(files, front_end);
  imports.is_whole &= files.is_whole() && front_end.diagnostics.error_count() == errors;
}

}  // namespace

Imports::Imports()
    : roles(std::make_shared<rule_text::RuleFiles>(roles::language)),
      networks(std::make_shared<rule_text::RuleFiles>(demeanour::language)) {}

Imports read_imports(const XmlElement& scene, const FrontEnd& front_end) {
  Imports imports;
  siml::SimlFiles files(front_end);
  for (const XmlElement& import : scene.children_named("Import")) {
    const XmlValue* name = import.value("file");
    const Path folder = import.name_span.file->path().parent_path();
    const std::string extension = name != nullptr ? extension_of(name->text) : "";
    if (extension == roles::language.extension || extension == demeanour::language.extension) {
      (extension == roles::language.extension ? imports.roles : imports.networks)
          ->import(*name, folder, front_end);
      continue;
    }
    if (extension != ".sedml" && extension != ".cast") {
      files.follow(import);
      continue;
    }
    const std::optional<Path> path = front_end.assets.find(*name, {folder});
    if (path && front_end.documents.has_read(*path)) continue;
    const bool is_cast = extension == ".cast";
    std::optional<std::string> bytes =
        path ? front_end.assets.read(*path, limits::source_bytes, name->span) : std::nullopt;
    const XmlElement* root =
        bytes ? front_end.documents.read(*path, std::move(*bytes), {is_cast ? "Cast" : "SEDML"},
                                         &front_end.parameters)
              : nullptr;
    if (is_cast) {
      root != nullptr ? imports.casts.add(*root, front_end.diagnostics) : imports.casts.add_unreadable();
    } else if (root != nullptr) {
      imports.catalogues.push_back(root);
    }
  }
  settle_society(files, imports, front_end);
  return imports;
}

Imports imports_of_society(const XmlElement& root, const FrontEnd& front_end) {
  Imports imports;
  siml::SimlFiles files(front_end);
  files.add(root);
  settle_society(files, imports, front_end);
  return imports;
}

}  // namespace troupe
