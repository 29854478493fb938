#include "runtime/stage/gatherings/agenda.h"

namespace troupe::gatherings {

Agenda::Agenda(const Attendees& attendees, const Mingling& mingling, Log& log)
    : attendees_(attendees), mingling_(mingling), log_(log) {}

void Agenda::put(std::size_t person, Activity activity) {
  std::vector<Activity>& activities = log_.activities[person];
  while (!activities.empty() && activities.back().start >= activity.start) activities.pop_back();
  activities.push_back(std::move(activity));
}

void Agenda::lend(std::size_t person, Time start) { put(person, {start, ActivityKind::lent}); }

void Agenda::give_back(std::size_t person, Time start) {
  put(person, {std::max(start, last(person).start)});
  idle(person, last(person).start);
}

void Agenda::begin(std::size_t person, Time start, ActivityKind kind, People partners,
                   std::optional<social::ActPart> act) {
  if (is_lent(person)) return;
  social::Scores target =
      partners.empty() ? scores_alone(attendees_.member(person)) : social::Scores{0, 0, 0};
  const auto count = static_cast<double>(partners.size());
  // Only the act itself, and the way to it, are coloured by it.
  const bool is_coloured =
      is_in_act(kind) || (kind == ActivityKind::approaching && act && act->role == social::Role::initiator);
  for (const std::size_t partner : partners) {
    const social::Scores each = mingling_.scores(person, partner, is_coloured ? act : std::nullopt);
    target = {target.immediacy + each.immediacy / count, target.relaxation + each.relaxation / count,
              target.responsiveness + each.responsiveness / count};
  }
  put(person, {start, kind, target, std::move(partners), act, attendees_.custody(person).disposition.gaze});
}

void Agenda::idle(std::size_t person, Time start) {
  People companions = mingling_.companions(person);
  const ActivityKind kind = companions.empty() ? ActivityKind::alone : ActivityKind::lingering;
  begin(person, start, kind, std::move(companions));
}

void Agenda::close(Time end) {
  for (std::vector<Activity>& activities : log_.activities) {
    std::erase_if(activities, [&](const Activity& activity) { return activity.start >= end; });
    for (std::size_t i = 0; i < activities.size(); ++i)
      activities[i].end = i + 1 < activities.size() ? activities[i + 1].start : end;
  }
}

}  // namespace troupe::gatherings
