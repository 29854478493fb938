#include "runtime/motion/prop_tracks.h"

#include "runtime/motion/handling.h"
#include "runtime/motion/stowing.h"

namespace troupe {
namespace {

/// The prop that a cue changes at its stroke, if it gets that far.
const Prop* prop_changed_by(const Cue& cue, const Scenery* scenery) {
  if (time_of(cue, Point::stroke) >= cue.end) return nullptr;
  if (const auto* handle = std::get_if<HandleAction>(&cue.action))
    return handle->is_needless || handle->kind == Handling::attend ? nullptr
                                                                   : prop_named(scenery, handle->prop);
  const auto* touch = std::get_if<TouchAction>(&cue.action);
  return touch != nullptr && touch->kind == TouchKind::give && !touch->leads
             ? prop_named(scenery, touch->prop)
             : nullptr;
}

/// `touch` is the part of the one who gets it.
bool follow_gift(const Prop& prop, const TouchAction& touch, Id<Actor> actor, PropTrack& track,
                 PropState& state) {
  if (state.holder != touch.partner) return false;
  if (track.size() == 1 && !prop.hand) track.front().state.hand = touch.hand;
  state.holder = actor;
  state.hand = touch.hand;
  // The two face each other, so what is not turned round is the other way about in the new hand.
  state.is_reversed =
      !state.is_reversed && (prop.grip->style == GripStyle::side || prop.grip->style == GripStyle::handle);
  return true;
}

bool follow_handling(const Prop& prop, const HandleAction& handle, Id<Actor> actor, const Program& program,
                     PropState& state) {
  if (handle.kind == Handling::take) {
    if (state.holder || !prop.grip) return false;
    state.holder = actor;
    state.hand = handle.hand;
    state.is_reversed = handle.is_reversed;
    state.rides_on.clear();
  } else if (handle.kind == Handling::put) {
    if (state.holder != actor) return false;
    const Prop* tray = prop_named(program.scenery.get(), handle.onto);
    state = {.position = handle.position,
             .heading = handle.heading,
             .is_open = state.is_open,
             .rides_on = tray != nullptr && tray->tray_height ? tray->id : ""};
    if (handle.onto == pocket_name) state.rides_on = pocket_of(program.actors[actor.index]);
  } else {
    state.is_open = handle.kind != Handling::close;
  }
  return true;
}

}  // namespace

std::vector<PropTrack> prop_tracks(const Program& program, const std::function<bool(CueId)>& counts) {
  const Scenery* scenery = program.scenery.get();
  std::vector<PropTrack> tracks;
  for (const Prop& prop : props_of(scenery)) {
    PropState& state = tracks.emplace_back().emplace_back(PropChange{prop}).state;
    if (!prop.grip) state.holder.reset();
    if (state.holder) state.hand = state.hand.value_or(Side::left);
  }
  std::vector<std::pair<Time, CueId>> changes;
  for (std::uint32_t actor = 0; !tracks.empty() && actor < program.actors.size(); ++actor) {
    for (CueId id{actor, 0}; id.cue < program.actors[actor].cues.size(); ++id.cue) {
      const Cue& cue = cue_of(program, id);
      if (prop_changed_by(cue, scenery) != nullptr && (!counts || counts(id)))
        changes.emplace_back(time_of(cue, Point::stroke), id);
    }
  }
  std::ranges::sort(changes);
  for (const auto& [time, id] : changes) {
    const Cue& cue = cue_of(program, id);
    const Prop& prop = *prop_changed_by(cue, scenery);
    PropTrack& track = tracks[index_of(prop, program)];
    PropChange change{track.back().state, time, {time_of(cue, Point::relax), time_of(cue, Point::end)}, id};
    const auto* handle = std::get_if<HandleAction>(&cue.action);
    if (handle != nullptr) change.settling = settling_of(cue);
    if (handle != nullptr
            ? follow_handling(prop, *handle, {id.actor}, program, change.state)
            : follow_gift(prop, std::get<TouchAction>(cue.action), {id.actor}, track, change.state))
      track.push_back(std::move(change));
  }
  return tracks;
}

const PropChange& change_at(const PropTrack& track, Time time) {
  return *std::prev(std::ranges::upper_bound(track, time, {}, &PropChange::time));
}

std::vector<Holding> holdings_of(std::span<const PropTrack> tracks, Id<Actor> actor) {
  std::vector<Holding> holdings;
  for (std::size_t prop = 0; prop < tracks.size(); ++prop) {
    bool is_held = false;
    for (const PropChange& change : tracks[prop]) {
      const bool was_held = std::exchange(is_held, change.state.holder == actor);
      if (was_held && !is_held) holdings.back().let_go = &change;
      if (is_held && !was_held) holdings.push_back({prop, *change.state.hand, &change});
    }
  }
  return holdings;
}

bool is_free(std::span<const Holding> holdings, Side hand, const Interval& span) {
  return std::ranges::none_of(holdings, [&](const Holding& each) {
    return each.hand == hand && each.span().start < span.end && each.span().end > span.start;
  });
}

}  // namespace troupe
