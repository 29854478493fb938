#pragma once

#include <functional>

#include "runtime/base/interval_index.h"
#include "runtime/program/scenery.h"
#include "runtime/program/script.h"

namespace troupe {

/// How a prop is from `time` on.
struct PropChange {
  PropState state;  ///< With a holder, it has a hand too.
  Time time = Time::min();
  /// While it turns from the old way of lying into the new, or swings. Before it is put down, and otherwise
  /// after.
  Interval settling;
  std::optional<CueId> cause;
};

/// Where a prop is and who holds it, through the whole performance. It begins with how the prop starts.
using PropTrack = std::vector<PropChange>;

/// One for each prop, from the cues that `counts` accepts, or else from all. A cue that asks what cannot be,
/// such as a gift from one who does not hold it, changes nothing.
std::vector<PropTrack> prop_tracks(const Program& program, const std::function<bool(CueId)>& counts = {});

const PropChange& change_at(const PropTrack& track, Time time);

/// The place of one of the program's own props among them, and so of its track.
inline std::size_t index_of(const Prop& prop, const Program& program) {
  return static_cast<std::size_t>(&prop - program.scenery->props.data());
}

/// A prop's time in one hand.
struct Holding {
  std::size_t prop = 0;
  Side hand = Side::left;
  const PropChange* taken = nullptr;
  const PropChange* let_go = nullptr;  ///< Null where it is kept to the end.

  Interval span() const { return {taken->time, let_go != nullptr ? let_go->time : Time::max()}; }
};

std::vector<Holding> holdings_of(std::span<const PropTrack> tracks, Id<Actor> actor);

/// Whether a hand holds nothing throughout a span.
bool is_free(std::span<const Holding> holdings, Side hand, const Interval& span);

}  // namespace troupe
