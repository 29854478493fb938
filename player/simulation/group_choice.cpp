#include "player/simulation/group_choice.h"

#include <fmt/core.h>

namespace troupe {

Result<const social::Group*> choose_group(const Program& program, const std::optional<std::string>& wanted) {
  if (!program.society || program.society->groups.empty())
    return Error{"there is no group to run: that needs SIML with a <SocialAgent>"};
  const std::vector<social::Group>& groups = program.society->groups;
  if (!wanted && groups.size() == 1) return &groups.front();
  std::vector<std::string> choices;
  for (const social::Group& group : groups) {
    if (wanted && group.is_called(*wanted)) return &group;
    choices.push_back(group.name.empty() ? std::to_string(group.number)
                                         : fmt::format("{} ({})", group.number, excerpt(group.name)));
  }
  return usage_error(fmt::format(
      "{}; --group takes {}",
      wanted ? fmt::format("there is no group '{}'", excerpt(*wanted)) : "there are several groups",
      list_words(choices)));
}

std::string title_of(const social::Group& group) {
  return group.name.empty() ? fmt::format("Group {}", group.number) : group.name;
}

}  // namespace troupe
