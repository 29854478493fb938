#pragma once

#include "runtime/social/roles/beliefs.h"
#include "runtime/social/roles/switching.h"
#include "runtime/social/roles/trace.h"

namespace troupe::roles {

struct Intention {
  Id<Behaviour> behaviour;
  Match match;
  bool is_obliged = false;
};

/// What one step of thought asks of the body.
struct Decision {
  bool stops = false;
  bool starts = false;  ///< The mind's new intention.
  /// Rules that set each other off without end, or one that has too many ways to hold. The mind is then of no
  /// further use.
  std::vector<Id<Behaviour>> runaway;
  bool is_overwhelmed = false;  ///< By the ways, and not by a loop.
};

/// One actor's roles and beliefs, and its choice of what to do.
class Mind {
 public:
  /// `actor` is its id. The personality has a role.
  Mind(const RoleBook& book, const Personality& personality, const std::string& actor, std::uint64_t seed,
       Trace& trace);

  Id<Role> role() const { return switch_.active(); }
  const std::vector<Ancestor>& lineage() const { return lineage_; }
  Sight sight() const;
  const std::optional<Intention>& intention() const { return intention_; }
  const Beliefs& beliefs() const { return beliefs_; }

  /// Every message carries its sender's role.
  void learn_role(const std::string& who, Id<Role> role) { others_roles_[who] = role; }
  void hear(const std::string& who, std::string_view text);
  void notice(Words fact);
  void forget_news() { beliefs_.news.clear(); }

  Decision think(const Situation& situation);

  /// The intention has been carried out, and so has its effects.
  void finish(Time now);

  /// It has none. One that failed is not tried again for a while.
  void give_up(Time now, Happening how, std::string why);

 private:
  /// A behaviour's name, with whom its variables stand for.
  using Occasion = std::pair<std::string, Bindings>;

  struct Done {
    Time time{};
    std::set<std::uint64_t> news;
    bool is_for_good = false;
    bool has_failed = false;
  };

  struct Option {
    Intention intention;
    int depth = 0;
    double score = 0;
    std::string obliged_by;
  };

  void take_up_role(Time now);
  void perceive(const Situation& situation, Matcher& matcher);
  void infer(const Situation& situation, Matcher& matcher, Decision& decision);
  void choose(const Situation& situation, Matcher& matcher, Decision& decision);
  std::vector<Option> options_for(const Situation& situation, Matcher& matcher, std::vector<Loser>& losers);

  void tell_of_doing_nothing(Time now, Happening kind, const std::vector<Loser>& losers);

  /// Why it may not be done now, if there is a reason.
  std::optional<std::string> objection_to(Option& option, const Situation& situation, Matcher& matcher) const;
  std::optional<std::string> staleness_of(const Behaviour& behaviour, const Match& match, Time now) const;

  /// False where the rule has acted on some of that news at an earlier moment.
  bool take_news(const Behaviour& rule, const Match& match, Time now);

  /// Lets those be done again whose conditions have ceased to hold.
  void rearm(const std::set<Occasion>& holding, bool of_rules);
  bool apply(const Behaviour& behaviour, const Bindings& bindings);
  void add_news(News news);
  std::string title_of(const Behaviour& behaviour, const Bindings& bindings) const;
  TraceEntry& note(Time now, Happening kind, std::string what, std::string why = "");

  const RoleBook& book_;
  std::string actor_;
  Bindings own_;
  Trace& trace_;
  RoleSwitch switch_;
  std::vector<Rating> values_;
  std::vector<Ancestor> lineage_;
  std::vector<std::pair<Id<Behaviour>, int>> repertoire_;  ///< Of the active role, each with its depth.
  std::set<Id<Role>> known_;                               ///< Those whose facts have been learnt.
  Beliefs beliefs_;
  std::map<std::string, Id<Role>> others_roles_;
  std::map<Occasion, Done> done_;
  std::map<std::pair<std::uint64_t, std::string>, Time> taken_news_;  ///< By serial and rule.
  std::optional<Intention> intention_;
  std::vector<Loser> last_told_;  ///< Why it did nothing, as the trace last had it.
  std::uint64_t serials_ = 0;
  Time last_thought_{};
  Time idle_since_{};
};

}  // namespace troupe::roles
