#pragma once

#include <map>
#include <optional>

#include "runtime/base/id.h"
#include "runtime/base/time.h"

namespace troupe {

struct Actor;

/// What an actor's Demeanour network asks of a gathering.
struct Disposition {
  double affiliation = 0;  ///< From -1 to 1, as is the next.
  double status = 0;
  std::optional<double> gaze;      ///< The share of the time.
  std::optional<double> distance;  ///< Metres.
};

/// Who has, or wants, one actor's body. The author comes first, then a client, norms, the group, routines and
/// idle life. Each director writes its own part, and reads the others'.
struct Custody {
  Time written_from = Time::max();  ///< When the author next needs the body, and next the feet.
  Time written_travel_from = Time::max();
  bool is_driven = false;  ///< By a client.
  bool is_intent = false;  ///< On a behaviour of its role that needs the body.
  bool is_awaited =
      false;  ///< A role is waiting to speak to it or touch it, or it waits for the floor itself.
  bool is_gathered = false;    ///< It takes part in a gathering.
  bool is_with_group = false;  ///< That gathering is using the body.
  bool is_promised = false;    ///< To an act that the author or a client has asked for.
  bool is_heated = false;      ///< It is a party to a negative act.
  Disposition disposition;
  std::map<Id<Actor>, double> rapport;  ///< What acts have made it feel for others, from -1 to 1.
};

}  // namespace troupe
