#pragma once

#include "runtime/social/roles/role_book.h"

namespace troupe::roles {

enum class Happening : std::uint8_t {
  role,
  chooses,
  refrains,
  waits,
  infers,
  finishes,
  stops,
  fails,
  obeys,
  shows,
  acts,
  feels,
  moves,
  yields,
  rejoins
};
inline constexpr EnumNames<Happening, 15> happening_names = {
    {"role", "chooses", "refrains", "waits", "infers", "finishes", "stops", "fails", "obeys", "shows", "acts",
     "feels", "moves", "yields", "rejoins"}};

/// A behaviour that was not chosen.
struct Loser {
  std::string behaviour;  ///< With whom its variables stood for.
  std::string role;
  int line = 0;
  std::string reason;

  bool operator==(const Loser&) const = default;
};

struct TraceEntry {
  Time time{};
  std::string actor;
  Happening kind = Happening::role;
  std::string role;  ///< The active one.
  std::string what;
  std::string why;
  std::vector<std::string> beliefs;
  std::vector<Loser> losers;
};

using Trace = std::vector<TraceEntry>;

}  // namespace troupe::roles
