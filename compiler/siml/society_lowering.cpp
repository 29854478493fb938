#include "compiler/siml/society_lowering.h"

#include "compiler/siml/event_lowering.h"
#include "compiler/siml/load_check.h"
#include "compiler/siml/merged_source.h"
#include "compiler/siml/model_lowering.h"
#include "compiler/siml/people.h"

namespace troupe::siml {

std::shared_ptr<const social::Society> lower_society(const SimlFiles& files, const FrontEnd& front_end) {
  const Roots& roots = files.roots();
  Diagnostics& diagnostics = front_end.diagnostics;
  std::optional<social::GroupModel> model = roots.empty() ? std::nullopt : lower_model(roots, front_end);
  if (!model) return nullptr;
  social::Society society{.model = std::move(*model)};
  const std::size_t errors = diagnostics.error_count();
  const std::vector<Roll> rolls = call_rolls(roots, diagnostics);
  const bool is_whole = files.is_whole() && diagnostics.error_count() == errors;
  const auto people = lower_people(roots, diagnostics);
  const auto events = lower_events(roots, rolls, is_whole, diagnostics);
  RoleBook roles(roots, front_end);
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    LoweredGroup lowered = lower_group({rolls[i], people, society.model, roles, is_whole}, diagnostics);
    if (is_whole) check_load(lowered, society.model, diagnostics);
    for (const WrittenEvent& written : events[i]) lowered.group.events.push_back(written.event);
    society.groups.push_back(std::move(lowered.group));
  }
  if (diagnostics.error_count() == 0) society.source = merged_source(roots, front_end.parameters);
  return std::make_shared<const social::Society>(std::move(society));
}

}  // namespace troupe::siml
