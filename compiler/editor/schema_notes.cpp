#include "compiler/editor/schema_notes.h"

#include <fmt/format.h>

#include "compiler/editor/outline.h"
#include "runtime/base/text.h"

namespace troupe::editor {
namespace {

constexpr std::pair<std::string_view, std::string_view> built_in_schemas[] = {
#include "schema_texts.inc"
};

constexpr std::string_view bml_prefix = "bml:";

std::string documentation_text(std::string_view written) {
  std::string text = fmt::to_string(fmt::join(split_words(written), " "));
  for (const auto& [entity, character] : {std::pair("&lt;", "<"), {"&gt;", ">"}, {"&amp;", "&"}}) {
    for (std::size_t at = 0; (at = text.find(entity, at)) != std::string::npos; ++at)
      text.replace(at, std::string_view(entity).size(), character);
  }
  return text;
}

bool is_top_level(const Element& element) {
  return element.parent != nullptr && element.parent->parent == nullptr;
}

}  // namespace

SchemaNotes::SchemaNotes() {
  for (const auto& [name, text] : built_in_schemas)
    read(Outline(text), name.starts_with("bml") ? bml_prefix : "");
}

void SchemaNotes::read(const Outline& schema, std::string_view language) {
  const auto key_in = [&](const Element& element, std::string_view attribute) {
    const std::string_view name = schema.value(element, attribute);
    const bool is_group = element.name == "group" || element.name == "attributeGroup";
    return std::string(language).append(is_group ? "group " : "").append(name.substr(name.find(':') + 1));
  };
  Component* owner = &components_[""];
  std::map<const Element*, std::string*> documentation_of;
  for (const Element& element : schema.elements) {
    const std::string name(schema.value(element, "name"));
    const bool is_member = element.name == "element" || element.name == "attribute";
    if (is_top_level(element)) owner = &components_[is_member ? "" : key_in(element, "name")];
    if (is_member && !name.empty()) {
      Declaration& declared = owner->members[element.name == "attribute" ? '@' + name : name];
      declared.type = key_in(element, "type");
      documentation_of[&element] = &declared.documentation;
    } else if (is_top_level(element) && !name.empty()) {
      documentation_of[&element] = &owner->documentation;
    } else if (!schema.value(element, "ref").empty()) {
      owner->includes.push_back(is_member ? "" : key_in(element, "ref"));
    } else if (element.name == "extension") {
      owner->includes.push_back(key_in(element, "base"));
    } else if (element.name == "documentation" && documentation_of.contains(element.parent->parent)) {
      *documentation_of[element.parent->parent] =
          documentation_text(part_of(schema.text, {element.tag.end, element.content_end}));
    }
  }
}

const SchemaNotes::Component* SchemaNotes::component(const std::string& key) const {
  auto found = components_.find(key);
  // BML also uses the common types.
  if (found == components_.end() && key.starts_with(bml_prefix))
    found = components_.find(key.substr(bml_prefix.size()));
  return found == components_.end() ? nullptr : &found->second;
}

const Declaration* SchemaNotes::member(const std::string& key, const std::string& name) const {
  const Component* holder = component(key);
  if (holder == nullptr) return nullptr;
  if (const auto found = holder->members.find(name); found != holder->members.end()) return &found->second;
  for (const std::string& included : holder->includes) {
    if (const Declaration* found = member(included, name)) return found;
  }
  return nullptr;
}

Declaration SchemaNotes::documented(const Declaration* declared) const {
  if (declared == nullptr) return {};
  Declaration whole = *declared;
  if (const Component* type = component(whole.type); type != nullptr && !type->documentation.empty())
    whole.documentation.append(whole.documentation.empty() ? "" : " ").append(type->documentation);
  return whole;
}

Declaration SchemaNotes::root(std::string_view name) const {
  return documented(member("", std::string(name)));
}

Declaration SchemaNotes::child(const Declaration& parent, std::string_view name) const {
  return documented(member(parent.type, std::string(name)));
}

Declaration SchemaNotes::attribute(const Declaration& element, std::string_view name) const {
  return documented(member(element.type, std::string("@").append(name)));
}

}  // namespace troupe::editor
