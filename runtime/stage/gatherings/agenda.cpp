#include "runtime/stage/gatherings/agenda.h"

namespace troupe::gatherings {

Agenda::Agenda(const Attendees& attendees, const Mingling& mingling, Log& log)
    : attendees_(attendees), mingling_(mingling), log_(log) {
  log.activities.resize(attendees.size());
}

Activity& Agenda::begin(std::size_t person, Time start, ActivityKind kind, People partners,
                        std::optional<social::ActPart> act) {
  std::vector<Activity>& activities = log_.activities[person];
  start = std::max(start, attendees_.free_from[person]);
  while (!activities.empty() && activities.back().start >= start) activities.pop_back();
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
  return activities.emplace_back(Activity{start, kind, target, std::move(partners), act});
}

void Agenda::idle(std::size_t person, Time start) {
  People companions = mingling_.companions(person);
  const ActivityKind kind = companions.empty() ? ActivityKind::alone : ActivityKind::lingering;
  begin(person, start, kind, std::move(companions));
}

void Agenda::close() {
  for (std::vector<Activity>& activities : log_.activities) {
    std::erase_if(activities,
                  [&](const Activity& activity) { return activity.start >= attendees_.span.end; });
    for (std::size_t i = 0; i < activities.size(); ++i)
      activities[i].end = i + 1 < activities.size() ? activities[i + 1].start : attendees_.span.end;
  }
}

}  // namespace troupe::gatherings
