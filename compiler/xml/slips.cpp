#include "compiler/xml/slips.h"

#include <algorithm>
#include <array>

#include "runtime/base/text.h"

namespace troupe {
namespace {

/// A letter added, dropped or changed, or two neighbours swapped.
bool is_one_keystroke_apart(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty() && a.front() == b.front()) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  while (!a.empty() && !b.empty() && a.back() == b.back()) {
    a.remove_suffix(1);
    b.remove_suffix(1);
  }
  return (a.size() <= 1 && b.size() <= 1) || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

}  // namespace

std::optional<std::string> name_of_same_meaning(std::string_view typed, std::span<const std::string> names) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> actions = {
      {{"turn", "FacingAction"},
       {"rotat", "FacingAction"},
       {"fac", "FacingAction"},
       {"look", "GazeAction"},
       {"mov", "WalkingAction"},
       {"walk", "WalkingAction"},
       {"sit", "SittingAction"},
       {"stand", "StandingAction"},
       {"paus", "WaitingAction"},
       {"wait", "WaitingAction"}}};
  constexpr std::array<std::pair<std::string_view, std::string_view>, 16> words = {
      {{"speaker", "by"},
       {"actor", "by"},
       {"who", "by"},
       {"actor", "body_id"},
       {"listener", "to"},
       {"pause", "break"},
       {"language", "lang"},
       {"sex", "gender"},
       {"man", "male"},
       {"boy", "male"},
       {"woman", "female"},
       {"girl", "female"},
       {"close-up", "close"},
       {"closeup", "close"},
       {"character", "Actor"},
       {"expression", "emotion"}}};
  const std::string written = lower_case(typed);
  for (const auto& [word, meant] : words) {
    const auto found = std::ranges::find(names, lower_case(meant), lower_case);
    if (written == word && found != names.end()) return *found;
  }
  for (const auto& [stem, name] : actions) {
    if (written.starts_with(stem) && written.ends_with("action") && std::ranges::count(names, name) > 0)
      return std::string(name);
  }
  return std::nullopt;
}

bool is_sure_slip(std::string_view typed, std::string_view meant, std::span<const std::string> names) {
  constexpr std::size_t shortest = 4;
  const std::string written = lower_case(typed);
  const std::string wanted = lower_case(meant);
  if (written == wanted) return true;
  // Short names lie too close together. Another first letter makes another word: Talking, Walking.
  if (wanted.size() < shortest || !is_one_keystroke_apart(written, wanted) ||
      written.substr(1) == wanted.substr(1))
    return false;
  return std::ranges::none_of(names, [&](const std::string& name) {
    return name != meant && is_one_keystroke_apart(written, lower_case(name));
  });
}

}  // namespace troupe
