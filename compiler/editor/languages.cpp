#include "compiler/editor/languages.h"

#include "compiler/bml/bml_lowering.h"
#include "compiler/xml/root_name.h"
#include "runtime/base/text.h"

namespace troupe::editor {

Language language_of(const FileText& file) {
  const std::string extension = extension_of(file.path);
  if (extension == ".rules") return Language::rules;
  if (extension == ".roles" || extension == ".demeanour" || extension == ".fountain")
    return Language::characters;
  const bool told_by_root = extension.empty() || extension == ".xml";
  const std::string root = told_by_root ? root_name(file.buffer->text()) : "";
  for (const RootKind& kind : root_kinds) {
    if (kind.extension == extension || lower_case(kind.element) == root) return Language::xml;
  }
  return told_by_root && is_bml(file.buffer->text()) ? Language::xml : Language::foreign;
}

}  // namespace troupe::editor
