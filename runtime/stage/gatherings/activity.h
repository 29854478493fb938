#pragma once

#include "runtime/program/gathering.h"

namespace troupe::gatherings {

enum class ActivityKind : std::uint8_t {
  alone,
  approaching,  ///< On the way to a partner, or waiting for one who has been noticed.
  calling,      ///< For the group's attention.
  greeting,
  speaking,
  listening,
  attending,  ///< To an act between others of the same formation.
  lingering,
  parting,
  lent,  ///< To the author, a client or a role, or away from the stage.
};
inline constexpr EnumNames<ActivityKind, 10> activity_names = {{"alone", "approaching", "calling", "greeting",
                                                                "speaking", "listening", "attending",
                                                                "lingering", "parting", "lent"}};

/// What one person does, until the next activity.
struct Activity {
  Time start{};
  ActivityKind kind = ActivityKind::alone;
  social::Scores target;
  std::vector<std::size_t> partners;  ///< Places in the gathering's cast.
  std::optional<social::ActPart> act;
  std::optional<double> gaze;  ///< The share of looking that the person's demeanour asks for.
  Time end{};                  ///< Set once the next is known.
};

constexpr bool is_in_act(ActivityKind kind) {
  return kind == ActivityKind::speaking || kind == ActivityKind::listening;
}

/// Two who have chosen how to stand.
struct Settling {
  Time time{};  ///< By when both are there.
  std::array<std::size_t, 2> people{};
  float distance = 0;
  social::Arrangement arrangement = social::Arrangement::h;
};

struct Showing {
  std::size_t person = 0;
  std::size_t display = 0;
  Time start{};
  Time relax{};
};

/// An act that has been seen, whoever chose it.
struct PerformedAct {
  Id<Actor> by;
  std::optional<Id<Actor>> to;  ///< None stands for the whole group.
  social::Act act;              ///< By the scene's clock.
};

/// All that the director decided, for those who want to check it.
struct Log {
  std::vector<std::vector<Activity>> activities;  ///< By person.
  std::vector<PerformedAct> acts;
  std::vector<Settling> settlings;
  std::vector<Showing> showings;
  std::vector<double> score_errors;  ///< Samples of the distance between the acted and the target scores.
  std::vector<social::Standing> standings;
  std::size_t abandoned = 0;  ///< Acts for which there was no way or no room.
};

}  // namespace troupe::gatherings
