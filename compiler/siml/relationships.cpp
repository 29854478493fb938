#include "compiler/siml/relationships.h"

#include <fmt/core.h>

#include "runtime/base/text.h"

namespace troupe::siml {
namespace {

constexpr std::pair<std::string_view, std::string_view> habit_names = {"InteractionRates", "RateFactors"};
// The thesis spells it both ways.
constexpr std::pair<std::string_view, std::string_view> success_names = {"InteractionsAverageSuccess",
                                                                         "InteractionAverageSuccess"};

constexpr std::string_view no_effect = "this relationship has no effect: ";

void refuse_both(const XmlElement& relationship, Diagnostics& diagnostics) {
  for (const auto& [one, other] : {habit_names, success_names}) {
    if (relationship.child(one) == nullptr || relationship.child(other) == nullptr) continue;
    diagnostics.report(Code::conflicting_values, relationship.child(other)->name_span,
                       fmt::format("a <Relationship> takes <{}> or <{}>, but not both", one, other));
  }
}

/// The thesis's syntax asks for them in every relationship, so zeros pass.
void warn_of_feelings(const XmlElement& with_group, Diagnostics& diagnostics) {
  const auto felt = std::ranges::find_if(with_group.children,
                                         [](const XmlElement& child) { return child.content.number() != 0; });
  if (felt == with_group.children.end()) return;
  diagnostics
      .report(Code::no_partner, felt->name_span,
              fmt::format("<{}> has no effect toward the whole group", felt->name))
      .hint(R"(With="*" is for each of the others)");
}

}  // namespace

Relationships::Relationships(const XmlElement* parent, const Roll& roll, bool warns, Diagnostics& diagnostics)
    : named_(roll.members.size() + 1) {
  if (parent == nullptr) return;
  for (const XmlElement& relationship : parent->children_named("Relationship")) {
    refuse_both(relationship, diagnostics);
    const XmlValue* partner = relationship.value("With");
    if (partner == nullptr && relationship.attribute("With") != nullptr) continue;
    const XmlElement** slot = nullptr;
    if (partner == nullptr || partner->text == "*") {
      slot = &general_;
    } else if (is_whole_group(partner->text)) {
      slot = &named_.back();
      warn_of_feelings(relationship, diagnostics);
    } else if (const auto found = roll.find(partner->text);
               found && roll.members[found->index].membership != parent) {
      slot = &named_[found->index];
    } else if (warns && found) {
      diagnostics.report(Code::no_partner, partner->span,
                         fmt::format("{}'{}' is the agent itself", no_effect, excerpt(partner->text)));
    } else if (warns) {
      roll.report_unknown(Code::no_partner, *partner, no_effect, diagnostics);
    }
    if (slot != nullptr && *slot != nullptr) {
      diagnostics
          .report(Code::duplicate_id, partner != nullptr ? partner->span : relationship.name_span,
                  fmt::format("there is already a relationship with '{}'",
                              excerpt(relationship.text_or("With", "*"))))
          .note((*slot)->name_span, "it is first given here");
    } else if (slot != nullptr) {
      *slot = &relationship;
    }
  }
}

const XmlElement* Relationships::either(std::optional<Id<social::Member>> other, std::string_view name,
                                        std::string_view other_name) const {
  for (const XmlElement* relationship : {with(other), other ? general_ : nullptr}) {
    if (relationship == nullptr) continue;
    for (const XmlElement& child : relationship->children) {
      if (child.name == name || child.name == other_name) return &child;
    }
  }
  return nullptr;
}

const XmlElement* Relationships::part(std::optional<Id<social::Member>> other, std::string_view name) const {
  return either(other, name, name);
}

const XmlElement* Relationships::habit(std::optional<Id<social::Member>> other) const {
  return either(other, habit_names.first, habit_names.second);
}

const XmlElement* Relationships::success(std::optional<Id<social::Member>> other) const {
  return either(other, success_names.first, success_names.second);
}

}  // namespace troupe::siml
