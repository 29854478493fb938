#pragma once

#include "runtime/base/text.h"
#include "runtime/program/action.h"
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

/// The act that a line names, or else the one that its emotion or its form suggests. What is said to the
/// camera is none.
inline std::optional<social::Category> act_of(const SpeechAction& speech) {
  using enum social::Category;
  constexpr auto by_emotion =
      std::to_array<std::pair<std::string_view, social::Category>>({{"caring", show_solidarity},
                                                                    {"joy", show_tension_release},
                                                                    {"happy", show_tension_release},
                                                                    {"skeptical", disagree},
                                                                    {"worried", show_tension},
                                                                    {"fear", show_tension},
                                                                    {"sad", show_tension},
                                                                    {"sadness", show_tension},
                                                                    {"anger", show_antagonism},
                                                                    {"angry", show_antagonism},
                                                                    {"disgust", show_antagonism}});
  for (const social::Category category : social::all_categories) {
    if (lower_case(social::category_names[category]) == lower_case(speech.act)) return category;
  }
  if (speech.is_to_camera || !speech.request) return std::nullopt;
  for (const auto& [emotion, category] : by_emotion) {
    if (std::ranges::count(speech.request->emotions, emotion, &SpokenEmotion::name) > 0) return category;
  }
  return trim(speech.request->text).ends_with('?') ? ask_for_orientation : give_opinion;
}

}  // namespace troupe
