#include <fmt/core.h>

#include "compiler/roles/role_checks.h"
#include "compiler/roles/steps.h"
#include "compiler/rule_text/amounts.h"

namespace troupe::roles {
namespace {

using rule_text::Node;

constexpr std::size_t most_roles = 1'000;

class RoleLowering {
 public:
  RoleLowering(const Outline& outline, const rule_text::Losses& losses, Lowering& lowering)
      : draft{.roles = {"role", losses, lowering.diagnostics, Code::unknown_role},
              .values = {"value", losses, lowering.diagnostics}},
        sources{.type_names = {"type", losses, lowering.diagnostics}},
        lowering_(lowering),
        diagnostics_(lowering.diagnostics),
        steps_(outline.sequences, losses, lowering) {
    std::vector<const RoleOutline*> declared;
    for (const RoleOutline& role : outline.roles) {
      if (declared.size() == most_roles) {
        diagnostics_.report(Code::limit_exceeded, role.heading->span,
                            "this is past the limit of 1,000 roles");
        break;
      }
      if (!draft.roles.declare(role.name())) continue;
      declared.push_back(&role);
      draft.book.roles.add({role.name().text});
      declare_values(role);
    }
    draft.things.resize(declared.size());
    link_parents(declared);
    for (role_ = {}; role_.index < declared.size(); ++role_.index) {
      for (const Node* line : declared[role_.index]->lines) read_role_line(*line);
      for (const Block& block : declared[role_.index]->blocks) read_block(block);
    }
  }

  RoleDraft draft;
  Sources sources;

 private:
  Role& role() { return draft.book.roles[role_]; }

  void declare_values(const RoleOutline& outline) {
    const auto declare_in = [&](const Block& block) {
      for (const Node* line : block.lines) {
        for (const Node* rating : line->all("rating")) draft.values.mention(rating->part("name")->name());
      }
    };
    declare_in(outline);
    for (const Block& block : outline.blocks) {
      if (block.heading->kind == "type") declare_in(block);
    }
  }

  void link_parents(const std::vector<const RoleOutline*>& declared) {
    std::vector<std::vector<rule_text::Link>> links(declared.size());
    for (std::size_t i = 0; i < declared.size(); ++i) {
      for (const Node* parent : declared[i]->heading->all("parent")) {
        const XmlValue name = parent->part("name")->name();
        if (const auto found = draft.roles.use(name)) links[i].push_back({*found, name.span});
      }
    }
    for (const std::uint32_t each : dependency_order(links, draft.roles.all(), "is a", diagnostics_)) {
      for (const rule_text::Link& link : links[each]) draft.book.roles[{each}].parents.push_back({link.to});
    }
  }

  void add_ratings(const Node& line, double lowest, std::vector<Rating>& ratings) {
    for (const Node* rating : line.all("rating")) {
      const XmlValue name = rating->part("name")->name();
      const Node* number = rating->part("number");
      draft.values.use(name);
      if (rating_for(ratings, name.text))
        diagnostics_.report(Code::conflicting_values, name.span,
                            fmt::format("'{}' is given twice here", name.text));
      ratings.push_back(
          {name.text, number != nullptr ? rule_text::number_in(*number, lowest, 1, diagnostics_) : 1});
    }
  }

  void read_boost(const Node& line) {
    const Node* strength = line.kind == "by_chance" ? &line : line.part("strength");
    Boost boost{.amount = line.kind == "association" ? 2.0 : 1.0};
    if (strength != nullptr)
      boost.amount = rule_text::number_in(*strength->part("number"), 0, 100, diagnostics_);
    if (line.kind == "at_place") {
      boost.source = Source::place;
      boost.place = draft.things[role_.index].emplace_back(line.part("name")->name()).text;
      if (const Node* amount = line.part("amount"))
        boost.metres = rule_text::metres_in(*amount, diagnostics_);
    } else if (line.kind == "at_time") {
      boost.source = Source::time;
      boost.from = rule_text::time_of_day_in(line.all("number")[0]->text(), diagnostics_);
      boost.to = rule_text::time_of_day_in(line.all("number")[1]->text(), diagnostics_);
    } else if (line.kind == "association") {
      const std::optional<std::uint32_t> other = draft.roles.use(line.part("name")->name());
      if (!other) return;
      boost.source = Source::partner;
      associate({*other}, role_, boost);
      return associate(role_, {*other}, boost);
    }
    role().boosts.push_back(boost);
  }

  void associate(Id<Role> one, Id<Role> other, Boost boost) {
    std::vector<Boost>& boosts = draft.book.roles[one].boosts;
    boost.partner = other;
    if (std::ranges::count(boosts, boost.partner, &Boost::partner) == 0) boosts.push_back(std::move(boost));
  }

  void read_role_line(const Node& line) {
    if (line.kind == "values") {
      add_ratings(line, 0, role().values);
    } else if (line.kind == "sight") {
      const std::vector<const Node*> amounts = line.all("amount");
      role().sight = Sight{rule_text::metres_in(*amounts[0], diagnostics_)};
      if (amounts.size() > 1)
        role().sight->angle = rule_text::number_in(*amounts[1], 0, 360, diagnostics_, {"degrees"});
    } else if (line.kind == "threshold") {
      role().threshold = rule_text::number_in(*line.part("number"), -100, 100, diagnostics_);
    } else if (line.kind == "memory") {
      role().remembers = line.has("remembers");
    } else if (line.kind == "knowing") {
      std::vector<XmlValue> words = words_of(*line.part("fact"));
      role().facts.push_back(texts_of(words));
      std::erase_if(words, [](const XmlValue& word) { return !is_variable(word.text); });
      check_bindings({}, words, diagnostics_);
    } else {
      read_boost(line);
    }
  }

  Effect effect_of(const Node& line, Mentions& mentions) {
    if (line.kind == "rerating") {
      const XmlValue value = line.part("name")->name();
      draft.values.use(value);
      return {EffectKind::change,
              {mention(line.part("owner")->parts.front(), mentions), value.text},
              rule_text::number_in(*line.part("number"), 0, 2, diagnostics_) * (line.has("lower") ? -1 : 1)};
    }
    const std::vector<XmlValue> words = words_of(*line.part("fact"));
    if (line.has("forget")) {
      sources.forgotten.push_back({{.words = texts_of(words)}, line.part("fact")->span, words});
      return {EffectKind::forget, texts_of(words)};
    }
    std::ranges::copy_if(words, std::back_inserter(mentions.variables), is_variable, &XmlValue::text);
    return {EffectKind::remember, texts_of(words)};
  }

  void read_type(const Block& block, Premises premises) {
    Type type{.name = block.name().text, .conditions = premises.lowered()};
    sources.type_names.mention(block.name());
    for (const Node* line : block.lines) {
      add_ratings(*line, -1, type.scores);
      for (const Node* member : line->all("name"))
        type.members.push_back(draft.things[role_.index].emplace_back(member->name()).text);
    }
    const bool is_about_someone =
        std::ranges::count(premises.bound, the_typed, &XmlValue::text) > 0 ||
        std::ranges::count(premises.loose, the_typed, &XmlValue::text) > 0 ||
        std::ranges::count(premises.mentions.variables, the_typed, &XmlValue::text) > 0;
    if (block.is_whole && type.members.empty() && !is_about_someone) {
      diagnostics_.report(Code::never_fires, block.name().span, "nothing says who is of this type")
          .hint("add a line such as 'includes ana, ben', or 'when Someone's age is elder'");
    }
    premises.bound.push_back({std::string(the_typed)});
    if (block.is_whole) check_bindings(premises, {}, diagnostics_);
    role().types.push_back(std::move(type));
    sources.types.push_back(std::move(premises));
  }

  void read_behaviour(const Block& block, Premises premises) {
    const Node& heading = *block.heading;
    const XmlValue name = block.name();
    Behaviour behaviour{name.text, role_, name.span.file->line_at(name.span.begin), premises.lowered()};
    behaviour.is_norm = heading.kind == "norm";
    if (const Node* repetition = heading.part("repetition")) {
      behaviour.is_once = repetition->has("once");
      if (!behaviour.is_once)
        behaviour.every = std::max(rule_text::time_in(*repetition->part("amount"), diagnostics_), Time(1));
    }
    Mentions mentions;
    for (const Node* line : block.lines) {
      add_ratings(*line, -1, behaviour.scores);
      if (line->kind == "learning" || line->kind == "rerating")
        behaviour.effects.push_back(effect_of(*line, mentions));
      if (line->kind == "action") behaviour.needs = Reach::acts;
    }
    for (const DraftStep& each : draft.deeds.emplace_back(steps_.steps_of(block))) {
      behaviour.needs = std::max(behaviour.needs, each.script ? Reach::body : reach_of(each.step));
      std::ranges::copy(each.mentions.variables, std::back_inserter(mentions.variables));
      std::ranges::copy(each.mentions.things, std::back_inserter(mentions.things));
    }
    if (block.is_whole) check_bindings(premises, mentions.variables, diagnostics_);
    if (block.is_whole && behaviour.needs == Reach::thought && behaviour.effects.empty()) {
      diagnostics_.report(Code::rule_syntax, name.span, fmt::format("'{}' does nothing", name.text))
          .hint(behaviour.is_norm ? "add 'must BEHAVIOUR', 'never BEHAVIOUR' or an action"
                                  : "add an action, or a 'then' line");
    }
    std::ranges::move(mentions.things, std::back_inserter(draft.things[role_.index]));
    draft.book.behaviours.add(std::move(behaviour));
    draft.behaviour_spans.push_back(name.span);
    sources.behaviours.push_back(std::move(premises));
  }

  void read_block(const Block& block) {
    Premises premises = premises_of(block, draft.values, lowering_);
    std::ranges::copy(premises.mentions.things, std::back_inserter(draft.things[role_.index]));
    std::ranges::copy(premises.bound, std::back_inserter(draft.variables));
    if (block.heading->kind == "type") return read_type(block, std::move(premises));
    const auto is_duty = [](const Node* line) { return line->kind == "duty"; };
    const auto is_own_deed = [&](const Node* line) {
      return !is_duty(line) && line->part("condition") == nullptr;
    };
    for (const Node* line : block.lines | std::views::filter(is_duty)) {
      const XmlValue behaviour = line->part("name")->name();
      draft.book.norms.push_back(
          {block.name().text, role_, premises.lowered(), behaviour.text, line->has("never")});
      sources.norms.push_back({premises, behaviour});
    }
    if (std::ranges::none_of(block.lines, is_duty) || std::ranges::any_of(block.lines, is_own_deed))
      read_behaviour(block, std::move(premises));
  }

  Lowering& lowering_;
  Diagnostics& diagnostics_;
  StepReader steps_;
  Id<Role> role_;
};

}  // namespace

RoleDraft lower_roles(const rule_text::RuleFiles& files, Lowering& lowering) {
  const std::size_t errors = lowering.diagnostics.error_count();
  const Outline outline = outline_of(files, lowering.diagnostics);
  rule_text::Losses losses = files.losses();
  losses.any |= lowering.diagnostics.error_count() > errors;
  RoleLowering lowered(outline, losses, lowering);
  losses.any |= lowering.diagnostics.error_count() > errors;
  check_roles(lowered.draft, lowered.sources, losses, lowering);
  return std::move(lowered.draft);
}

}  // namespace troupe::roles
