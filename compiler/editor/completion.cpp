#include "compiler/editor/completion.h"

#include <fmt/core.h>

#include "compiler/editor/names.h"
#include "compiler/xml/namespaces.h"

namespace troupe::editor {
namespace {

using Items = std::vector<CompletionItem>;

/// All that follows the `<`, with the attributes that it needs.
std::string element_snippet(const std::string& name, const ElementRule& rule) {
  std::string snippet = name;
  if (name == "bml") snippet += fmt::format(R"( xmlns="{}")", bml_namespace);
  int stops = 0;
  for (const AttributeRule& attribute : rule.attributes) {
    if (attribute.required) snippet += fmt::format(R"( {}="${}")", attribute.name, ++stops);
  }
  if (rule.children.empty() && !rule.value && !rule.prose) return snippet + (stops > 0 ? "/>" : " $1/>");
  return fmt::format("{}>$0</{}>", snippet, name);
}

bool has_child(const Query& query, const Element* parent, std::string_view name) {
  return std::ranges::any_of(query.outline().elements, [&](const Element& other) {
    return other.parent == parent && other.name == name && &other != query.cursor().element;
  });
}

/// Each item replaces `word`, and begins with `opening`.
Items child_items(const Query& query, const Element* parent, TextSpan word, const std::string& opening,
                  bool whole) {
  Items items;
  const auto add = [&](std::string name, const ElementRule& rule, bool required,
                       const Declaration& declared) {
    if (namespace_opened_by(name) == bml_extensions_namespace) name.insert(0, "ext:");
    items.push_back({name, ItemKind::element, required ? "required" : "", declared.documentation, word,
                     opening + name, whole ? opening + element_snippet(name, rule) : ""});
  };
  const SchemaNotes& notes = query.tools().notes();
  if (parent == nullptr) {
    const std::deque<Element>& elements = query.outline().elements;
    const std::string extension = extension_of(query.document().path);
    const bool has_root = !elements.empty() && &elements.front() != query.cursor().element;
    for (const RootKind& root : root_kinds) {
      if (!has_root && (root.extension == extension || extension.empty() || extension == ".xml"))
        add(std::string(root.element), *query.tools().schemas().root(root.element), false,
            notes.root(root.element));
    }
  } else if (const Typing typing = query.typing_of(parent); typing.rule != nullptr) {
    for (const ChildRule& child : typing.rule->children) {
      if (child.repeats || !has_child(query, parent, child.name))
        add(child.name, *child.rule, child.required, notes.child(typing.declaration, child.name));
    }
  }
  return items;
}

CompletionItem closing_item(const Query& query, const Element& open, std::string_view opening) {
  const TextSpan word = query.cursor().span;
  const std::string label = std::string(opening).append(query.text(open.name_span));
  const bool has_bracket = query.text().substr(word.end).starts_with('>');
  return {label, ItemKind::element, "end tag", "", word, has_bracket ? label : label + '>'};
}

Items element_items(const Query& query) {
  const Element& element = *query.cursor().element;
  const bool bare =
      !element.finished && std::ranges::none_of(element.attributes, [](const Attribute& attribute) {
        return attribute.value.has_value();
      });
  Items items = child_items(query, element.parent, element.name_span, "", bare);
  if (element.parent != nullptr && !element.parent->closed && element.name.empty())
    items.push_back(closing_item(query, *element.parent, "/"));
  return items;
}

Items attribute_items(const Query& query) {
  const Cursor& cursor = query.cursor();
  const Typing typing = query.typing_of(cursor.element);
  Items items;
  if (typing.rule == nullptr) return items;
  const bool has_value = cursor.attribute != nullptr && cursor.attribute->value;
  for (const AttributeRule& rule : typing.rule->attributes) {
    const auto is_given = [&](const Attribute& given) {
      return &given != cursor.attribute && query.text(given.name) == rule.name;
    };
    if (std::ranges::any_of(cursor.element->attributes, is_given)) continue;
    items.push_back({rule.name, ItemKind::attribute, rule.required ? "required" : "",
                     query.tools().notes().attribute(typing.declaration, rule.name).documentation,
                     cursor.span, rule.name, has_value ? "" : rule.name + R"(="$1")"});
  }
  return items;
}

ItemKind item_kind_of(const Name& name) {
  if (name.kind == NameKind::keyword) return ItemKind::keyword;
  if (name.kind == NameKind::parameter) return ItemKind::variable;
  if (name.kind == NameKind::file) return ItemKind::file;
  return name.sheet != nullptr ? ItemKind::reference : ItemKind::value;
}

/// A name from a text is written there already; one from a folder may hold any character.
std::string as_written(const Name& name) {
  std::string text;
  for (const char c : name.text) {
    const bool markup = name.sheet == nullptr && std::string_view("&<\"'").find(c) != std::string_view::npos;
    text += markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return text;
}

Items name_items(const Slot& slot, const Query& query) {
  Items items;
  for (const Name& name : names_for(slot, query)) {
    CompletionItem& item = items.emplace_back(CompletionItem{name.text, item_kind_of(name), name.detail,
                                                             name.meaning, slot.word, as_written(name)});
    if (name.kind == NameKind::parameter && !query.text().substr(slot.word.end).starts_with('}'))
      item.text += '}';
    if (name.text == "word(1)") item.snippet = "word(${1:1})";
  }
  return items;
}

}  // namespace

std::vector<CompletionItem> completions_at(const Query& query) {
  using Spot = Cursor::Spot;
  const Cursor& cursor = query.cursor();
  if (cursor.spot == Spot::element_name) return element_items(query);
  if (cursor.spot == Spot::attribute_name) return attribute_items(query);
  if (cursor.spot == Spot::end_name && cursor.element != nullptr)
    return {closing_item(query, *cursor.element, "")};
  if (const std::optional<Slot> slot = slot_at(query)) return name_items(*slot, query);
  if (cursor.spot != Spot::text) return {};
  // Spoken text is left alone until a `<` is typed.
  if (const ElementRule* rule = query.typing_of(cursor.element).rule; rule != nullptr && rule->prose)
    return {};
  return child_items(query, cursor.element, word_around(query.text(), cursor.span, cursor.offset, " \t\r\n"),
                     "<", true);
}

}  // namespace troupe::editor
