#pragma once

#include <cstdint>

#include "runtime/base/enum_array.h"

namespace troupe::social {

/// Bales's twelve kinds of act, in his order.
enum class Category : std::uint8_t {
  show_solidarity,
  show_tension_release,
  agree,
  give_suggestion,
  give_opinion,
  give_orientation,
  ask_for_orientation,
  ask_for_opinion,
  ask_for_suggestion,
  disagree,
  show_tension,
  show_antagonism,
};
inline constexpr std::size_t category_count = 12;
inline constexpr auto all_categories = all_values<Category, category_count>();
inline constexpr EnumNames<Category, category_count> category_names = {
    {"ShowSolidarity", "ShowTensionRelease", "Agree", "GiveSuggestion", "GiveOpinion", "GiveOrientation",
     "AskForOrientation", "AskForOpinion", "AskForSuggestion", "Disagree", "ShowTension", "ShowAntagonism"}};

template <class T>
using PerCategory = EnumArray<Category, T, category_count>;

enum class Area : std::uint8_t { positive, task, negative };
inline constexpr std::size_t area_count = 3;

constexpr Area area_of(Category category) {
  return category <= Category::agree     ? Area::positive
         : category < Category::disagree ? Area::task
                                         : Area::negative;
}

constexpr bool is_statement(Category category) {
  return category >= Category::give_suggestion && category <= Category::give_orientation;
}

constexpr bool is_question(Category category) {
  return area_of(category) == Area::task && !is_statement(category);
}

/// A question's answer, or a feeling's opposite.
constexpr Category mirror_of(Category category) {
  return all_categories[category_count - 1 - index_of(category)];
}

}  // namespace troupe::social
