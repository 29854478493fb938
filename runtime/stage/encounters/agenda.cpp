#include "runtime/stage/encounters/agenda.h"

namespace troupe::encounters {

Agenda::Agenda(const Company& company, const Mingling& mingling, Log& log)
    : company_(company), mingling_(mingling), log_(log) {
  log.spells.resize(company.size());
}

Spell& Agenda::begin(std::size_t person, Time start, Activity activity, People partners,
                     std::optional<social::ActPart> act) {
  std::vector<Spell>& spells = log_.spells[person];
  start = std::max(start, company_.free_from[person]);
  while (!spells.empty() && spells.back().start >= start) spells.pop_back();
  social::Scores target = partners.empty() ? scores_alone(company_.member(person)) : social::Scores{0, 0, 0};
  const auto count = static_cast<double>(partners.size());
  // Only the act itself, and the way to it, are coloured by it.
  const bool is_coloured = is_in_act(activity) ||
                           (activity == Activity::approaching && act && act->role == social::Role::initiator);
  for (const std::size_t partner : partners) {
    const social::Scores each = mingling_.scores(person, partner, is_coloured ? act : std::nullopt);
    target = {target.immediacy + each.immediacy / count, target.relaxation + each.relaxation / count,
              target.responsiveness + each.responsiveness / count};
  }
  return spells.emplace_back(Spell{start, activity, target, std::move(partners), act});
}

void Agenda::idle(std::size_t person, Time start) {
  People companions = mingling_.companions(person);
  const Activity activity = companions.empty() ? Activity::alone : Activity::lingering;
  begin(person, start, activity, std::move(companions));
}

void Agenda::close() {
  for (std::vector<Spell>& spells : log_.spells) {
    std::erase_if(spells, [&](const Spell& spell) { return spell.start >= company_.span.end; });
    for (std::size_t i = 0; i < spells.size(); ++i)
      spells[i].end = i + 1 < spells.size() ? spells[i + 1].start : company_.span.end;
  }
}

}  // namespace troupe::encounters
