#include "compiler/editor/query.h"

#include "compiler/draft/file_search.h"

namespace troupe::editor {

Query::Query(Project& project, const Document& document, TextPosition position)
    : project_(project), document_(document), language_(language_of(document)) {
  add_sheet(static_cast<const FileText&>(document));
  const std::size_t offset = document.buffer->offset_of(position);
  cursor_ = language_ == Language::xml ? cursor_at(outline(), offset) : Cursor{.offset = offset};
  for (const auto& [uri, other] : project.documents()) {
    if ((extension_of(other.path) == ".scene" || extension_of(other.path) == ".film") &&
        other.sought.contains(document.real))
      add_sheet(static_cast<const FileText&>(other));
  }
  // The list grows as it is walked.
  for (std::size_t i = 0; i < sheets_.size();) add_named_sheets(sheets_[i++]);
}

void Query::add_sheet(FileText file) {
  if (std::ranges::none_of(sheets_, [&](const Sheet& sheet) { return sheet.file.uri == file.uri; }))
    sheets_.emplace_back(std::move(file));
}

void Query::add_named_sheets(const Sheet& sheet) {
  constexpr std::size_t most_sheets = 100;
  Diagnostics ignored;
  const FileSearch search(tools().options(), tools().files(), ignored);
  const SourceFile nowhere(sheet.file.path, "");
  std::set<std::string_view> tried;
  for (const Element& element : sheet.outline.elements) {
    const std::string_view name =
        sheet.outline.value(element, element.name == "Script" ? "file" : "input_file");
    if (name.empty() || !tried.insert(name).second) continue;
    if (tried.size() > most_sheets || sheets_.size() > most_sheets) return;
    if (const auto path = search.find(search.path_of(name), {sheet.file.path.parent_path()}, {&nowhere}))
      add_sheet(project_.text_of_file(*path));
  }
}

Typing Query::typing_of(const Element* element) const {
  std::vector<const Element*> chain;
  for (; element != nullptr; element = element->parent) chain.insert(chain.begin(), element);
  std::vector<Typing> outer;
  for (const Element* each : chain) {
    const auto holder = std::find_if(outer.rbegin(), outer.rend(), [&](const Typing& typing) {
      return child_rule(typing.rule, each->name) != nullptr;
    });
    outer.push_back(holder == outer.rend()
                        ? Typing{tools().schemas().root(each->name), tools().notes().root(each->name)}
                        : Typing{child_rule(holder->rule, each->name),
                                 tools().notes().child(holder->declaration, each->name)});
  }
  return outer.empty() ? Typing() : outer.back();
}

}  // namespace troupe::editor
