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
  // The first has a field to itself.
  std::shared_ptr<const Gathering> first =
      direction.gatherings.empty() ? nullptr : direction.gatherings.front();
  std::vector<Gathering> others;
  for (std::size_t i = 1; i < direction.gatherings.size(); ++i) others.push_back(*direction.gatherings[i]);
  io("gathering", first);
  if (io.has_or("other_gatherings", !others.empty())) io("other_gatherings", others);
  if constexpr (!std::is_const_v<std::remove_reference_t<decltype(direction)>>) {
    if (first) direction.gatherings = {first};
    for (Gathering& other : others)
      direction.gatherings.push_back(std::make_shared<const Gathering>(std::move(other)));
  }
  io("characters", direction.characters);
  optional_field(io, "matched", direction.is_matched);
}

}  // namespace troupe::program_fields
