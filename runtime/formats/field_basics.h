#pragma once

#include "runtime/base/limits.h"
#include "runtime/program/program.h"

/// The fields of a compiled program are listed once for its writer and its reader. `io(name, field)` moves
/// one field either way; `io(name, field, range)` also bounds the numbers in it when reading.
namespace troupe::program_fields {

inline constexpr std::string_view format_name = "troupe-program";
inline constexpr int format_version = 2;  ///< Version 1 lacks only fields that may be left out.

struct Range {
  double lowest = -1e9;
  double highest = 1e9;
};

inline constexpr Range speeds{0.01, 100};
inline constexpr Range factors{0, 100};
inline constexpr Range shares{0, 1};
inline constexpr Range repeats{1, 100};
inline constexpr Range coordinates{-limits::coordinate, limits::coordinate};

/// Matches `T`, whether it is being written (const) or read.
template <class Given, class T>
concept Is = std::same_as<std::remove_const_t<Given>, T>;

constexpr const auto& names_of(Side) { return side_names; }
constexpr const auto& names_of(Purpose) { return purpose_names; }
constexpr const auto& names_of(WalkStyle) { return walk_style_names; }

/// Is left out of the file while it has its default.
void optional_field(auto& io, const char* name, auto& field, Range range = {}) {
  if (io.has_or(name, field != std::remove_cvref_t<decltype(field)>())) io(name, field, range);
}

void fields(auto& io, Is<AssetFile> auto& file) {
  io("path", file.path);
  io("hash", file.hash);
}

void fields(auto& io, Is<Placement> auto& place) {
  io("position", place.position, coordinates);
  io("heading", place.heading, coordinates);
}

void fields(auto& io, Is<Target> auto& target) {
  io("point", target.point, coordinates);
  io("actor", target.actor);
  io("name", target.name);
}

void fields(auto& io, Is<Halt> auto& halt) {
  io("after", halt.after);
  io("length", halt.length);
}

void fields(auto& io, Is<WalkAction> auto& walk) {
  io("path", walk.points, coordinates);
  io("style", walk.style);
  io("speed", walk.speed, speeds);
  io("goal", walk.goal);
  io("heading", walk.heading, coordinates);
  io("halt", walk.halt);
  optional_field(io, "sidles", walk.sidles);
}

}  // namespace troupe::program_fields
