#pragma once

#include <variant>

#include "compiler/scene/live_lowering.h"
#include "player/serve/dial.h"
#include "player/simulation/group_snapshot.h"

namespace troupe::preview {

/// A gesture, a face or a line.
struct Performed {
  LiveScript script;
};

struct Adjusted {
  Id<Actor> actor;
  live::Dial dial;
};

/// The user's own member is to walk there.
struct Sent {
  Vector2 goal;
};

struct Acted {
  Id<Actor> from;
  std::optional<Id<Actor>> to;  ///< None stands for the whole group.
  social::Category category = social::Category::show_solidarity;
};

/// The user comes into the gathering, or leaves it.
struct Joined {
  bool is_in = true;
};

/// A change to the gathering's group.
struct Commanded {
  GroupCommand command;
};

/// Something that the user has an actor do, which the source does not say.
struct Trial {
  Time at{};
  std::variant<Performed, Adjusted, Sent, Acted, Joined, Commanded> what;
};

/// How a gesture from the palette is made.
struct GestureManner {
  Hands hands = Hands::right;
  double speed = 1;
};

Performed tried_gesture(Id<Actor> actor, const std::string& name, bool is_posture,
                        const GestureManner& manner);
Performed tried_expression(Id<Actor> actor, const std::string& name);
Performed tried_line(Id<Actor> actor, const std::string& actor_id, const std::string& text);

}  // namespace troupe::preview
