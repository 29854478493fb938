#pragma once

#include "runtime/social/groups/category.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// How a phrase sounds that stands for one of Bales's acts. Those about the task are spoken plainly.
inline std::vector<SpokenEmotion> emotions_of_act(social::Category category) {
  constexpr social::PerCategory<std::pair<std::string_view, float>> emotions = {{{{"caring", 0.7F},
                                                                                  {"joy", 0.8F},
                                                                                  {"smile", 0.7F},
                                                                                  {},
                                                                                  {},
                                                                                  {},
                                                                                  {},
                                                                                  {},
                                                                                  {},
                                                                                  {"skeptical", 0.7F},
                                                                                  {"worried", 1},
                                                                                  {"anger", 0.8F}}}};
  const auto& [name, intensity] = emotions[category];
  if (name.empty()) return {};
  return {{0, std::string(name), intensity}};
}

}  // namespace troupe
