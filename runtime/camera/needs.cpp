#include "runtime/camera/needs.h"

#include <map>

#include "runtime/body/body_masks.h"
#include "runtime/camera/business.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/travel.h"
#include "runtime/program/cast.h"

namespace troupe {
namespace {

/// Each speaker is first seen over a shoulder, then alone, then close, and so round again. The picture
/// leaves one who has finished at the next of `businesses`, which are their starts.
void need_speakers(const std::vector<SpokenTurn>& turns, const std::set<Time>& businesses, Time duration,
                   std::vector<Need>& needs) {
  constexpr std::array singles = {ShotKind::over_shoulder, ShotKind::medium, ShotKind::close};
  std::map<Id<Actor>, std::size_t> seen;
  Time spoken_until{};
  for (std::size_t i = 0; i < turns.size(); ++i) {
    const SpokenTurn& turn = turns[i];
    spoken_until = std::max(spoken_until, turn.span.end);
    const Time next = i + 1 < turns.size() ? turns[i + 1].cut : duration;
    const Time lingering = std::max(spoken_until + editing.reaction, turn.cut + editing.shortest);
    const auto business = businesses.lower_bound(spoken_until);
    const Time end =
        std::min(next - spoken_until > editing.silence ? std::min(lingering, next - editing.shortest) : next,
                 business != businesses.end() ? *business : duration);
    const bool goes_on = i > 0 && turns[i - 1].speaker == turn.speaker && needs.back().span.end == turn.cut;
    const auto next_shot = [&](Time start, bool differs) {
      const bool was_single = differs && needs.back().on.size() == 1;
      if (turn.is_to_camera) {
        const bool comes_nearer = was_single && needs.back().kind == ShotKind::medium;
        return Need{
            {start, end}, comes_nearer ? ShotKind::close : ShotKind::medium, {turn.speaker}, false, true};
      }
      if (was_single && turn.partner)
        return Need{{start, end}, ShotKind::two_shot, {turn.speaker, *turn.partner}};
      ShotKind kind = singles[seen[turn.speaker]++ % singles.size()];
      if (kind == ShotKind::over_shoulder && (turn.to_several || !turn.partner)) kind = ShotKind::medium;
      if (was_single) kind = needs.back().kind == ShotKind::close ? ShotKind::medium : ShotKind::close;
      return Need{{start, end}, kind, {turn.speaker}};
    };
    if (goes_on && length_of(needs.back().span) < editing.long_speech &&
        needs.back().is_to_camera == turn.is_to_camera) {
      needs.back().span.end = end;
    } else {
      needs.push_back(next_shot(turn.cut, goes_on));
    }
    for (const Time pause : turn.pauses) {
      if (pause - needs.back().span.start < editing.long_speech || end - pause < editing.left_of_speech)
        continue;
      needs.back().span.end = pause;
      needs.push_back(next_shot(pause, true));
    }
  }
}

Interval around(const Interval& span) {
  return {span.start - editing.around_action, span.end + editing.around_action};
}

void need_overlaps(const std::vector<SpokenTurn>& turns, std::vector<Need>& needs) {
  for (std::size_t i = 0; i < turns.size(); ++i) {
    for (std::size_t j = i + 1; j < turns.size() && turns[j].cut < turns[i].span.end; ++j) {
      const Interval both{turns[j].span.start, std::min(turns[i].span.end, turns[j].span.end)};
      if (length_of(both) < editing.overlap) continue;
      // A speaker who is only interrupted is back on the screen afterwards.
      const Interval span =
          turns[j].span.end < turns[i].span.end ? Interval{both.start, turns[i].span.end} : both;
      needs.push_back({around(span), ShotKind::two_shot, {turns[i].speaker, turns[j].speaker}});
    }
  }
}

/// A long way there is seen wide, and then what is done from near enough to see the thing.
void need_business(const Cue& cue, const Business& business, Id<Actor> actor, std::vector<Need>& needs) {
  const bool is_far = business.span.start - cue.start >= editing.shortest;
  if (is_far) needs.push_back({{cue.start, business.span.start}});
  Need& near = needs.emplace_back(
      Need{.span = {is_far ? business.span.start : cue.start, business.span.end - editing.after_business},
           .kind = business.partner ? ShotKind::two_shot : ShotKind::medium,
           .on = {actor},
           .is_business = true});
  if (business.partner) near.on.insert(*business.partner);
}

std::optional<Need> need_of(const Cue& cue, Id<Actor> actor, const Library& library) {
  const Interval span = around({cue.start, cue.end});
  if (const GestureAction* gesture = as_gesture(cue.action)) {
    // What the author asked for must be seen, whoever is speaking.
    if (!cue.reason.director.empty()) return std::nullopt;
    const BodyMask driven = mask_of(last_key(library.gestures[gesture->gesture]), gesture->hands);
    const Interval telling{cue.start, std::min(cue.end, time_of(cue, Point::stroke) + editing.shortest)};
    return Need{telling, (driven & arms_mask()).any() ? ShotKind::medium : ShotKind::close, {actor}};
  }
  if (const auto* point = std::get_if<PointAction>(&cue.action); point != nullptr && point->target.actor)
    return Need{span, ShotKind::two_shot, {actor, *point->target.actor}};
  return traits_of(cue.action).needs_wide_shot || walk_of(cue.action) != nullptr ? std::optional(Need{span})
                                                                                 : std::nullopt;
}

/// A scene opens wide. That gives way to a first speaker who is owed a closer shot, which `needs` begins
/// with.
void need_opening(const std::vector<SpokenTurn>& turns, const std::set<Time>& businesses,
                  std::vector<Need>& needs) {
  const Time first_business = businesses.empty() ? Time::max() : *businesses.begin();
  Time established = std::clamp(first_business, editing.shortest, editing.establishing);
  if (!turns.empty() && needs.front().is_owed) {
    Interval& single = needs.front().span;
    established =
        std::min({established, single.end - editing.shortest, turns[0].span.end - editing.glimpsed});
    if (std::max(established, single.start) < editing.shortest) {
      single.start = Time();
      return;
    }
  } else if (turns.size() > 1 && turns[1].cut <= std::min(editing.longest_establishing, first_business) &&
             !turns[0].is_to_camera) {
    established = std::max(established, turns[1].cut);
  }
  needs.push_back({{Time(), established}});
}

/// A conversation ends as it began, with everyone.
void need_ending(const SpokenTurn& last, bool is_owed, Time duration, std::vector<Need>& needs) {
  const Time start =
      is_owed ? std::max(last.cut + editing.shortest, std::min(last.span.end, duration - editing.shortest))
              : std::max(last.cut, last.span.end - editing.long_speech);
  if (!is_owed || duration - start >= editing.shortest) needs.push_back({{start, duration}});
}

}  // namespace

std::vector<Need> needs_of(const Program& program, const Attendance& attendance,
                           const std::vector<SpokenTurn>& turns, const std::set<Id<Actor>>& owed) {
  std::vector<Need> actions;
  std::set<Time> businesses;
  for (const Id<Actor> actor : cast_of(program)) {
    for (const Cue& cue : program.actors[actor.index].cues) {
      if (cue.end <= cue.start || !attendance.is_in_view(actor, {cue.start, cue.end})) continue;
      if (const std::optional<Business> business = business_of(cue)) {
        businesses.insert(cue.start);
        need_business(cue, *business, actor, actions);
      } else if (std::optional<Need> need = need_of(cue, actor, program.library)) {
        actions.push_back(std::move(*need));
      }
    }
  }
  std::vector<Need> needs;
  need_speakers(turns, businesses, program.duration, needs);
  for (Need& need : needs) need.is_owed = need.on.size() == 1 && owed.contains(*need.on.begin());
  need_opening(turns, businesses, needs);
  need_overlaps(turns, needs);
  if (turns.size() > 2 && turns.back().partner &&
      businesses.lower_bound(turns.back().cut) == businesses.end())
    need_ending(turns.back(), owed.contains(turns.back().speaker), program.duration, needs);
  std::ranges::move(actions, std::back_inserter(needs));
  return needs;
}

}  // namespace troupe
