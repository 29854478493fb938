#pragma once

#include "runtime/formats/character_fields.h"
#include "runtime/formats/gathering_fields.h"
#include "runtime/program/direction.h"

namespace troupe::program_fields {

constexpr const auto& names_of(Occasion) { return occasion_names; }
constexpr const auto& names_of(MoveAim) { return move_aim_names; }

void fields(auto& io, Is<RuleMove> auto& move) {
  io("gesture", move.gesture);
  io("face", move.face);
  io("size", move.size, {0, 2});
  io("weight", move.weight, factors);
  io("repeats", move.repeats, repeats);
  io("aim", move.aim);
  io.require(move.gesture.has_value() != move.face.has_value(), "a move is a gesture or a face");
}

void fields(auto& io, Is<DialogueRule> auto& rule) {
  io("occasion", rule.occasion);
  io("chance", rule.chance, shares);
  io("keys", rule.keys);
  io("moves", rule.moves);
}

void fields(auto& io, Is<RuleTable> auto& table) {
  io("language", table.language);
  io("rules", table.rules);
}

void fields(auto& io, Is<Direction> auto& direction) {
  io("tables", direction.tables);
  if (io.has_or("styles", !direction.styles.empty())) io("styles", direction.styles);
  io("gathering", direction.gathering);
  io("characters", direction.characters);
  optional_field(io, "matched", direction.is_matched);
}

}  // namespace troupe::program_fields
