#include "compiler/xml/tree_check.h"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "compiler/xml/slips.h"
#include "compiler/xml/unit_slips.h"
#include "compiler/xml/value_check.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// The place of the rule with that name; the number of rules if there is none.
template <class Rule>
std::size_t place_among(const std::vector<Rule>& rules, const std::string& name) {
  return static_cast<std::size_t>(std::ranges::find(rules, name, &Rule::name) - rules.begin());
}

/// Such attributes tell editors where the schema is.
bool is_for_editors(const XmlAttribute& attribute) {
  return attribute.name == "xmlns" || attribute.name.starts_with("xmlns:") ||
         attribute.name.starts_with("xsi:");
}

/// For each rule, whether an attribute or a child has its name as it stands.
template <class Rule, class Node>
std::vector<bool> names_written(const std::vector<Rule>& rules, const std::vector<Node>& nodes) {
  std::vector<bool> written(rules.size() + 1);
  for (const Node& node : nodes) written[place_among(rules, node.name)] = true;
  return written;
}

/// Offers the nearest of the rules' names in place of `name`, which becomes that, or else empty. `taken`
/// marks the names that cannot come again.
template <class Rule>
void mend_name(std::string& name, const Span& span, const std::vector<Rule>& rules, std::vector<bool>& taken,
               Diagnostic& diagnostic) {
  const std::vector<std::string> names = map_to_vector(rules, &Rule::name);
  const std::optional<std::string> nearest = nearest_name(name, names);
  const std::optional<std::string> synonym = name_of_same_meaning(name, names);
  const std::string typed = std::exchange(name, synonym.value_or(nearest.value_or("")));
  if (synonym && synonym != nearest) {
    diagnostic.offer(span, typed, name, false);
  } else {
    diagnostic.suggest(span, typed, names);
  }
  if (name.empty()) return;
  const std::size_t place = place_among(rules, name);
  if (!diagnostic.fixes.empty())
    diagnostic.fixes.back().certain = !taken[place] && is_sure_slip(typed, name, names);
  if (taken[place]) name.clear();
  taken[place] = true;
}

void check_attributes(XmlElement& element, const ElementRule& rule, Diagnostics& diagnostics) {
  std::vector<bool> seen(rule.attributes.size() + 1);
  std::vector<XmlAttribute> kept;
  std::vector<bool> taken;
  for (XmlAttribute& attribute : element.attributes) {
    if (diagnostics.is_full()) break;
    if (is_for_editors(attribute)) continue;
    std::size_t place = place_among(rule.attributes, attribute.name);
    if (place == rule.attributes.size()) {
      // Those that were kept have been moved from.
      if (taken.empty()) taken = names_written(rule.attributes, element.attributes);
      for (std::size_t i = 0; i < seen.size(); ++i) taken[i] = taken[i] || seen[i];
      Diagnostic& diagnostic = diagnostics.report(
          Code::unknown_attribute, attribute.name_span,
          fmt::format("<{}> has no attribute '{}'", element.name, excerpt(attribute.name)));
      for (const ChildRule& child : rule.children) {
        if (child.rule->value && lower_case(child.name) == lower_case(attribute.name))
          diagnostic.hint(
              fmt::format("write it inside, as <{0}>{1}</{0}>", child.name, excerpt(attribute.value.text)));
      }
      mend_name(attribute.name, attribute.name_span, rule.attributes, taken, diagnostic);
      place = place_among(rule.attributes, attribute.name);
      if (place == rule.attributes.size() || seen[place]) continue;
    } else if (seen[place]) {
      diagnostics.report(Code::xml_syntax, attribute.name_span,
                         fmt::format("<{}> has the attribute '{}' twice", element.name, attribute.name));
      continue;
    }
    seen[place] = true;
    check_value(attribute.value, rule.attributes[place].value, attribute.name, diagnostics);
    element.faulty = element.faulty || !attribute.value.valid;
    kept.push_back(std::move(attribute));
  }
  element.attributes = std::move(kept);
  for (std::size_t i = 0; i < rule.attributes.size(); ++i) {
    if (!rule.attributes[i].required || seen[i]) continue;
    diagnostics.report(Code::missing_attribute, element.name_span,
                       fmt::format("<{}> needs the attribute '{}'", element.name, rule.attributes[i].name));
  }
}

/// The name of the element, at or below the rule's children, that takes a child called `wanted`.
std::optional<std::string> holder_below(const ElementRule& rule, const std::string& wanted) {
  for (const ChildRule& child : rule.children) {
    if (place_among(child.rule->children, wanted) < child.rule->children.size()) return child.name;
  }
  for (const ChildRule& child : rule.children) {
    if (std::optional<std::string> holder = holder_below(*child.rule, wanted)) return holder;
  }
  return std::nullopt;
}

/// Reports a child that the rule does not know, and gives it the name that it was most likely meant to have.
void mend_child_name(XmlElement& child, const XmlElement& parent, const ElementRule& rule,
                     std::vector<bool>& taken, Diagnostics& diagnostics) {
  if (taken.empty()) taken = names_written(rule.children, parent.children);
  for (std::size_t i = 0; i < rule.children.size(); ++i) taken[i] = taken[i] && !rule.children[i].repeats;
  Diagnostic& diagnostic =
      diagnostics.report(Code::unknown_element, child.name_span,
                         fmt::format("<{}> cannot hold <{}>", parent.name, excerpt(child.name)));
  if (const std::optional<std::string> holder = holder_below(rule, child.name)) {
    diagnostic.message += fmt::format("; it belongs inside <{}>", *holder);
    child.name.clear();
    return;
  }
  mend_name(child.name, child.name_span, rule.children, taken, diagnostic);
  if (!diagnostic.fixes.empty() && child.end_name_span.file != nullptr)
    diagnostic.also_edit(child.end_name_span);
  if (child.name.empty() || (!diagnostic.fixes.empty() && diagnostic.fixes.back().certain)) return;
  // A doubtful guess that its content does not fit is most likely wrong, and would give more messages.
  const std::vector<ChildRule>& held = rule.children[place_among(rule.children, child.name)].rule->children;
  const auto fits = [&](const XmlElement& inner) { return place_among(held, inner.name) < held.size(); };
  if (!child.children.empty() && std::ranges::none_of(child.children, fits)) child.name.clear();
}

/// Where the element is `unsure`, a child that it lacks is most likely there in some wrong form.
void check_children(XmlElement& element, const ElementRule& rule, bool unsure, Diagnostics& diagnostics) {
  std::vector<const XmlElement*> first(rule.children.size());
  std::vector<bool> taken;
  for (XmlElement& child : element.children) {
    if (diagnostics.is_full()) {
      child.name.clear();
      element.faulty = true;
      continue;
    }
    if (place_among(rule.children, child.name) == rule.children.size() && !element.unclosed)
      mend_child_name(child, element, rule, taken, diagnostics);
    const std::size_t place = place_among(rule.children, child.name);
    unsure = unsure || child.unclosed || place == rule.children.size();
    if (place == rule.children.size() || (first[place] != nullptr && !rule.children[place].repeats)) {
      if (place < rule.children.size() && !element.unclosed) {
        diagnostics
            .report(Code::duplicate_element, child.name_span,
                    fmt::format("<{}> takes only one <{}>", element.name, child.name))
            .note(first[place]->name_span, "the first is here");
      }
      child.name.clear();
      continue;
    }
    if (first[place] == nullptr) first[place] = &child;
    check_tree(child, *rule.children[place].rule, diagnostics);
    element.faulty = element.faulty || child.faulty;
  }
  for (std::size_t i = 0; i < rule.children.size() && !unsure; ++i) {
    if (!rule.children[i].required || first[i] != nullptr) continue;
    diagnostics.report(Code::missing_element, element.name_span,
                       fmt::format("<{}> needs a <{}>", element.name, rule.children[i].name));
  }
  std::erase_if(element.children, [](const XmlElement& child) { return child.name.empty(); });
}

}  // namespace

void check_tree(XmlElement& element, const ElementRule& rule, Diagnostics& diagnostics) {
  const std::size_t errors_before = diagnostics.error_count();
  check_attributes(element, rule, diagnostics);
  if (rule.value) {
    if (!element.children.empty() || (element.unclosed && trim(element.content.text).empty()))
      element.content.valid = false;
    check_value(element.content, *rule.value, fmt::format("<{}>", element.name), diagnostics);
  } else if (!rule.prose) {
    if (!trim(element.content.text).empty() && !element.unclosed) {
      Diagnostic& diagnostic =
          diagnostics.report(Code::unexpected_text, element.content.span,
                             fmt::format("<{}> takes no text, but '{}' stands in it", element.name,
                                         excerpt(trim(element.content.text))));
      if (rule.children.empty())
        diagnostic.hint(fmt::format("it holds nothing, and is written <{} .../>", element.name));
      if (place_among(rule.children, "Text") < rule.children.size())
        diagnostic.hint("put the words in <Text>");
    }
    element.content.text.clear();
  }
  check_children(element, rule, element.unclosed || diagnostics.error_count() > errors_before, diagnostics);
  warn_of_unit_slips(element, diagnostics);
  element.faulty = element.faulty || element.unclosed || !element.content.valid ||
                   diagnostics.error_count() > errors_before;
}

}  // namespace troupe
