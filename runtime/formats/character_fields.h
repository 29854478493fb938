#pragma once

#include "runtime/formats/demeanour_fields.h"
#include "runtime/formats/gathering_fields.h"
#include "runtime/formats/role_fields.h"
#include "runtime/program/characters.h"

namespace troupe::program_fields {

constexpr const auto& names_of(Point) { return point_names; }
constexpr const auto& names_of(StepKind) { return step_kind_names; }

void fields(auto& io, Is<Move> auto& move) {
  io.action(move.action);
  io("track", move.track);
  io("priority", move.priority, {0, 1e9});
  if (io.has_or("mask", !move.mask.all())) io("mask", move.mask);
  io("own", move.own);
  io("after", move.after);
  io("after_point", move.after_point);
  io("offset", move.offset, {-seconds_in_a_day, seconds_in_a_day});
  io("cut_at", move.cut_at);
  io("actor", move.actor);
}

/// The scheduler needs a touch's two cues to be tied to each other.
inline bool has_whole_touches(const RoleStep& step) {
  std::ptrdiff_t unanswered = 0;
  for (const Move& move : step.moves) {
    const auto* touch = std::get_if<TouchAction>(&move.action);
    if (touch == nullptr) continue;
    if (!step.only_for) return step.moves.size() == 1 && touch->leads && !move.actor;
    const Move* leader = touch->leads ? &move : move.after ? &step.moves[move.after->index] : nullptr;
    const auto* led = leader != nullptr ? std::get_if<TouchAction>(&leader->action) : nullptr;
    if (led == nullptr || !led->leads || leader->actor || led->partner == step.only_for ||
        (!touch->leads &&
         (move.actor != led->partner || touch->partner != step.only_for || leader + 1 != &move)))
      return false;
    unanswered += touch->leads ? 1 : -1;
  }
  return unanswered == 0;
}

void fields(auto& io, Is<RoleStep> auto& step) {
  io("kind", step.kind);
  io("written", step.written);
  io("simultaneous", step.is_simultaneous);
  io("target", step.target);
  io("moves", step.moves);
  io("words", step.words);
  io("only_for", step.only_for);
  io.require(step.kind == StepKind::moves || !step.words.empty(), "this step needs words");
  const auto is_tied_within = [&](const Move& move) {
    return !move.after || move.after->index < step.moves.size();
  };
  io.require(std::ranges::all_of(step.moves, is_tied_within), "a move waits for one that is not there");
  io.require(has_whole_touches(step), "a touch needs both its partners");
}

void fields(auto& io, Is<demeanour::Signal> auto& signal) {
  io("kind", signal.kind);
  io("gesture", signal.gesture);
  io("face", signal.face);
  io.require(signal.gesture.has_value() != signal.face.has_value(), "a signal is a gesture or a face");
}

void fields(auto& io, Is<Character> auto& character) {
  io("actor", character.actor);
  io("voice", character.voice);
  io("roles", character.personality.roles);
  io("values", character.personality.values);
  io("profile", character.profile);
}

inline bool has_what_they_name(const Characters& characters) {
  const auto is_signal = [&](Id<demeanour::Signal> id) { return characters.signals.contains(id); };
  const auto shows_signal = [&](const demeanour::Output& output) {
    return !output.signal || is_signal(*output.signal);
  };
  const auto asks_for_signals = [&](const demeanour::Command& command) {
    return std::ranges::all_of(command.signals, is_signal);
  };
  const auto is_role = [&](const roles::WeightedRole& each) {
    return characters.book.roles.contains(each.role);
  };
  const auto sets_terms = [&](const demeanour::SubProfile& part) {
    return are_of(characters.network, part.settings);
  };
  const auto is_whole = [&](const Character& character) {
    return std::ranges::all_of(character.personality.roles, is_role) &&
           (!character.profile || std::ranges::all_of(character.profile->parts, sets_terms));
  };
  return characters.deeds.size() == characters.book.behaviours.size() &&
         std::ranges::all_of(characters.network.outputs, shows_signal) &&
         std::ranges::all_of(characters.network.commands, asks_for_signals) &&
         std::ranges::all_of(characters.cast, is_whole);
}

void fields(auto& io, Is<Characters> auto& characters) {
  io("book", characters.book);
  io("deeds", characters.deeds);
  io("phrases", characters.phrases);
  io("network", characters.network);
  io("signals", characters.signals);
  io("cast", characters.cast);
  io("time_of_day", characters.time_of_day);
  io("situation", characters.situation);
  io("open_ended", characters.is_open_ended);
  io.require(has_what_they_name(characters), "the roles, the network and the cast do not fit each other");
}

}  // namespace troupe::program_fields
