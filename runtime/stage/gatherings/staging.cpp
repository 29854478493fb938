#include "runtime/stage/gatherings/staging.h"

#include <utility>

#include "runtime/social/groups/engine.h"
#include "runtime/social/groups/sociogram.h"
#include "runtime/social/groups/theories.h"
#include "runtime/stage/gatherings/meeting.h"
#include "runtime/stage/gatherings/strolling.h"

namespace troupe::gatherings {
namespace {

using std::chrono::milliseconds;

/// Lengths are metres.
struct Pacing {
  Time tick = milliseconds(100);
  Time last_word = milliseconds(300);
  Time shortest_silence = milliseconds(2000);  ///< After which people part; liking makes it longer.
  Time silence_of_friends = milliseconds(9000);
  Interval first_whim{milliseconds(300), milliseconds(1200)};
  Interval whims{milliseconds(3500), milliseconds(8000)};
  Time shortest_visit =
      milliseconds(9000);  ///< After which two have had enough of each other; liking makes it longer.
  Time visit_of_friends = milliseconds(14000);
  Time staying_apart = milliseconds(12000);
  Time after_failure = milliseconds(3000);
  float together = 1.4F;  ///< Those who begin this near have already met.
  float across_a_table = 2.5F;
  float earshot = 5;
  std::size_t largest_audience = 5;
  std::int64_t most_standings = 200;
};

constexpr Pacing pacing;

/// From 0 for strangers to about 1 for close friends.
double fondness_of(const social::Scores& scores) { return std::max(0.0, 3 * (scores.immediacy - 0.5)); }

/// In the engine's time, and without the members whom no one plays.
social::Group group_as_cast(const Attendees& attendees) {
  social::Group group = attendees.group;
  const auto is_cast = [&](Id<social::Member> member) {
    return std::ranges::count(attendees.gathering.cast, member, &CastMember::member) > 0;
  };
  std::erase_if(group.events, [&](const social::Event& event) { return !is_cast(event.member); });
  for (social::Event& event : group.events) event.at = scaled(event.at, attendees.gathering.tempo);
  for (Id<social::Member> member; member.index < group.members.size(); ++member.index) {
    if (!is_cast(member))
      group.events.insert(group.events.begin(), {social::EventKind::leave, Time(), member});
  }
  return group;
}

social::GroupModel model_as_paced(const Attendees& attendees) {
  social::GroupModel model = attendees.program.society->model;
  model.parameters.step = to_seconds(pacing.tick) * attendees.gathering.tempo;
  return model;
}

class Stager final : public social::Bodies {
 public:
  Stager(const Attendees& attendees, FloorPlan& floor, Talk& talk)
      : attendees_(attendees),
        group_(group_as_cast(attendees)),
        model_(model_as_paced(attendees)),
        engine_(group_, model_, attendees.gathering.mode, attendees.program.seed),
        mingling_(attendees, floor, engine_.state(), log_),
        agenda_(attendees, mingling_, log_),
        meetings_(attendees, mingling_, agenda_, talk,
                  [this](std::size_t person) { return engagement_of(person) != nullptr; }),
        strolling_(attendees, floor, mingling_),
        sociogram_(group_.members.size()),
        person_of_(group_.members.size()),
        now_(attendees.span.start) {
    for (std::size_t person = 0; person < attendees.size(); ++person) {
      person_of_[attendees.member_index(person)] = person;
      people_.push_back({attendees.dice(person, "whims"), is_present(person)});
    }
    engine_.embody(*this);
  }

  Log run() && {
    open();
    const Time between_standings =
        std::max<Time>(std::chrono::seconds(2), (attendees_.span.end - now_) / pacing.most_standings);
    for (; now_ < attendees_.span.end; now_ += pacing.tick) {
      if (log_.standings.empty() || now_ >= log_.standings.back().time + between_standings) note_standing();
      for (std::size_t person = 0; person < people_.size(); ++person) {
        if (people_[person].turn && people_[person].turn->end <= now_) conclude(person);
      }
      follow_user();
      engine_.step();
      while (engine_.take_act()) {
      }
      for (std::size_t person = 0; person < people_.size(); ++person) follow_interruption(person);
      for (std::size_t person = 0; person < people_.size(); ++person) follow_engine(person);
      for (std::size_t person = 0; person < people_.size(); ++person) pass_time(person);
    }
    agenda_.close();
    return std::move(log_);
  }

  bool can_address(std::size_t from, std::size_t to) const override {
    const std::size_t a = person_of_[from];
    const std::size_t b = person_of_[to];
    if (mingling_.are_together(a, b)) {
      // A circle has one speaker at a time.
      const auto is_busy = [&](std::size_t other) {
        return engagement_of(other) != nullptr && engagement_of(other) != engagement_of(b);
      };
      return attendees_.free_from[a] <= now_ && attendees_.free_from[b] <= now_ &&
             std::ranges::none_of(mingling_.companions(a), is_busy) &&
             (people_[a].was_asked || !has_had_enough(a, b));
    }
    if (people_[a].has_left == b && now_ < people_[a].left_at + pacing.staying_apart) return false;
    const bool is_out_of_reach =
        mingling_.is_seated(a) && mingling_.is_seated(b) &&
        (distance(from, to) > pacing.across_a_table || mingling_.is_back_turned(a, b));
    return is_at_leisure(a) && is_at_leisure(b) && !is_out_of_reach && people_[a].next_try <= now_;
  }

  std::vector<std::size_t> audience(std::size_t from, std::vector<std::size_t> free) const override {
    std::erase_if(free, [&](std::size_t to) {
      return !can_address(from, to) || distance(from, to) > pacing.earshot ||
             (attendees_.is_user(person_of_[to]) && !are_together(from, to)) ||
             mingling_.is_back_turned(person_of_[from], person_of_[to]);
    });
    std::ranges::stable_sort(free, {}, [&](std::size_t to) { return distance(from, to); });
    free.resize(std::min(free.size(), pacing.largest_audience));
    return free;
  }

  bool are_together(std::size_t a, std::size_t b) const override {
    return mingling_.are_together(person_of_[a], person_of_[b]);
  }

  double distance(std::size_t a, std::size_t b) const override {
    return (mingling_.position(person_of_[a]) - mingling_.position(person_of_[b])).norm();
  }

 private:
  /// An act of this person's that is being acted out.
  struct Turn {
    std::int64_t serial;
    Time end;
    People hearers;
  };

  struct Doings {
    Dice dice;
    bool was_present;
    std::optional<Turn> turn;
    Time next_try{};
    People companions;
    Time visit_began{};  ///< When those last changed.
    bool was_asked = false;
    std::optional<std::size_t> has_left;  ///< Its last companion.
    Time left_at{};
    std::optional<Time> next_whim;  ///< Absent while it is with others.
  };

  const social::GroupEngine::Engagement* engagement_of(std::size_t person) const {
    return engine_.engagement_of(attendees_.member_index(person));
  }
  bool is_present(std::size_t person) const {
    return engine_.state().is_present(attendees_.member_index(person));
  }

  /// A walk runs its course, and the latest goal that was given during it comes next.
  void follow_user() {
    const std::optional<PlayedMember>& user = attendees_.gathering.user;
    if (!user || mingling_.still_from(user->person) > now_) return;
    std::optional<Vector2> goal;
    for (; next_outing_ < user->outings.size() && user->outings[next_outing_].at <= now_; ++next_outing_)
      goal = user->outings[next_outing_].goal;
    if (!goal) return;
    if (engagement_of(user->person) != nullptr) engine_.abandon(attendees_.member_index(user->person));
    for (std::size_t person = 0; person < people_.size(); ++person) follow_interruption(person);
    strolling_.go_where_sent(user->person, *goal, meetings_.leave(user->person, now_));
  }

  bool is_at_leisure(std::size_t person) const {
    const auto is_still = [&](std::size_t each) { return mingling_.still_from(each) <= now_; };
    return attendees_.free_from[person] <= now_ && is_still(person) &&
           std::ranges::all_of(people_[person].companions, is_still);
  }

  /// In a busy room two would otherwise stay together for good, since no one else is free when they are.
  bool has_had_enough(std::size_t a, std::size_t b) const {
    if (people_.size() < 3 || mingling_.is_seated(a)) return false;
    return now_ > people_[a].visit_began + pacing.shortest_visit +
                      scaled(pacing.visit_of_friends, fondness_of(mingling_.scores(a, b)));
  }

  void follow_companions(std::size_t person) {
    Doings& doings = people_[person];
    People companions = mingling_.companions(person);
    if (companions == doings.companions) return;
    if (companions.empty())
      std::tie(doings.has_left, doings.left_at) = std::pair(doings.companions.front(), now_);
    doings.visit_began = std::max(now_, mingling_.still_from(person));
    doings.companions = std::move(companions);
  }

  void open() {
    for (std::size_t person = 0; person < people_.size(); ++person) {
      for (std::size_t other = 0; other < person; ++other) {
        if (!is_present(person) || !is_present(other) || mingling_.is_back_turned(person, other) ||
            (mingling_.position(person) - mingling_.position(other)).norm() > pacing.together)
          continue;
        mingling_.unite(person, other);
        meetings_.note_greeted(person, other);
      }
    }
    for (std::size_t person = 0; person < people_.size(); ++person) agenda_.idle(person, now_);
  }

  void release(std::size_t initiator, const Turn& turn) {
    agenda_.idle(initiator, now_);
    for (const std::size_t hearer : turn.hearers) agenda_.idle(hearer, now_);
  }

  void conclude(std::size_t person) {
    engine_.conclude(attendees_.member_index(person));
    release(person, *std::exchange(people_[person].turn, std::nullopt));
  }

  void follow_interruption(std::size_t person) {
    std::optional<Turn>& turn = people_[person].turn;
    const auto* engagement = engagement_of(person);
    if (turn && (engagement == nullptr || engagement->serial != turn->serial))
      release(person, *std::exchange(turn, std::nullopt));
  }

  void follow_engine(std::size_t person) {
    Doings& doings = people_[person];
    if (std::exchange(doings.was_present, is_present(person)) && !is_present(person)) {
      agenda_.idle(person, now_);
      strolling_.go_out(person, meetings_.leave(person, now_));
    }
    const auto* engagement = engagement_of(person);
    if (doings.turn || engagement == nullptr ||
        engagement->act.initiator.index != attendees_.member_index(person))
      return;
    People hearers;
    for (const std::size_t member : engagement->hearers) hearers.push_back(person_of_[member]);
    const social::ActPart act{social::Role::initiator, engagement->act.category, engagement->act.success};
    if (const std::optional<Time> end =
            hearers.empty() ? std::nullopt : meetings_.stage(person, hearers, act, now_)) {
      doings.was_asked = false;
      for (const std::size_t hearer : hearers) people_[hearer].was_asked = is_question(act.category);
      doings.turn = {engagement->serial, *end, std::move(hearers)};
      return;
    }
    engine_.abandon(attendees_.member_index(person));
    doings.next_try = now_ + pacing.after_failure;
    ++log_.abandoned;
  }

  void pass_time(std::size_t person) {
    Doings& doings = people_[person];
    follow_companions(person);
    const Activity& activity = agenda_.last(person);
    if (activity.kind != ActivityKind::alone) doings.next_whim.reset();
    if (!is_present(person) || engagement_of(person) != nullptr || activity.start > now_ ||
        !is_at_leisure(person))
      return;
    const People& companions = doings.companions;
    if (activity.kind == ActivityKind::lingering && activity.partners != companions)
      return agenda_.idle(person, now_);
    if (attendees_.is_user(person)) return;
    if (activity.kind == ActivityKind::lingering) {
      const bool is_done =
          std::ranges::all_of(companions, [&](std::size_t other) { return has_had_enough(person, other); });
      const Time patience =
          is_done ? pacing.last_word
                  : pacing.shortest_silence + scaled(pacing.silence_of_friends, fondness_of(activity.target));
      const auto is_quiet = [&](std::size_t other) { return engagement_of(other) == nullptr; };
      if (now_ > activity.start + patience && !mingling_.is_seated(person) &&
          std::ranges::all_of(companions, is_quiet))
        meetings_.leave(person, now_);
      return;
    }
    if (activity.kind != ActivityKind::alone) return;
    if (!doings.next_whim)
      doings.next_whim = now_ + doings.dice.between(activity.start > attendees_.span.start ? pacing.first_whim
                                                                                           : pacing.whims);
    if (now_ < *doings.next_whim) return mingling_.step_back(person, now_);
    const auto sociability =
        static_cast<float>(attendees_.member(person).person.personality[social::Trait::extraversion]);
    const bool may_join =
        now_ > doings.left_at + pacing.staying_apart / 4 && doings.dice.chance(0.3F + sociability);
    if (!may_join || !meetings_.join_a_circle(person, now_)) strolling_.pass_time(person, now_);
    doings.next_whim = now_ + doings.dice.between(pacing.whims);
  }

  void note_standing() {
    const social::GroupState& state = engine_.state();
    for (int round = log_.standings.empty() ? 5 : 1; round > 0; --round) sociogram_.settle(state);
    social::Standing standing{now_};
    for (const std::size_t from : state.present) {
      standing.actors.push_back(static_cast<std::uint32_t>(attendees_.actor_index(person_of_[from])));
      standing.places.push_back(sociogram_.places()[from]);
      if (const std::optional<PlayedMember>& user = attendees_.gathering.user) {
        const std::size_t own = attendees_.member_index(user->person);
        standing.with_user.push_back({state.bonds(own, from), state.bonds(from, own)});
      }
      for (const std::size_t to : state.present) {
        const social::Bond& bond = state.bonds(from, to);
        standing.ratings.push_back(rating_of(bond) < 0 ? rating_of(bond) : bond.liking);
      }
    }
    log_.standings.push_back(std::move(standing));
  }

  const Attendees& attendees_;
  Log log_;
  social::Group group_;
  social::GroupModel model_;
  social::GroupEngine engine_;
  Mingling mingling_;
  Agenda agenda_;
  Meetings meetings_;
  Strolling strolling_;
  social::Sociogram sociogram_;
  std::vector<std::size_t> person_of_;  ///< By member, for those who are cast.
  std::vector<Doings> people_;
  std::size_t next_outing_ = 0;
  Time now_;
};

}  // namespace

Log stage_encounters(const Attendees& attendees, FloorPlan& floor, Talk& talk) {
  return Stager(attendees, floor, talk).run();
}

}  // namespace troupe::gatherings
