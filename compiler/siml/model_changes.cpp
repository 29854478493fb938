#include "compiler/siml/model_changes.h"

#include <fmt/core.h>

#include "compiler/siml/values.h"
#include "compiler/siml/words.h"
#include "compiler/xml/listed_words.h"

namespace troupe::siml {
namespace {

using namespace social;

constexpr std::size_t most_rules = 1000;
constexpr std::size_t most_stages = 20;

void change_parameters(GroupParameters& parameters, const XmlElement& change, Diagnostics& diagnostics) {
  for (const NumberParameter& parameter : number_parameters) {
    const XmlValue* value = change.value(parameter.name);
    if (value != nullptr && check_range(*value, fmt::format("<{}>", parameter.name), parameter.lowest,
                                        parameter.highest, diagnostics))
      parameters.*parameter.field = value->number();
  }
  for (const SwitchParameter& parameter : switch_parameters)
    read_switch(change, parameter.name, parameters.*parameter.field);
}

void change_category(GroupModel& model, const XmlElement& change) {
  const std::optional<Category> category = find_name(category_names, change.text_or("Name"));
  if (!category) return;
  CategoryRule& rule = model.categories[*category];
  for (const CategoryNumber& number : category_numbers) read_number(change, number.name, rule.*number.field);
  read_keyword(change, "Status", status_names, rule.status);
  const XmlElement* weights = change.child("Proactivity");
  if (weights == nullptr) return;
  rule.proactivity = {};
  read_numbers(*weights, trait_names, rule.proactivity.personality);
  read_number(*weights, "Liking", rule.proactivity.liking);
  read_number(*weights, "Familiarity", rule.proactivity.familiarity);
  read_number(*weights, "Trust", rule.proactivity.trust);
}

Reaction reaction_in(const XmlElement& rule, Diagnostics& diagnostics) {
  Reaction reaction{categories_in(rule.value("After"), diagnostics)};
  read_keyword(rule, "When", outcome_names, reaction.outcome);
  read_switch(rule, "Norm", reaction.is_norm);
  for (const XmlElement& party : rule.children) {
    Impulse& impulse = party.name == "Receiver" ? reaction.receiver : reaction.initiator;
    PerCategory<double>& amounts =
        party.text_or("Toward") == "everyone" ? impulse.toward_everyone : impulse.toward_partner;
    double amount = 1;
    read_number(party, "Amount", amount);
    const PerCategory<bool> acts = categories_in(party.value("Acts"), diagnostics);
    for (const Category category : all_categories) amounts[category] += acts[category] ? amount : 0;
  }
  return reaction;
}

void change_reactions(ModelDraft& draft, const XmlElement& change, Diagnostics& diagnostics) {
  if (change.text_or("Clear") == "true") {
    draft.model.reactions.clear();
    draft.rule_names.clear();
  }
  std::map<std::string, Span> given;
  for (const XmlElement& rule : change.children) {
    const XmlValue* name = rule.value("Name");
    if (name == nullptr) continue;
    if (const auto [first, is_new] = given.emplace(name->text, name->span); !is_new) {
      diagnostics
          .report(Code::duplicate_id, name->span,
                  fmt::format("there is already a rule '{}'", excerpt(name->text)))
          .note(first->second, "it is first given here");
    }
    const auto place =
        static_cast<std::size_t>(std::ranges::find(draft.rule_names, name->text) - draft.rule_names.begin());
    if (place == most_rules) {
      diagnostics.report(Code::limit_exceeded, rule.name_span, "the model is past the limit of 1,000 rules");
      return;
    }
    if (place == draft.rule_names.size() && rule.children.empty() && rule.attributes.size() == 1 &&
        nearest_name(name->text, draft.rule_names)) {
      diagnostics
          .report(Code::bad_value, name->span,
                  fmt::format("there is no rule '{}' to turn off", excerpt(name->text)))
          .suggest(name->span, name->text, draft.rule_names);
    }
    if (place == draft.rule_names.size()) {
      draft.rule_names.push_back(name->text);
      draft.model.reactions.emplace_back();
    }
    draft.model.reactions[place] = reaction_in(rule, diagnostics);
  }
}

/// Why a row cannot follow those before it, if it cannot.
std::optional<std::string_view> fault_of_stage(const XmlElement& row, const Stage& stage,
                                               std::span<const Stage> before, bool is_of_relationships) {
  if (!is_of_relationships && (stage.below || row.value("Contact") != nullptr))
    return "only the stages of a relationship take 'Below' and 'Contact'";
  if (stage.below.has_value() == (row.value("From") != nullptr))
    return "a stage needs either 'From' or 'Below'";
  if (before.empty())
    return stage.from != 0 || stage.below ? std::optional("the first stage must be from 0") : std::nullopt;
  if (stage.below)
    return stage.below >= before.back().below.value_or(2)
               ? std::optional("each stage must be below less than the one before")
               : std::nullopt;
  if (before.back().below) return "the stages with 'Below' come last";
  return stage.from <= before.back().from ? std::optional("each stage must be from more than the one before")
                                          : std::nullopt;
}

void change_stages(std::vector<Stage>& stages, const XmlElement* table, Diagnostics& diagnostics) {
  if (table == nullptr || table->faulty || table->children.empty()) return;
  if (table->children.size() > most_stages) {
    diagnostics.report(Code::limit_exceeded, table->children[most_stages].name_span,
                       "the table is past the limit of 20 stages");
    return;
  }
  stages.clear();
  for (const XmlElement& row : table->children) {
    Stage stage{row.text_or("Name")};
    read_number(row, "From", stage.from);
    read_number(row, "Contact", stage.contact);
    if (const XmlValue* below = row.value("Below")) stage.below = below->number();
    if (const auto fault = fault_of_stage(row, stage, stages, table->name == "RelationshipStages")) {
      const XmlValue* bound = row.value(stage.below ? "Below" : "From");
      diagnostics.report(Code::bad_value, bound != nullptr ? bound->span : row.name_span,
                         std::string(*fault));
    }
    if (std::ranges::count(stages, lower_case(stage.name),
                           [](const Stage& each) { return lower_case(each.name); }) > 0)
      diagnostics.report(Code::duplicate_id, row.value("Name")->span,
                         fmt::format("there is already a stage '{}'", excerpt(stage.name)));
    const std::vector<XmlValue> steps = listed_words(row.value("Steps"));
    for (std::size_t i = 0; i < std::min(steps.size(), category_count); ++i)
      stage.feedback[i] = steps[i].number();
    stages.push_back(std::move(stage));
  }
}

}  // namespace

void change_model(ModelDraft& draft, const XmlElement& change, Diagnostics& diagnostics) {
  GroupModel& model = draft.model;
  if (const XmlValue* theories = change.value("Theories")) {
    model.theories.fill(false);
    for (const XmlValue& word : listed_words(theories)) {
      if (const auto place =
              word_among(word, {theory_names.begin(), theory_names.end()}, "theory", diagnostics))
        model.theories[*place] = true;
    }
  }
  if (const XmlElement* parameters = change.child("Parameters"))
    change_parameters(model.parameters, *parameters, diagnostics);
  for (const XmlElement& category : change.children_named("Category")) change_category(model, category);
  if (const XmlElement* reactions = change.child("Reactions"))
    change_reactions(draft, *reactions, diagnostics);
  change_stages(model.relationship_stages, change.child("RelationshipStages"), diagnostics);
  change_stages(model.group_stages, change.child("GroupStages"), diagnostics);
}

}  // namespace troupe::siml
