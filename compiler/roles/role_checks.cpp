#include "compiler/roles/role_checks.h"

#include <fmt/core.h>

#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"

namespace troupe::roles {
namespace {

bool is_same_test(const Condition& one, const Condition& other) {
  return one.test == other.test && one.words == other.words && one.number == other.number;
}

bool exclude_each_other(const Condition& one, const Condition& other) {
  if (is_same_test(one, other)) return one.is_negated != other.is_negated;
  if (one.is_negated || other.is_negated) return false;
  if (one.test == Test::trait && other.test == Test::trait)
    return one.words[0] == other.words[0] && one.words[1] == other.words[1];
  const bool are_bounds = (one.test == Test::above && other.test == Test::below) ||
                          (one.test == Test::after && other.test == Test::before);
  return are_bounds && one.words == other.words && one.number >= other.number;
}

/// Whether `conditions` hold whenever all of `given` do, as far as their wording shows.
bool follow_from(const std::vector<Condition>& conditions, const std::vector<Condition>& given) {
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    return std::ranges::any_of(given, [&](const Condition& known) {
      return is_same_test(condition, known) && condition.is_negated == known.is_negated;
    });
  });
}

/// For words that were meant as a built-in condition, and so have been read as a fact.
std::optional<std::string> advice_on(const Words& words) {
  const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
  if (has("says")) return "what is said stands in double quotes";
  if (has("not")) return "for what must not be so, begin the line with 'unless'";
  if (has("near")) return "write: Other is within 2 m";
  return std::nullopt;
}

class RoleChecker {
 public:
  RoleChecker(RoleDraft& draft, Sources& sources, const rule_text::Losses& losses, Lowering& lowering)
      : draft_(draft), book_(draft.book), sources_(sources), losses_(losses), lowering_(lowering) {
    for (const Role& role : book_.roles)
      std::ranges::for_each(role.facts, [&](const Words& fact) { supply(fact); });
    for (const Behaviour& behaviour : book_.behaviours) {
      for (const Effect& effect : behaviour.effects) {
        if (effect.kind == EffectKind::remember) supply(effect.words);
      }
    }
    for (const std::vector<DraftStep>& steps : draft.deeds) {
      for (const DraftStep& each : steps) {
        if (each.step.kind != StepKind::tell) continue;
        Words message = {"Someone", "tells", std::string(oneself)};
        message.insert(message.end(), each.step.words.begin(), each.step.words.end());
        supply(message);
      }
    }
  }

  void check(const Premises& premises) {
    for (const WrittenCondition& written : premises.conditions) {
      if (written.condition.test == Test::fact) check_fact(written);
      for (const WrittenCondition& other : premises.conditions) {
        if (!exclude_each_other(written.condition, other.condition) ||
            (exclude_each_other(other.condition, written.condition) && &written < &other))
          continue;
        lowering_.diagnostics
            .report(Code::never_fires, written.span,
                    "this can never apply: two of its conditions rule each other out")
            .note(other.span, "this is the other");
        return;
      }
    }
  }

  void check_norms() {
    rule_text::Names behaviours("behaviour", losses_, lowering_.diagnostics);
    std::multimap<std::string, Id<Behaviour>> variants;
    for (Id<Behaviour> id; book_.behaviours.contains(id); ++id.index) {
      if (book_.behaviours[id].needs == Reach::thought) continue;
      behaviours.mention({book_.behaviours[id].name, draft_.behaviour_spans[id.index]});
      variants.emplace(book_.behaviours[id].name, id);
    }
    for (std::size_t i = 0; i < book_.norms.size(); ++i) {
      const Norm& norm = book_.norms[i];
      if (!behaviours.use(sources_.norms[i].behaviour) || !norm.forbids || losses_.any ||
          contradicts_a_duty(i))
        continue;
      for (auto [each, end] = variants.equal_range(norm.behaviour); each != end && has_work_left(); ++each) {
        const Behaviour& behaviour = book_.behaviours[each->second];
        if (!binds(norm, behaviour.role) || !follow_from(norm.conditions, behaviour.conditions)) continue;
        const Span& span = draft_.behaviour_spans[each->second.index];
        behaviour.is_norm ? report_conflict(i, behaviour.name, span) : report_forbidden(i, span);
      }
    }
  }

 private:
  /// Thousands of norms on one behaviour would take time as their square.
  bool has_work_left() { return ++comparisons_ < 100'000; }

  void supply(const Words& pattern) {
    if (supplied_.insert(pattern).second && pattern.size() == 4 && pattern[1] == "is" && pattern[2] == "a")
      sources_.type_names.mention({pattern[3]});
  }

  bool is_supplied(const Words& pattern) {
    const auto may_be_same = [](const std::string& one, const std::string& other) {
      return one == other || is_variable(one) || is_variable(other);
    };
    return supplied_.contains(pattern) || !has_work_left() ||
           std::ranges::any_of(
               supplied_, [&](const Words& each) { return std::ranges::equal(each, pattern, may_be_same); });
  }

  void check_deed(const XmlValue& name) {
    const auto is_it = [&](std::string_view known) { return lower_case(known) == name.text; };
    if (std::ranges::none_of(social::category_names, is_it) && std::ranges::none_of(touch_kind_names, is_it))
      lowering_.assets.gesture(name, {name.span.file->path().parent_path()});
  }

  void check_fact(const WrittenCondition& written) {
    const Words& words = written.condition.words;
    const bool is_open = is_variable(words.back());
    if (is_supplied(words)) return;
    if (words.size() == 4 && words[1] == "is" && words[2] == "a") {
      if (!is_open)
        sources_.type_names.use(
            written.words.back(),
            "for a role write \"Other plays host\", and for a trait \"Other's age is child\"");
    } else if (words.size() == 3 && words[1] == "plays") {
      if (!is_open) draft_.roles.use(written.words.back());
    } else if (words.size() == 3 && words[1] == "does") {
      if (!is_open) check_deed(written.words.back());
    } else if (!losses_.any) {
      const std::vector<std::string> known = map_to_vector(supplied_, joined);
      const bool is_message = words.size() > 1 && words[1] == "tells";
      Diagnostic& diagnostic =
          lowering_.diagnostics.report(Code::never_fires, written.span,
                                       fmt::format("this can never be so: no {} line gives it",
                                                   is_message ? "'tell'" : "'knows' or 'remember'"));
      if (std::optional<std::string> advice = advice_on(words)) {
        diagnostic.hint(std::move(*advice));
      } else if (const auto nearest = nearest_name(joined(words), known)) {
        diagnostic.hint(fmt::format("did you mean '{}'?", *nearest));
      }
    }
  }

  bool binds(const Norm& norm, Id<Role> role) {
    const auto [lineage, is_new] = lineages_.try_emplace(role);
    if (is_new) lineage->second = lineage_of(book_, role);
    return std::ranges::count(lineage->second, norm.role, &Ancestor::role) > 0;
  }

  bool contradicts_a_duty(std::size_t ban) {
    const Norm& norm = book_.norms[ban];
    for (std::size_t i = 0; i < book_.norms.size(); ++i) {
      const Norm& duty = book_.norms[i];
      if (duty.forbids || duty.behaviour != norm.behaviour || !has_work_left() || !binds(norm, duty.role) ||
          !follow_from(norm.conditions, duty.conditions))
        continue;
      report_conflict(ban, duty.name, sources_.norms[i].behaviour.span);
      return true;
    }
    return false;
  }

  void report_conflict(std::size_t ban, const std::string& duty, const Span& obliged) {
    const Norm& norm = book_.norms[ban];
    lowering_.diagnostics
        .report(Code::norm_conflict, sources_.norms[ban].behaviour.span,
                fmt::format("the norm '{}' forbids '{}' whenever the norm '{}' obliges it", norm.name,
                            norm.behaviour, duty))
        .note(obliged, "it is obliged here")
        .hint("to make an exception, give the forbidding norm a condition of its own");
  }

  void report_forbidden(std::size_t ban, const Span& behaviour) {
    lowering_.diagnostics
        .report(Code::never_fires, behaviour,
                fmt::format("this can never be done: the norm '{}' forbids it whenever it applies",
                            book_.norms[ban].name))
        .note(sources_.norms[ban].behaviour.span, "it is forbidden here");
  }

  RoleDraft& draft_;
  const RoleBook& book_;
  Sources& sources_;
  const rule_text::Losses& losses_;
  Lowering& lowering_;
  std::set<Words> supplied_;
  std::map<Id<Role>, std::vector<Ancestor>> lineages_;
  std::size_t comparisons_ = 0;
};

}  // namespace

void check_roles(RoleDraft& draft, Sources& sources, const rule_text::Losses& losses, Lowering& lowering) {
  RoleChecker checker(draft, sources, losses, lowering);
  for (const Premises& premises : sources.types) checker.check(premises);
  for (const Premises& premises : sources.behaviours) checker.check(premises);
  for (const Sources::OfNorm& norm : sources.norms) checker.check(norm.premises);
  for (const WrittenCondition& fact : sources.forgotten) checker.check({.conditions = {fact}});
  checker.check_norms();
}

}  // namespace troupe::roles
