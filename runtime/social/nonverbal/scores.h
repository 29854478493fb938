#pragma once

#include "runtime/social/groups/group.h"

namespace troupe::social {

struct GroupState;

/// Mehrabian's three dimensions of an attitude, each from 0 to 1.
struct Scores {
  double immediacy = 0.5;
  double relaxation = 0.5;
  double responsiveness = 0.5;
};

double distance_between(const Scores& a, const Scores& b);

enum class Role : std::uint8_t { initiator, receiver };
inline constexpr EnumNames<Role, 2> role_names = {{"Initiator", "Receiver"}};

/// Someone's part in an act.
struct ActPart {
  Role role = Role::initiator;
  Category category = Category::show_solidarity;
  double success = 0.5;

  ActPart as_received() const { return {Role::receiver, category, success}; }
};

/// Of one member toward another, during an act or between acts.
Scores scores_toward(const GroupState& state, std::size_t self, std::size_t other,
                     std::optional<ActPart> part);

/// Of a member who is with no one.
Scores scores_alone(const Member& member);

}  // namespace troupe::social
