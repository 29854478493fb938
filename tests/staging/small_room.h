#pragma once

#include "tests/staging/staging.h"

namespace troupe::testing {

/// A stage on which `<Set name="room"/>` has a back wall at z = -3, with a doorway at x = 2. A `desk` stands
/// at x = -2 with a `mug` on it and the chair `seat` behind it, and a `cot` at x = 0 along the wall.
inline Stage& with_small_room(Stage&& stage) {
  return stage
      .with("room.set", R"(<Set>
    <Wall at="0, 0, -3">
      <Block at="-2.25, 0, -0.1" size="7.5, 3, 0.2"/><Obstacle at="-2.25, 0, -0.1" size="7.5, 3, 0.2"/>
      <Block at="4.25, 0, -0.1" size="3.5, 3, 0.2"/><Obstacle at="4.25, 0, -0.1" size="3.5, 3, 0.2"/>
    </Wall>
    <Prop id="door" kind="leaf" at="2, 0, -3.1"/>
    <Use design="table" id="desk" at="-2, 0, -1" size="1.2, 0.74, 0.8"/>
    <Prop id="seat" kind="chair" at="-2, 0, -1.73"/>
    <Group at="0, 0, -2.5">
      <Block size="2, 0.45, 0.9"/><Obstacle name="cot" size="2, 0.45, 0.9"/>
      <Place name="cot" at="0, 0, 0.23" seat="0.45" berth="0, -0.23, 90"/>
    </Group>
    </Set>)")
      .with("leaf.design", R"(<Design size="1, 2.1, 0.1">
      <Hinge at="-0.5, 0, 0" angle="-90" handle="0.88, 1, 0.06"><Block at="0.5, 0, 0" size="1, 2.1, 0.04"/></Hinge>
      <Obstacle at="-0.55, 0, 0" size="0.05, 2.1, 0.1"/>
      <Place at="0, 0, 1.3" sight="0, 1.4, -1.3" outside="1.25, -2.8"/>
    </Design>)")
      .with("mug.design", R"(<Design size="0.08, 0.1, 0.08" purpose="drink">
        <Drum size="w, h"/><Grip at="0, h / 2, 0" width="w"/></Design>)");
}

inline std::string in_small_room(std::string_view content) {
  return tag("Scene", R"(<Set name="room"/><Prop id="mug" kind="mug" on="desk"/>)" + std::string(content),
             R"(name="visit")");
}

/// Of any actor.
inline const Cue& cue_with_id(const Program& program, std::string_view id) {
  for (const Actor& actor : program.actors) {
    if (const auto cue = std::ranges::find(actor.cues, id, &Cue::id); cue != actor.cues.end()) return *cue;
  }
  throw std::out_of_range(std::string(id));
}

}  // namespace troupe::testing
