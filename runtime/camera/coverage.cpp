#include "runtime/camera/coverage.h"

#include <map>
#include <set>

#include "runtime/body/body_masks.h"
#include "runtime/camera/exhibit.h"
#include "runtime/camera/turns.h"
#include "runtime/motion/gesture_timing.h"

namespace troupe {
namespace {

struct Editing {
  Time shortest = from_seconds(1.5);
  Time establishing = from_seconds(2.5);
  Time longest_establishing = from_seconds(4.5);  ///< A first line that ends by then stays in the wide shot.
  Time long_speech = from_seconds(4.5);           ///< Is cut at its next pause, if enough of it is left.
  Time left_of_speech = from_seconds(2.5);
  Time silence = from_seconds(2.5);   ///< A longer one goes to the wide shot.
  Time glimpsed = from_seconds(0.7);  ///< Each speaker is seen this long from closer than wide.
  Time reaction = from_seconds(0.5);
  Time overlap = from_seconds(0.15);       ///< A shorter one is only a quick answer.
  Time around_action = from_seconds(0.4);  ///< The wider shot is there before it, and stays after it.
  Time held_gap = from_seconds(1);         ///< A written shot is held through a shorter gap before the next.
};

constexpr Editing editing;

/// What must be seen for a while. A wide shot holds everyone.
struct Need {
  Interval span;
  ShotKind kind = ShotKind::wide;
  std::set<Id<Actor>> on;
  bool is_owed = false;  ///< To a speaker who would otherwise be seen only in wide shots.
};

Time length_of(const Interval& span) { return span.end - span.start; }

bool shows_the_same(const Need& one, const Need& other) {
  return one.kind == other.kind && one.on == other.on;
}

/// The tightest shot that meets both needs.
Need joined(Need one, const Need& other) {
  one.span = {std::min(one.span.start, other.span.start), std::max(one.span.end, other.span.end)};
  if (one.kind == ShotKind::wide || other.kind == ShotKind::wide) return {one.span};
  one.on.insert(other.on.begin(), other.on.end());
  one.is_owed = one.is_owed || other.is_owed;
  if (one.on.size() > 1) {
    one.kind = ShotKind::two_shot;
  } else if (one.kind != other.kind) {
    one.kind = std::max(one.kind, other.kind) == ShotKind::over_shoulder ? ShotKind::over_shoulder
                                                                         : ShotKind::medium;
  }
  return one;
}

/// Each speaker is first seen over a shoulder, then alone, then close, and so round again.
void need_speakers(const std::vector<SpokenTurn>& turns, Time duration, std::vector<Need>& needs) {
  constexpr std::array singles = {ShotKind::over_shoulder, ShotKind::medium, ShotKind::close};
  std::map<Id<Actor>, std::size_t> seen;
  Time spoken_until{};
  for (std::size_t i = 0; i < turns.size(); ++i) {
    const SpokenTurn& turn = turns[i];
    spoken_until = std::max(spoken_until, turn.span.end);
    const Time next = i + 1 < turns.size() ? turns[i + 1].cut : duration;
    const Time lingering = std::max(spoken_until + editing.reaction, turn.cut + editing.shortest);
    const Time end =
        next - spoken_until > editing.silence ? std::min(lingering, next - editing.shortest) : next;
    const bool goes_on = i > 0 && turns[i - 1].speaker == turn.speaker && needs.back().span.end == turn.cut;
    const auto next_shot = [&](Time start, bool differs) {
      const bool was_single = differs && needs.back().on.size() == 1;
      if (was_single && turn.partner)
        return Need{{start, end}, ShotKind::two_shot, {turn.speaker, *turn.partner}};
      ShotKind kind = singles[seen[turn.speaker]++ % singles.size()];
      if (kind == ShotKind::over_shoulder && (turn.to_several || !turn.partner)) kind = ShotKind::medium;
      if (was_single) kind = needs.back().kind == ShotKind::close ? ShotKind::medium : ShotKind::close;
      return Need{{start, end}, kind, {turn.speaker}};
    };
    if (goes_on && length_of(needs.back().span) < editing.long_speech) {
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

std::optional<Need> need_of(const Cue& cue, Id<Actor> actor, const Library& library) {
  const Interval span = around({cue.start, cue.end});
  if (const auto* touch = std::get_if<TouchAction>(&cue.action))
    return Need{span, ShotKind::two_shot, {actor, touch->partner}};
  if (const GestureAction* gesture = as_gesture(cue.action)) {
    // What the author asked for must be seen, whoever is speaking.
    if (!cue.reason.director.empty()) return std::nullopt;
    const BodyMask driven = mask_of(last_key(library.gestures[gesture->gesture]), gesture->hands);
    const Interval telling{cue.start, std::min(cue.end, time_of(cue, Point::stroke) + editing.shortest)};
    return Need{telling, (driven & arms_mask()).any() ? ShotKind::medium : ShotKind::close, {actor}};
  }
  if (const auto* point = std::get_if<PointAction>(&cue.action); point != nullptr && point->target.actor)
    return Need{span, ShotKind::two_shot, {actor, *point->target.actor}};
  return traits_of(cue.action).needs_wide_shot ? std::optional(Need{span}) : std::nullopt;
}

/// A scene opens wide. That gives way to a first speaker who is owed a closer shot, which `needs` begins
/// with.
void need_opening(const std::vector<SpokenTurn>& turns, std::vector<Need>& needs) {
  Time established = editing.establishing;
  if (!turns.empty() && needs.front().is_owed) {
    Interval& single = needs.front().span;
    established =
        std::min({established, single.end - editing.shortest, turns[0].span.end - editing.glimpsed});
    if (std::max(established, single.start) < editing.shortest) {
      single.start = Time();
      return;
    }
  } else if (turns.size() > 1 && turns[1].cut <= editing.longest_establishing) {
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

std::vector<Need> needs_of(const Program& program, const std::vector<SpokenTurn>& turns,
                           const std::set<Id<Actor>>& owed) {
  std::vector<Need> needs;
  need_speakers(turns, program.duration, needs);
  for (Need& need : needs) need.is_owed = need.on.size() == 1 && owed.contains(*need.on.begin());
  need_opening(turns, needs);
  need_overlaps(turns, needs);
  if (turns.size() > 2 && program.actors.size() > 1)
    need_ending(turns.back(), owed.contains(turns.back().speaker), program.duration, needs);
  for (std::uint32_t actor = 0; actor < program.actors.size(); ++actor) {
    for (const Cue& cue : program.actors[actor].cues) {
      if (cue.end <= cue.start) continue;
      if (std::optional<Need> need = need_of(cue, {actor}, program.library))
        needs.push_back(std::move(*need));
    }
  }
  return needs;
}

/// One need at a time, from zero on. Where there is none, the shot is wide.
std::vector<Need> in_sequence(const std::vector<Need>& needs, Time duration) {
  std::vector<Interval> spans;
  std::set<Time> changes = {Time(), duration};
  for (const Need& need : needs) {
    spans.push_back(need.span);
    changes.insert(
        {std::clamp(need.span.start, Time(), duration), std::clamp(need.span.end, Time(), duration)});
  }
  const IntervalIndex index(spans);
  std::vector<Need> sequence;
  for (auto change = changes.begin(); std::next(change) != changes.end(); ++change) {
    std::optional<Need> all;
    index.for_each_at(*change, [&](std::size_t i) { all = all ? joined(*all, needs[i]) : needs[i]; });
    sequence.push_back(all.value_or(Need()));
    sequence.back().span = {*change, *std::next(change)};
  }
  return sequence;
}

/// Joins each piece that is too short to the neighbour with which least is lost.
std::vector<Need> without_flashes(std::vector<Need> pieces) {
  std::vector<Need> kept;
  // In seconds that are shown wider than they need be, the wide shot counting double.
  const auto loss = [](const Need& one, const Need& other) {
    const Need both = joined(one, other);
    const auto lost = [&](const Need& part) {
      if (part.is_owed && both.kind == ShotKind::wide) return Time(std::chrono::hours(24));
      return shows_the_same(part, both) ? Time() : length_of(part.span);
    };
    return (lost(one) + lost(other)) * (both.kind == ShotKind::wide ? 2 : 1);
  };
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    Need& piece = pieces[i];
    const bool has_next = i + 1 < pieces.size();
    const bool is_short = length_of(piece.span) < editing.shortest;
    if (has_next && (shows_the_same(piece, pieces[i + 1]) ||
                     (is_short && (kept.empty() || loss(piece, pieces[i + 1]) < loss(kept.back(), piece))))) {
      pieces[i + 1] = joined(piece, pieces[i + 1]);
      continue;
    }
    if (is_short && !kept.empty()) {
      piece = joined(kept.back(), piece);
      kept.pop_back();
    }
    if (!kept.empty() && shows_the_same(kept.back(), piece)) {
      kept.back().span.end = piece.span.end;
    } else {
      kept.push_back(piece);
    }
  }
  return kept;
}

/// The speakers whom these pieces show only in wide shots.
std::set<Id<Actor>> never_near(const std::vector<Need>& pieces, const std::vector<SpokenTurn>& turns) {
  std::set<Id<Actor>> speakers;
  std::set<Id<Actor>> seen;
  for (const SpokenTurn& turn : turns) {
    speakers.insert(turn.speaker);
    auto piece =
        std::ranges::upper_bound(pieces, turn.span.start, {}, [](const Need& each) { return each.span.end; });
    for (; piece != pieces.end() && piece->span.start < turn.span.end; ++piece) {
      const Time both =
          std::min(piece->span.end, turn.span.end) - std::max(piece->span.start, turn.span.start);
      if (piece->on.contains(turn.speaker) && both >= std::min(editing.glimpsed, length_of(turn.span)))
        seen.insert(turn.speaker);
    }
  }
  std::erase_if(speakers, [&](Id<Actor> speaker) { return seen.contains(speaker); });
  return speakers;
}

/// What the whole scene needs, one thing at a time.
std::vector<Need> sequence_of(const Program& program, const std::vector<SpokenTurn>& turns) {
  std::vector<Need> usual = in_sequence(needs_of(program, turns, {}), program.duration);
  const std::set<Id<Actor>> owed = never_near(without_flashes(usual), turns);
  if (owed.empty()) return usual;
  return in_sequence(needs_of(program, turns, owed), program.duration);
}

void cover(const std::vector<Need>& sequence, const Interval& span, std::vector<Setup>& setups) {
  std::vector<Need> pieces;
  auto need =
      std::ranges::upper_bound(sequence, span.start, {}, [](const Need& each) { return each.span.end; });
  for (; need != sequence.end() && need->span.start < span.end; ++need) {
    pieces.push_back(*need);
    pieces.back().span = {std::max(need->span.start, span.start), std::min(need->span.end, span.end)};
  }
  if (pieces.empty()) pieces.push_back({span});
  for (const Need& piece : without_flashes(std::move(pieces)))
    setups.push_back({piece.span, {.kind = piece.kind, .on = {piece.on.begin(), piece.on.end()}}, true});
}

/// A shot that names nobody goes to whoever speaks.
void follow_speakers(Shot shot, const Interval& span, const std::vector<SpokenTurn>& turns,
                     std::vector<Setup>& setups) {
  const std::vector<const SpokenTurn*> within = turns_within(turns, span);
  const auto subject_of = [&](const SpokenTurn& turn) {
    return turn.speaker == shot.over ? turn.partner.value_or(turn.speaker) : turn.speaker;
  };
  const Id<Actor> anyone{shot.over == Id<Actor>() ? 1U : 0U};
  shot.on = {within.empty() ? anyone : subject_of(*within.front())};
  setups.push_back({span, shot});
  shot.move = {};
  for (const SpokenTurn* turn : within) {
    const Time cut = std::max(turn->cut, setups.back().span.start + editing.shortest);
    if (subject_of(*turn) == shot.on.front() || cut >= turn->span.end || span.end - cut < editing.shortest)
      continue;
    shot.on = {subject_of(*turn)};
    setups.back().span.end = cut;
    setups.push_back({{cut, span.end}, shot});
  }
}

void find_partners(const Program& program, const std::vector<SpokenTurn>& turns, Setup& setup) {
  Shot& shot = setup.shot;
  const auto add_line = [&](Id<Actor> one, Id<Actor> other) {
    const TalkLine line = std::minmax(one, other);
    if (std::ranges::find(setup.lines, line) == setup.lines.end()) setup.lines.push_back(line);
  };
  if (has_exhibit(shot)) {
    if (shot.kind > ShotKind::close) shot.kind = ShotKind::medium;
    return;
  }
  if (shot.on.size() == 1 && shot.kind != ShotKind::wide) {
    const bool has_over = shot.over && shot.over != shot.on.front();
    setup.partner = has_over ? shot.over : partner_within(program, turns, shot.on.front(), setup.span);
    if (setup.partner) add_line(shot.on.front(), *setup.partner);
    if (shot.kind == ShotKind::two_shot && setup.partner) shot.on.push_back(*setup.partner);
    if (shot.kind != ShotKind::close && !setup.partner) shot.kind = ShotKind::medium;
  }
  if (shot.on.size() == 2) add_line(shot.on[0], shot.on[1]);
  if (!setup.lines.empty()) return;
  for (const SpokenTurn* turn : turns_within(turns, setup.span)) {
    if (turn->partner) add_line(turn->speaker, *turn->partner);
  }
}

}  // namespace

std::vector<Setup> setups_of(const Program& program, const Shots& shots) {
  const std::vector<SpokenTurn> turns = spoken_turns(program);
  const std::vector<Need> sequence = sequence_of(program, turns);
  const std::vector<ShotRun> runs = runs_of(shots, program.duration);
  std::vector<Setup> setups;
  for (const ShotRun& run : runs) {
    Shot shot = run.shot ? shots.list[*run.shot] : Shot{.kind = ShotKind::automatic};
    const bool resumes = !run.shot || shot.start != run.span.start;
    if (resumes) shot.move = {};
    const std::size_t first = setups.size();
    if (resumes && first > 0 && &run != &runs.back() && length_of(run.span) < editing.held_gap) {
      setups.back().span.end = run.span.end;
    } else if (shot.kind == ShotKind::automatic) {
      cover(sequence, run.span, setups);
      setups[first].shot.move = shot.move;
    } else if (has_exhibit(shot)) {
      setups.push_back({run.span, shot});
    } else if (shot.on.empty() && shot.kind != ShotKind::wide && shot.kind != ShotKind::free &&
               program.actors.size() > 1) {
      follow_speakers(shot, run.span, turns, setups);
    } else {
      if (shot.on.empty() && program.actors.size() == 1) shot.on.emplace_back();
      setups.push_back({run.span, shot});
    }
  }
  for (Setup& setup : setups) {
    if (setup.shot.kind != ShotKind::free) find_partners(program, turns, setup);
  }
  return setups;
}

}  // namespace troupe
