#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "runtime/base/time_text.h"
#include "runtime/social/roles/mind.h"
#include "runtime/social/roles/typing.h"

namespace troupe::roles {
namespace {

constexpr Time before_trying_again = std::chrono::seconds(10);
constexpr std::size_t most_losers = 100;

constexpr EnumNames<Reach, 4> what_is_taken = {
    {"a script or a client has the actor", "", "a script has yet to move the actor", ""}};

}  // namespace

std::optional<std::string> Mind::staleness_of(const Behaviour& behaviour, const Match& match,
                                              Time now) const {
  const auto found = done_.find({behaviour.name, match.bindings});
  if (found == done_.end()) return std::nullopt;
  const Done& done = found->second;
  if (done.has_failed)
    return now < done.time + before_trying_again ? std::optional("it failed a moment ago") : std::nullopt;
  const bool is_due =
      behaviour.every ? now >= done.time + *behaviour.every : !std::ranges::includes(done.news, match.news);
  return is_due && !done.is_for_good ? std::nullopt
                                     : std::optional("it was done at " + format_time(done.time));
}

std::optional<std::string> Mind::objection_to(Option& option, const Situation& situation,
                                              Matcher& matcher) const {
  const Behaviour& behaviour = book_.behaviours[option.intention.behaviour];
  for (const Rating& score : behaviour.scores)
    option.score += score.amount * beliefs_.score_of(own_.begin()->second, score.value);
  if (behaviour.is_norm) option.obliged_by = behaviour.name;
  for (const Norm& norm : book_.norms) {
    if (norm.behaviour != behaviour.name || std::ranges::count(lineage_, norm.role, &Ancestor::role) == 0 ||
        matcher.matches(norm.conditions, option.intention.match.bindings).empty())
      continue;
    if (norm.forbids) return fmt::format("the norm '{}' forbids it", norm.name);
    option.obliged_by = norm.name;
  }
  option.intention.is_obliged = !option.obliged_by.empty();
  const double threshold = inherited(book_, lineage_, &Role::threshold).value_or(0);
  if (!option.intention.is_obliged && option.score < threshold)
    return fmt::format("it goes against the actor's values: it scores {:.2f}, and needs {:.2f}", option.score,
                       threshold);
  if (behaviour.needs > situation.free) return std::string(what_is_taken[situation.free]);
  if (situation.is_with_group && !option.intention.is_obliged && behaviour.needs > Reach::acts)
    return "the gathering has the body, and this is no norm";
  return std::nullopt;
}

std::vector<Mind::Option> Mind::options_for(const Situation& situation, Matcher& matcher,
                                            std::vector<Loser>& losers) {
  std::vector<Option> options;
  std::vector<Loser> refusals;
  std::set<Occasion> holding;
  for (const auto& [id, depth] : repertoire_) {
    const Behaviour& behaviour = book_.behaviours[id];
    if (behaviour.needs == Reach::thought) continue;
    const auto loser = [&](const Bindings& bindings, std::string reason) {
      return Loser{title_of(behaviour, bindings), book_.roles[behaviour.role].name, behaviour.line,
                   std::move(reason)};
    };
    std::vector<Match> matches = matcher.matches(behaviour.conditions, own_);
    if (matcher.is_exhausted()) return {{.intention = {id}}};
    if (const Condition* failed = matches.empty() ? matcher.failed() : nullptr)
      losers.push_back(loser({}, fmt::format("'{}' {}", failed->written,
                                             failed->is_negated     ? "holds"
                                             : matcher.has_looked() ? "holds of nobody in sight"
                                                                    : "does not hold")));
    for (Match& match : matches) {
      holding.insert({behaviour.name, match.bindings});
      Option option{{id, std::move(match)}, depth};
      if (std::optional<std::string> stale = staleness_of(behaviour, option.intention.match, situation.now)) {
        losers.push_back(loser(option.intention.match.bindings, std::move(*stale)));
      } else if (std::optional<std::string> objection = objection_to(option, situation, matcher)) {
        refusals.push_back(loser(option.intention.match.bindings, std::move(*objection)));
      } else {
        options.push_back(std::move(option));
      }
    }
  }
  rearm(holding, false);
  refusals.resize(std::min(refusals.size(), most_losers));
  losers.insert(losers.begin(), refusals.begin(), refusals.end());
  losers.resize(std::min(losers.size(), most_losers));
  if (intention_ || !options.empty()) {
    last_told_.clear();
  } else if (!refusals.empty()) {
    tell_of_doing_nothing(situation.now, Happening::refrains, refusals);
  } else {
    tell_of_doing_nothing(situation.now, Happening::waits, losers);
  }
  return options;
}

void Mind::tell_of_doing_nothing(Time now, Happening kind, const std::vector<Loser>& losers) {
  if (losers == std::exchange(last_told_, losers) || losers.empty()) return;
  TraceEntry& entry =
      note(now, kind, "", kind == Happening::waits ? "nothing applies" : "all that applies is ruled out");
  entry.beliefs = beliefs_.listed();
  entry.losers = losers;
}

void Mind::choose(const Situation& situation, Matcher& matcher, Decision& decision) {
  std::vector<Loser> losers;
  std::vector<Option> options = options_for(situation, matcher, losers);
  if (matcher.is_exhausted() && !options.empty()) {
    decision.runaway = {options.back().intention.behaviour};
    decision.is_overwhelmed = true;
    return;
  }
  std::ranges::stable_sort(options, {}, [](const Option& option) {
    return std::tuple(!option.intention.is_obliged, option.depth, -option.score);
  });
  if (options.empty()) return;
  const Option& best = options.front();
  const Behaviour& chosen = book_.behaviours[best.intention.behaviour];
  if (intention_) {
    if (intention_->is_obliged || !best.intention.is_obliged ||
        book_.behaviours[intention_->behaviour].name == chosen.name)
      return;
    give_up(situation.now, Happening::stops, fmt::format("the norm '{}' comes first", best.obliged_by));
    decision.stops = true;
  }
  TraceEntry& entry =
      note(situation.now, Happening::chooses, title_of(chosen, best.intention.match.bindings),
           fmt::format("{}, line {}; {}", book_.roles[chosen.role].name, chosen.line,
                       best.intention.is_obliged ? fmt::format("the norm '{}' obliges it", best.obliged_by)
                                                 : fmt::format("it scores {:.2f}", best.score)));
  entry.beliefs = beliefs_.listed();
  for (const Option& option : std::span(options).subspan(1)) {
    const Behaviour& other = book_.behaviours[option.intention.behaviour];
    entry.losers.push_back({title_of(other, option.intention.match.bindings), book_.roles[other.role].name,
                            other.line,
                            option.intention.is_obliged != best.intention.is_obliged ? "a norm comes first"
                            : option.depth != best.depth ? "a more special role has a behaviour"
                            : option.score != best.score ? fmt::format("it scores only {:.2f}", option.score)
                                                         : "it is as good, but comes later"});
  }
  std::ranges::move(losers, std::back_inserter(entry.losers));
  entry.losers.resize(std::min(entry.losers.size(), most_losers));
  std::erase_if(beliefs_.news, [&](const News& news) {
    const auto taken = taken_news_.lower_bound({news.serial, ""});
    return best.intention.match.news.contains(news.serial) ||
           (taken != taken_news_.end() && taken->first.first == news.serial);
  });
  intention_ = best.intention;
  decision.starts = true;
}

}  // namespace troupe::roles
