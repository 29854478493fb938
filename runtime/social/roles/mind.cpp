#include "runtime/social/roles/mind.h"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "runtime/base/text.h"
#include "runtime/social/roles/typing.h"

namespace troupe::roles {
namespace {

struct Thinking {
  Time news_lasts = std::chrono::seconds(5);
  std::size_t most_news = 100;
  std::size_t most_facts = 10'000;  ///< Past which the oldest is forgotten.
  std::size_t most_firings = 1'000;
};

constexpr Thinking thinking;

}  // namespace

Mind::Mind(const RoleBook& book, const Personality& personality, const std::string& actor, std::uint64_t seed,
           Trace& trace)
    : book_(book),
      actor_(actor),
      own_{{std::string(oneself), lower_case(actor)}},
      trace_(trace),
      switch_(book, personality, {seed, actor, "roles"}),
      values_(values_of(book, personality)),
      lineage_(lineage_of(book, role())) {}

Sight Mind::sight() const { return inherited(book_, lineage_, &Role::sight).value_or(Sight()); }

void Mind::add_news(News news) {
  news.serial = ++serials_;
  if (beliefs_.news.size() == thinking.most_news) beliefs_.news.erase(beliefs_.news.begin());
  beliefs_.news.push_back(std::move(news));
}

void Mind::hear(const std::string& who, std::string_view text) {
  add_news({.fact = {who}, .heard = heard_form(text)});
}

void Mind::notice(Words fact) { add_news({.fact = std::move(fact)}); }

TraceEntry& Mind::note(Time now, Happening kind, std::string what, std::string why) {
  return trace_.emplace_back(
      TraceEntry{now, actor_, kind, book_.roles[role()].name, std::move(what), std::move(why)});
}

std::string Mind::title_of(const Behaviour& behaviour, const Bindings& bindings) const {
  std::string cast;
  for (const auto& [variable, who] : bindings) {
    if (!own_.contains(variable)) cast += fmt::format("{}{} = {}", cast.empty() ? "" : ", ", variable, who);
  }
  return cast.empty() ? behaviour.name : fmt::format("{} ({})", behaviour.name, cast);
}

void Mind::take_up_role(Time now) {
  lineage_ = lineage_of(book_, role());
  repertoire_.clear();
  std::map<Id<Role>, int> depths;
  for (const Ancestor& ancestor : lineage_) {
    depths[ancestor.role] = ancestor.depth;
    if (!known_.insert(ancestor.role).second) continue;
    for (const Words& fact : book_.roles[ancestor.role].facts) apply({.effects = {{.words = fact}}}, own_);
  }
  for (Id<Behaviour> id; book_.behaviours.contains(id); ++id.index) {
    if (const auto depth = depths.find(book_.behaviours[id].role); depth != depths.end())
      repertoire_.emplace_back(id, depth->second);
  }
  std::ranges::stable_sort(repertoire_, {}, [](const auto& entry) { return entry.second; });
  note(now, Happening::role, book_.roles[role()].name, switch_.account());
}

void Mind::perceive(const Situation& situation, Matcher& matcher) {
  beliefs_.in_sight.clear();
  beliefs_.perceived.clear();
  beliefs_.by_type = {{own_.begin()->second, values_}};
  for (const std::size_t index : situation.seen) {
    if (situation.things[index].is_person) beliefs_.in_sight.push_back(situation.things[index].name);
    const auto played = others_roles_.find(situation.things[index].name);
    if (played == others_roles_.end()) continue;
    for (const Ancestor& ancestor : lineage_of(book_, played->second))
      beliefs_.perceived.push_back({played->first, "plays", book_.roles[ancestor.role].name});
  }
  give_types(book_, lineage_, own_, situation, matcher, beliefs_);
}

bool Mind::apply(const Behaviour& behaviour, const Bindings& bindings) {
  bool changes = false;
  std::vector<Words>& learnt = beliefs_.learnt;
  for (const Effect& effect : behaviour.effects) {
    Words fact;
    for (const std::string& word : effect.words) fact.push_back(meaning_of(word, bindings).value_or(word));
    if (effect.kind == EffectKind::forget) {
      changes |= std::erase_if(learnt, [&](const Words& known) {
                   Bindings anything;
                   return unify(fact, known, anything);
                 }) > 0;
    } else if (effect.kind == EffectKind::remember && std::ranges::count(learnt, fact) == 0) {
      if (learnt.size() == thinking.most_facts) learnt.erase(learnt.begin());
      learnt.push_back(std::move(fact));
      changes = true;
    } else if (effect.kind == EffectKind::change &&
               inherited(book_, lineage_, &Role::remembers).value_or(true)) {
      const double score = std::clamp(beliefs_.score_of(fact[0], fact[1]) + effect.amount, -1.0, 1.0);
      std::vector<Rating>& scores = beliefs_.by_person[fact[0]];
      std::erase_if(scores, [&](const Rating& rating) { return rating.value == fact[1]; });
      scores.push_back({fact[1], score});
      changes = true;
    }
  }
  return changes;
}

void Mind::rearm(const std::set<Occasion>& holding, bool of_rules) {
  std::set<std::string_view> names;
  for (const auto& [id, depth] : repertoire_) {
    const Behaviour& behaviour = book_.behaviours[id];
    if ((behaviour.needs == Reach::thought) == of_rules && !behaviour.every) names.insert(behaviour.name);
  }
  std::erase_if(done_, [&](const auto& entry) {
    return !entry.second.is_for_good && !entry.second.has_failed && names.contains(entry.first.first) &&
           !holding.contains(entry.first);
  });
}

bool Mind::take_news(const Behaviour& rule, const Match& match, Time now) {
  const std::uint64_t oldest = beliefs_.news.empty() ? serials_ + 1 : beliefs_.news.front().serial;
  taken_news_.erase(taken_news_.begin(), taken_news_.lower_bound({oldest, ""}));
  return std::ranges::all_of(match.news, [&](std::uint64_t serial) {
    return taken_news_.try_emplace({serial, rule.name}, now).first->second == now;
  });
}

// The rules are matched afresh after each one that changes a belief, so none acts on what is no longer so.
void Mind::infer(const Situation& situation, Matcher& matcher, Decision& decision) {
  std::vector<Id<Behaviour>> fired;
  std::vector<std::string> titles;
  for (bool changed = true; changed && fired.size() < thinking.most_firings;) {
    changed = false;
    std::set<Occasion> holding;
    std::vector<Intention> ready;
    for (const auto& [id, depth] : repertoire_) {
      const Behaviour& rule = book_.behaviours[id];
      if (rule.needs != Reach::thought) continue;
      for (Match& match : matcher.matches(rule.conditions, own_)) {
        holding.insert({rule.name, match.bindings});
        ready.push_back({id, std::move(match)});
      }
      if (!matcher.is_exhausted()) continue;
      decision.runaway = {id};
      decision.is_overwhelmed = true;
      return;
    }
    rearm(holding, true);
    for (auto each = ready.begin(); each != ready.end() && !changed; ++each) {
      const Behaviour& rule = book_.behaviours[each->behaviour];
      if (staleness_of(rule, each->match, situation.now) || !take_news(rule, each->match, situation.now))
        continue;
      Done& done = done_[{rule.name, each->match.bindings}];
      done.news.merge(each->match.news);
      done = {situation.now, done.news, rule.is_once};
      changed = apply(rule, each->match.bindings);
      if (changed) fired.push_back(each->behaviour);
      if (changed) titles.push_back(title_of(rule, each->match.bindings));
    }
  }
  if (fired.size() == thinking.most_firings) {
    const std::set<Id<Behaviour>> lately(fired.begin() + std::ssize(fired) / 2, fired.end());
    decision.runaway.assign(lately.begin(), lately.end());
    return;
  }
  for (std::string& title : titles) note(situation.now, Happening::infers, std::move(title));
}

Decision Mind::think(const Situation& situation) {
  const Time now = situation.now;
  const Time passed = now - std::exchange(last_thought_, now);
  const bool is_idle = !intention_ && situation.free > Reach::thought;
  if (!is_idle) idle_since_ = now;
  for (News& news : beliefs_.news) news.age += is_idle ? passed : Time();
  std::erase_if(beliefs_.news, [](const News& news) { return news.age > thinking.news_lasts; });

  Decision decision;
  const auto partner = others_roles_.find(situation.partner);
  if (switch_.step(
          own_.begin()->second, situation,
          partner != others_roles_.end() ? lineage_of(book_, partner->second) : std::vector<Ancestor>())) {
    take_up_role(now);
    decision.stops = intention_.has_value();
    if (intention_) give_up(now, Happening::stops, "the role has changed");
  }
  Matcher matcher(beliefs_, situation, now - idle_since_);
  perceive(situation, matcher);
  infer(situation, matcher, decision);
  if (decision.runaway.empty()) choose(situation, matcher, decision);
  return decision;
}

void Mind::finish(Time now) {
  const Behaviour& behaviour = book_.behaviours[intention_->behaviour];
  const Match& match = intention_->match;
  done_[{behaviour.name, match.bindings}] = {now, match.news, behaviour.is_once};
  apply(behaviour, match.bindings);
  note(now, Happening::finishes, title_of(behaviour, match.bindings));
  intention_.reset();
  idle_since_ = now;
}

void Mind::give_up(Time now, Happening how, std::string why) {
  const Behaviour& behaviour = book_.behaviours[intention_->behaviour];
  if (how == Happening::fails)
    done_[{behaviour.name, intention_->match.bindings}] = {.time = now, .has_failed = true};
  note(now, how, title_of(behaviour, intention_->match.bindings), std::move(why));
  intention_.reset();
  idle_since_ = now;
}

}  // namespace troupe::roles
