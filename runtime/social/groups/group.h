#pragma once

#include <optional>
#include <vector>

#include "runtime/base/id.h"
#include "runtime/base/text.h"
#include "runtime/base/time.h"
#include "runtime/social/groups/category.h"
#include "runtime/social/groups/person.h"

namespace troupe::social {

struct Member;
struct Stage;

/// What one member feels for another. Each runs from 0 to 1.
struct Bond {
  double liking = 0;
  double familiarity = 0;
  double trust = 0;
  double commitment = 0;
  Id<Stage> stage;  ///< Among the model's stages of a relationship.

  bool operator==(const Bond&) const = default;
};

/// How often a member acts toward someone: `rates`, plus `factors` times the rates that their traits give.
/// A rate of 1 is 360 acts an hour.
struct Habit {
  PerCategory<double> rates{};
  PerCategory<double> factors{};
};

struct Tie {
  std::optional<Id<Member>> with;  ///< None stands for the whole group.
  Bond bond;
  std::optional<Habit> habit;                  ///< Without one, the traits decide.
  PerCategory<std::optional<double>> success;  ///< On average; without one, the model decides.
  std::optional<double> distance;              ///< Metres.
};

struct Member {
  Person person;
  std::uint32_t number = 1;  ///< Its `IdInGroup`.
  std::vector<std::string> roles;
  Status status = {{0.5, 0.5, 0.5}};
  bool is_outside = false;  ///< Does only the acts that are supplied.
  std::vector<Tie> ties;    ///< To the others, it is a stranger.
};

enum class EventKind : std::uint8_t { join, leave, act };
inline constexpr EnumNames<EventKind, 3> event_names = {{"Join", "Leave", "Act"}};

/// A member whose first coming or going is a join is absent until then.
struct Event {
  EventKind kind = EventKind::act;
  Time at{};
  Id<Member> member;
  std::optional<Id<Member>> receiver;  ///< Of an act; none stands for the whole group.
  Category category = Category::show_solidarity;
  std::optional<double> success;
};

struct Group {
  /// By its number, or by its name in any letter case.
  bool is_called(std::string_view typed) const {
    return typed == std::to_string(number) || (!name.empty() && lower_case(typed) == lower_case(name));
  }

  std::uint32_t number = 1;
  std::string name;
  std::vector<Member> members;  ///< By rising number.
  std::vector<Event> events;    ///< By time; comings and goings before the acts of the same moment.
};

struct Act {
  Time start{};
  Time end{};
  Id<Member> initiator;
  std::optional<Id<Member>> receiver;  ///< None stands for the whole group.
  Category category = Category::show_solidarity;
  double success = 0;  ///< From 0 to 1; it has succeeded from one half.
  bool interrupted = false;
};

}  // namespace troupe::social
