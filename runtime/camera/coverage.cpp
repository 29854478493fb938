#include "runtime/camera/coverage.h"

#include "runtime/camera/exhibit.h"
#include "runtime/camera/needs.h"
#include "runtime/program/cast.h"

namespace troupe {
namespace {

bool shows_the_same(const Need& one, const Need& other) {
  return one.kind == other.kind && one.on == other.on && one.is_to_camera == other.is_to_camera;
}

/// The tightest shot that meets both needs.
Need joined(Need one, const Need& other) {
  one.span = {std::min(one.span.start, other.span.start), std::max(one.span.end, other.span.end)};
  if (one.kind == ShotKind::wide || other.kind == ShotKind::wide) return {one.span};
  const bool needs_hands = one.is_business || other.is_business;
  one.on.insert(other.on.begin(), other.on.end());
  one.is_owed = one.is_owed || other.is_owed;
  one.is_to_camera = (one.is_to_camera || other.is_to_camera) && one.on.size() == 1;
  one.is_business = one.is_business && other.is_business;
  if (one.on.size() > 1) {
    one.kind = ShotKind::two_shot;
  } else if (one.kind != other.kind) {
    const bool has_shoulder = std::max(one.kind, other.kind) == ShotKind::over_shoulder;
    one.kind = has_shoulder && !one.is_to_camera && !needs_hands ? ShotKind::over_shoulder : ShotKind::medium;
  }
  return one;
}

/// One need at a time, from zero on. Where there is none the shot is wide, unless business just before it can
/// keep the picture.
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
    if (!all && !sequence.empty() && sequence.back().is_business &&
        *std::next(change) - *change < editing.shortest)
      all = sequence.back();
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
      kept.back().is_business &= piece.is_business;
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
std::vector<Need> sequence_of(const Program& program, const Attendance& attendance,
                              const std::vector<SpokenTurn>& turns) {
  std::vector<Need> usual = in_sequence(needs_of(program, attendance, turns, {}), program.duration);
  const std::set<Id<Actor>> owed = never_near(without_flashes(usual), turns);
  if (owed.empty()) return usual;
  return in_sequence(needs_of(program, attendance, turns, owed), program.duration);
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
  for (const Need& piece : without_flashes(std::move(pieces))) {
    setups.push_back({.span = piece.span,
                      .shot = {.kind = piece.kind, .on = {piece.on.begin(), piece.on.end()}},
                      .is_automatic = true,
                      .is_on_business = piece.is_business,
                      .establishes = piece.kind == ShotKind::wide && piece.span.start == Time()});
  }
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

/// A shot is only on those who are in view, and while none of them is, it is wide on whoever else is.
std::vector<Setup> on_those_in_view(const std::vector<Setup>& wished, const Attendance& attendance) {
  std::vector<Setup> setups;
  for (const Setup& whole : wished) {
    std::set<Time> cuts = {whole.span.end};
    for (const ThresholdCrossing& crossing : attendance.crossings()) {
      if (!whole.is_automatic && whole.shot.kind != ShotKind::wide && crossing.time > whole.span.start &&
          crossing.time < whole.span.end && std::ranges::count(whole.shot.on, crossing.actor) > 0)
        cuts.insert(crossing.time);
    }
    Time start = whole.span.start;
    for (const Time end : cuts) {
      Setup& setup = setups.emplace_back(whole);
      Shot& shot = setup.shot;
      if (start != whole.span.start) shot.move = {};
      setup.span = {std::exchange(start, end), end};
      std::erase_if(shot.on, [&](Id<Actor> actor) { return !attendance.is_in_view(actor, setup.span); });
      if (shot.over && !attendance.is_in_view(*shot.over, setup.span)) shot.over.reset();
      if (shot.on.empty() && !has_exhibit(shot) && shot.kind != ShotKind::free) shot.kind = ShotKind::wide;
    }
  }
  return setups;
}

void find_partners(const Program& program, const Attendance& attendance, const std::vector<SpokenTurn>& turns,
                   Setup& setup) {
  Shot& shot = setup.shot;
  const auto add_line = [&](Id<Actor> one, Id<Actor> other) {
    const TalkLine line = std::minmax(one, other);
    if (std::ranges::find(setup.lines, line) == setup.lines.end()) setup.lines.push_back(line);
  };
  if (has_exhibit(shot)) {
    if (shot.kind > ShotKind::close) shot.kind = ShotKind::medium;
    return;
  }
  if (shot.on.size() == 1 && setup.is_on_business) return;
  if (shot.on.size() == 1 && shot.kind != ShotKind::wide) {
    const bool has_over = shot.over && shot.over != shot.on.front();
    setup.partner =
        has_over ? shot.over : partner_within(program, attendance, turns, shot.on.front(), setup.span);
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
  const Attendance attendance(program);
  const std::size_t cast_size = cast_of(program).size();
  const std::vector<SpokenTurn> turns = spoken_turns(program, attendance);
  const std::vector<Need> sequence = sequence_of(program, attendance, turns);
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
               cast_size > 1) {
      follow_speakers(shot, run.span, turns, setups);
    } else {
      if (shot.on.empty() && cast_size == 1) shot.on.emplace_back();
      setups.push_back({run.span, shot});
    }
  }
  setups = on_those_in_view(setups, attendance);
  for (Setup& setup : setups) {
    if (setup.shot.kind != ShotKind::free) find_partners(program, attendance, turns, setup);
  }
  return setups;
}

}  // namespace troupe
