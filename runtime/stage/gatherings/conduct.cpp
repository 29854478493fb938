#include "runtime/stage/gatherings/conduct.h"

#include <fmt/core.h>

#include "runtime/social/groups/theories.h"

namespace troupe::gatherings {
namespace {

using std::chrono::milliseconds;

/// Lengths are metres.
struct Pacing {
  Time last_word = milliseconds(700);
  Time shortest_silence = milliseconds(2000);  ///< After which people part; liking makes it longer.
  Time silence_of_friends = milliseconds(9000);
  Interval first_whim{milliseconds(300), milliseconds(1200)};
  Interval whims{milliseconds(3500), milliseconds(8000)};
  Time shortest_visit = milliseconds(9000);  ///< After which two have had enough of each other; likewise.
  Time visit_of_friends = milliseconds(14000);
  Time staying_apart = milliseconds(12000);
  Time reticence = milliseconds(30000);    ///< At the lowest status.
  Time for_a_remark = milliseconds(2500);  ///< That must be free of loans, as the next must for a walk too.
  Time for_a_visit = milliseconds(8000);
  Time for_an_appointment = milliseconds(10000);
  Time readying = milliseconds(700);       ///< A body is lent so long before it is needed.
  Time first_refusal = milliseconds(600);  ///< That the group has on a body which comes free.
  float together = 1.4F;                   ///< Those who begin this near have already met.
  float parted = 3.2F;
  float across_a_table = 2.5F;
  float earshot = 5;
  std::size_t largest_audience = 5;
  double disposition_step = 0.2;
  double coolness = 0.45;  ///< Of Immediacy. Below it one does not stay with someone, or come when they call.
};
constexpr Pacing pacing;

/// From 0 for strangers to about 1 for close friends.
double fondness_of(const social::Scores& scores) { return std::max(0.0, 3 * (scores.immediacy - 0.5)); }

}  // namespace

bool Conduct::is_free(std::size_t person, Time ahead) const {
  return people_.loans[person].during({now_, now_ + ahead}) == nullptr &&
         std::ranges::count(reserved_, person) == 0;
}

bool Conduct::is_at_leisure(std::size_t person) const {
  const auto is_still = [&](std::size_t each) { return crew_.mingling.still_from(each) <= now_; };
  return is_free(person, pacing.for_a_visit) &&
         !people_.loans[person].keeps_feet({now_, now_ + pacing.for_a_visit}) && is_still(person) &&
         std::ranges::all_of(doings_[person].companions, is_still);
}

// In a busy room two would otherwise stay together for good, since no one else is free when they are.
bool Conduct::has_had_enough(std::size_t a, std::size_t b) const {
  if (people_.size() < 3 || crew_.mingling.is_seated(a) || !is_free(a, pacing.for_a_visit)) return false;
  return now_ > doings_[a].visit_began + pacing.shortest_visit +
                    scaled(pacing.visit_of_friends, fondness_of(crew_.mingling.scores(a, b)));
}

// A circle has one speaker at a time.
bool Conduct::can_talk_on(std::size_t a, std::size_t b) const {
  const auto has_floor = [&](std::size_t other) {
    return (crew_.engagement_of(other) != nullptr && crew_.engagement_of(other) != crew_.engagement_of(b)) ||
           people_.loans[other].has_line({now_, now_ + pacing.for_a_remark});
  };
  return is_free(a, pacing.for_a_remark) && is_free(b, pacing.for_a_remark) &&
         std::ranges::none_of(crew_.mingling.companions(a), has_floor) &&
         (people_.is_meeting() || turns_.was_asked(a) || !has_had_enough(a, b));
}

bool Conduct::keeps_away(std::size_t person, std::size_t from) const {
  People circle = crew_.mingling.companions(from);
  circle.push_back(from);
  return std::ranges::any_of(circle, [&](std::size_t other) {
    return crew_.mingling.scores(person, other).immediacy < pacing.coolness;
  });
}

bool Conduct::can_address(std::size_t from, std::size_t to) const {
  const std::size_t a = *people_.person_playing(from);
  const std::size_t b = *people_.person_playing(to);
  const Mingling& mingling = crew_.mingling;
  if (people_.is_driven(a) || turns_.next_try(a) > now_) return false;
  // The diffident answer when they are asked, and otherwise leave the floor to others for a while.
  if (const std::optional<Time> spoke = doings_[a].spoke_at;
      spoke && !turns_.was_asked(a) &&
      now_ < *spoke + scaled(pacing.reticence, -doings_[a].leaning[1] * pacing.disposition_step))
    return false;
  if (mingling.are_together(a, b)) return can_talk_on(a, b);
  if (doings_[a].has_left == b && now_ < doings_[a].left_at + pacing.staying_apart) return false;
  // One who is seated has the other come over.
  const bool is_out_of_reach =
      mingling.is_seated(a) &&
      (mingling.is_seated(b) ? distance(from, to) > pacing.across_a_table || mingling.is_back_turned(a, b)
                             : people_.is_driven(b));
  return is_at_leisure(a) && is_at_leisure(b) && !is_out_of_reach;
}

std::vector<std::size_t> Conduct::audience(std::size_t from, std::vector<std::size_t> free) const {
  const std::size_t speaker = *people_.person_playing(from);
  std::erase_if(free, [&](std::size_t to) {
    const std::size_t hearer = *people_.person_playing(to);
    if (is_supplying ? crew_.agenda.is_lent(hearer) : !can_address(from, to)) return true;
    return !people_.is_meeting() &&
           (distance(from, to) > pacing.earshot || crew_.mingling.is_back_turned(speaker, hearer) ||
            (!are_together(from, to) && (people_.is_driven(hearer) || keeps_away(hearer, speaker))));
  });
  if (people_.is_meeting()) return free;
  std::ranges::stable_sort(free, {}, [&](std::size_t to) { return distance(from, to); });
  // Of two who cannot bear each other, only the nearer comes.
  std::vector<std::size_t> come;
  for (const std::size_t to : free) {
    const auto puts_off = [&](std::size_t other) {
      return !are_together(from, to) &&
             crew_.mingling.scores(*people_.person_playing(to), *people_.person_playing(other)).immediacy <
                 pacing.coolness;
    };
    if (come.size() < pacing.largest_audience && std::ranges::none_of(come, puts_off)) come.push_back(to);
  }
  return come;
}

bool Conduct::are_together(std::size_t a, std::size_t b) const {
  return crew_.mingling.are_together(*people_.person_playing(a), *people_.person_playing(b));
}

double Conduct::distance(std::size_t a, std::size_t b) const {
  const std::optional<std::size_t> one = people_.person_playing(a);
  const std::optional<std::size_t> other = people_.person_playing(b);
  return one && other ? (crew_.mingling.position(*one) - crew_.mingling.position(*other)).norm() : HUGE_VAL;
}

EnumArray<social::Area, double, social::area_count> Conduct::inclination(std::size_t from,
                                                                         std::size_t to) const {
  const std::optional<std::size_t> person = people_.person_playing(from);
  if (!person) return {};
  const double affiliation = doings_[*person].leaning[0] * pacing.disposition_step;
  const double assurance = std::exp(1.5 * doings_[*person].leaning[1] * pacing.disposition_step);
  // Rates that a file gives are for the liking that it gives, so it is the loss since then that counts.
  const social::Tie* tie = people_.state.ties(from, to);
  const double loss =
      std::max(0.0, (tie != nullptr ? tie->bond.liking : 0) - people_.state.bonds(from, to).liking);
  const double goodwill = std::exp(-4 * loss);
  return {{assurance * goodwill * std::exp(1.5 * affiliation), assurance * goodwill,
           assurance * std::exp(2 * loss - 1.5 * affiliation)}};
}

void Conduct::open(Time now) {
  now_ = now;
  Mingling& mingling = crew_.mingling;
  for (std::size_t person = 0; person < people_.size(); ++person) {
    for (std::size_t other = 0; other < person; ++other) {
      if (!people_.is_present(person) || !people_.is_present(other) ||
          mingling.is_back_turned(person, other) ||
          (mingling.position(person) - mingling.position(other)).norm() > pacing.together)
        continue;
      mingling.unite(person, other);
      crew_.meetings.note_greeted(person, other);
    }
  }
  for (std::size_t person = 0; person < people_.size(); ++person) {
    const bool is_there = people_.editor.is_present(people_.actor_id(person));
    doings_[person].was_on_stage = is_there;
    is_there ? crew_.agenda.idle(person, people_.span.start) : crew_.agenda.lend(person, people_.span.start);
  }
}

void Conduct::follow_presence(std::size_t person) {
  Doings& doings = doings_[person];
  const bool is_on_stage = people_.editor.is_present(people_.actor_id(person));
  crew_.doorway.follow(person, now_);
  if (std::exchange(doings.was_on_stage, is_on_stage) != is_on_stage ||
      (!is_on_stage && people_.is_present(person)))
    crew_.engine.set_present(people_.member_index(person), is_on_stage);
  const bool is_present = people_.is_present(person);
  if (is_present && people_.is_meeting()) {
    for (std::size_t other = 0; other < person; ++other) {
      if (people_.is_present(other)) crew_.mingling.unite(person, other);
    }
  }
  const std::optional<bool> was_present = std::exchange(doings.was_present, is_present);
  if (!was_present || was_present == is_present) return;
  people_.note(person, roles::Happening::moves, is_present ? "into the gathering" : "out of the gathering",
               "");
  if (is_present) return;
  crew_.agenda.idle(person, now_);
  const Time free = crew_.meetings.leave(person, now_);
  if (is_on_stage && crew_.mingling.is_seated(person)) crew_.pastimes.get_up(person, free);
  if (!is_on_stage) return;
  crew_.strolling.go_out(person, free);
  crew_.doorway.see_out(person);
}

void Conduct::follow_loan(std::size_t person) {
  const Loans::Loan* loan = people_.loans[person].during({now_ - director_tick, now_ + pacing.readying});
  const bool is_lent = loan != nullptr || !doings_[person].was_on_stage;
  // A sentence that has begun is finished.
  if (is_lent == crew_.agenda.is_lent(person) || (is_lent && turns_.has_turn(person))) return;
  is_lent ? crew_.agenda.lend(person, now_) : crew_.agenda.give_back(person, now_);
  if (loan != nullptr)
    people_.note(person, roles::Happening::yields, fmt::format("to {}", loan->borrower), "");
  if (!is_lent) people_.note(person, roles::Happening::rejoins, "the group", "");
}

void Conduct::follow_companions(std::size_t person) {
  Doings& doings = doings_[person];
  Mingling& mingling = crew_.mingling;
  People companions = mingling.companions(person);
  const auto is_near = [&](std::size_t other) {
    return (mingling.position(other) - mingling.position(person)).norm() < pacing.parted;
  };
  // Someone else may have walked it away.
  if (!companions.empty() && !people_.is_meeting() && crew_.engagement_of(person) == nullptr &&
      std::ranges::none_of(companions, is_near)) {
    mingling.detach(person);
    companions.clear();
  }
  if (companions == doings.companions) return;
  if (companions.empty())
    std::tie(doings.has_left, doings.left_at) = std::pair(doings.companions.front(), now_);
  doings.visit_began = std::max(now_, mingling.still_from(person));
  doings.companions = std::move(companions);
}

void Conduct::follow_disposition(std::size_t person) {
  const Disposition& disposition = people_.custody(person).disposition;
  const std::array leaning = {static_cast<int>(disposition.affiliation / pacing.disposition_step),
                              static_cast<int>(disposition.status / pacing.disposition_step)};
  if (std::exchange(doings_[person].leaning, leaning) != leaning) crew_.engine.follow_model();
}

void Conduct::follow_goal(std::size_t person) {
  if (!doings_[person].goal || crew_.mingling.still_from(person) > now_) return;
  if (crew_.engagement_of(person) != nullptr) crew_.engine.abandon(people_.member_index(person));
  // It takes its leave as it goes, so that the user is not kept waiting.
  crew_.meetings.leave(person, now_);
  crew_.strolling.go_where_sent(person, *std::exchange(doings_[person].goal, std::nullopt), now_);
}

// The speaker of a written line goes over to the one whom it is for.
void Conduct::keep_appointment(std::size_t person) {
  const std::optional<Loans::Appointment>& appointment = people_.loans[person].appointment();
  const std::optional<std::size_t> other = appointment ? people_.person_of(appointment->with) : std::nullopt;
  if (!other || other == person || people_.is_meeting() ||
      appointment->at > now_ + pacing.for_an_appointment || crew_.mingling.are_together(person, *other))
    return;
  const auto is_ready = [&](std::size_t party) {
    return people_.is_present(party) && crew_.engagement_of(party) == nullptr &&
           !people_.loans[party].keeps_feet({now_, appointment->at - pacing.for_a_remark});
  };
  reserved_.insert(reserved_.end(), {person, *other});
  if (now_ < doings_[person].next_approach || !is_ready(person) || !is_ready(*other)) return;
  doings_[person].next_approach = now_ + std::chrono::seconds(1);
  const std::optional<Time> ready =
      crew_.meetings.bring_together(person, *other, {social::Role::initiator, appointment->category}, now_);
  if (!ready) return;
  crew_.meetings.note_greeted(person, *other);
  for (const std::size_t party : {person, *other})
    crew_.agenda.idle(party, std::max(*ready, crew_.agenda.last(party).start));
  people_.note(person, roles::Happening::moves, "over to " + people_.actor(*other).id,
               "it has a line for them");
}

void Conduct::follow_changes(Time now) {
  now_ = now;
  reserved_.clear();
  for (std::size_t person = 0; person < people_.size(); ++person) {
    follow_presence(person);
    follow_loan(person);
    follow_disposition(person);
    follow_goal(person);
  }
  for (std::size_t person = 0; person < people_.size(); ++person) keep_appointment(person);
}

void Conduct::note_custody(std::size_t person) {
  Custody& custody = people_.custody(person);
  const auto* engagement = crew_.engagement_of(person);
  if (engagement != nullptr || crew_.mingling.still_from(person) > now_ || custody.is_intent)
    doings_[person].used_until = now_ + pacing.first_refusal;
  custody.is_gathered = people_.is_present(person);
  custody.is_with_group = custody.is_gathered && now_ < doings_[person].used_until;
  custody.is_promised = engagement != nullptr && engagement->is_supplied;
  custody.is_heated = engagement != nullptr && area_of(engagement->act.category) == social::Area::negative;
  for (std::size_t other = 0; other < people_.size(); ++other)
    custody.rapport[people_.actor_id(other)] = rating_of(people_.bond(person, other));
}

void Conduct::pass_time_alone(std::size_t person) {
  Doings& doings = doings_[person];
  Dice& dice = people_.dice(person, "whims");
  if (!doings.next_whim)
    doings.next_whim =
        now_ +
        dice.between(crew_.agenda.last(person).start > people_.span.start ? pacing.first_whim : pacing.whims);
  if (now_ < *doings.next_whim) return crew_.mingling.step_back(person, now_);
  const auto sociability =
      static_cast<float>(people_.member(person).person.personality[social::Trait::extraversion] +
                         people_.custody(person).disposition.status / 2);
  const bool may_join = now_ > doings.left_at + pacing.staying_apart / 4 && dice.chance(0.3F + sociability);
  if (!crew_.pastimes.find_something_to_do(person, now_) &&
      (!may_join || !crew_.meetings.join_a_circle(person, now_)))
    crew_.strolling.pass_time(person, now_);
  doings.next_whim = now_ + dice.between(pacing.whims);
}

void Conduct::pass_time(std::size_t person) {
  Doings& doings = doings_[person];
  const Activity& activity = crew_.agenda.last(person);
  if (activity.kind != ActivityKind::alone) doings.next_whim.reset();
  if (turns_.has_turn(person)) doings.spoke_at = now_;
  if (!people_.is_present(person) || activity.kind == ActivityKind::lent) return;
  const bool is_engaged = crew_.engagement_of(person) != nullptr;
  // One drinks while another talks, or when alone.
  if (!turns_.has_turn(person) && !turns_.was_asked(person) &&
      (activity.start > now_ + pacing.last_word ? activity.kind == ActivityKind::lingering
                                                : activity.kind == ActivityKind::alone))
    crew_.pastimes.sip(person, now_);
  if (is_engaged || activity.start > now_) return;
  const People& companions = doings.companions;
  const bool is_idle = activity.kind == ActivityKind::lingering || activity.kind == ActivityKind::alone;
  if (is_idle && activity.partners != companions) return crew_.agenda.idle(person, now_);
  if (people_.is_driven(person)) return;
  if (people_.is_meeting()) {
    if (is_free(person, pacing.for_a_visit) && crew_.mingling.still_from(person) <= now_)
      crew_.pastimes.return_to_seat(person, now_);
    return;
  }
  const auto is_quiet = [&](std::size_t other) { return crew_.engagement_of(other) == nullptr; };
  if (!is_at_leisure(person) || !std::ranges::all_of(companions, is_quiet)) return;
  if (crew_.pastimes.is_restless(person, now_))
    return crew_.pastimes.get_up(person, crew_.meetings.leave(person, now_));
  if (activity.kind == ActivityKind::alone) return pass_time_alone(person);
  if (activity.kind != ActivityKind::lingering || crew_.mingling.is_seated(person)) return;
  const bool is_put_off = activity.target.immediacy < pacing.coolness;
  const bool is_done = is_put_off || std::ranges::all_of(companions, [&](std::size_t other) {
                         return has_had_enough(person, other);
                       });
  const Time patience =
      is_done ? pacing.last_word
              : pacing.shortest_silence + scaled(pacing.silence_of_friends, fondness_of(activity.target));
  if (now_ <= activity.start + patience) return;
  people_.note(person, roles::Happening::moves, "away from " + people_.actor(companions.front()).id,
               is_put_off ? "it does not want their company"
               : is_done  ? "they have talked long enough"
                          : "nobody has anything to say");
  crew_.meetings.leave(person, now_);
}

void Conduct::pass_time() {
  for (std::size_t person = 0; person < people_.size(); ++person) {
    follow_companions(person);
    pass_time(person);
  }
  for (std::size_t person = 0; person < people_.size(); ++person) note_custody(person);
}

}  // namespace troupe::gatherings
