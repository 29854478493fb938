#include "runtime/camera/coverage.h"

#include "runtime/base/map_to_vector.h"
#include "runtime/camera/addressing.h"
#include "runtime/camera/cutting.h"
#include "runtime/camera/exhibit.h"
#include "runtime/program/cast.h"

namespace troupe {
namespace {

/// The start of the automatic coverage, unless a written shot has shown the place by then.
std::optional<Time> opening_of(const Shots& shots, const std::vector<ShotRun>& runs) {
  for (const ShotRun& run : runs) {
    const ShotKind kind = run.shot ? shots.list[*run.shot].kind : ShotKind::automatic;
    if (kind == ShotKind::automatic) return run.span.start;
    if (kind == ShotKind::wide || kind == ShotKind::free) break;
  }
  return std::nullopt;
}

/// Cuts those stretches of a scene for which no shot is written.
class Editor {
 public:
  Editor(const Program& program, const Attendance& attendance, const std::vector<SpokenTurn>& turns,
         std::optional<Time> opening)
      : program_(program),
        attendance_(attendance),
        opening_(opening),
        needs_(needs_of_talk(attendance, turns, opening, program.duration)) {
    std::ranges::move(needs_of_actions(program, attendance, turns), std::back_inserter(needs_));
    std::erase_if(needs_, [](const Need& need) { return need.span.end <= need.span.start; });
    std::ranges::stable_sort(needs_, {}, start_of);
    index_ = IntervalIndex(map_to_vector(needs_, &Need::span));
  }

  void cover(const Interval& span, std::vector<Setup>& setups) const {
    std::vector<const Need*> needs;
    index_.for_each_at(span.start, [&](std::size_t i) { needs.push_back(&needs_[i]); });
    auto later = std::ranges::upper_bound(needs_, span.start, {}, start_of);
    for (; later != needs_.end() && later->span.start < span.end; ++later) needs.push_back(&*later);
    for (const FramedSpan& piece : best_cut(needs, span, attendance_)) setups.push_back(setup_of(piece));
  }

 private:
  static Time start_of(const Need& need) { return need.span.start; }

  Setup setup_of(const FramedSpan& piece) const {
    const Framing& framing = piece.framing;
    Setup setup{.span = piece.span,
                .shot = {.kind = framing.kind, .on = {framing.on.begin(), framing.on.end()}},
                .is_automatic = true,
                .is_on_business = framing.is_on_business,
                .establishes = framing.kind == ShotKind::wide && piece.span.start == opening_,
                .is_tight = framing.is_tight,
                .needs_hands = piece.needs_hands,
                .insert = framing.insert};
    // One who speaks while still coming in would walk out of a still picture.
    if (framing.kind != ShotKind::wide && framing.on.size() == 1 && !framing.is_on_business &&
        framing.thing.empty()) {
      const auto position_at = [&](Time time) { return attendance_.position(*framing.on.begin(), time); };
      setup.tracks = (position_at(piece.span.end) - position_at(piece.span.start)).norm() > editing.long_step;
      if (setup.tracks) setup.shot.kind = ShotKind::medium;
    }
    const Place* place = place_named(program_.scenery.get(), framing.thing);
    if (place != nullptr || prop_named(program_.scenery.get(), framing.thing) != nullptr)
      setup.shot.look = {place != nullptr ? place->sight : Vector3(0, 0, 0), std::nullopt, framing.thing};
    return setup;
  }

  const Program& program_;
  const Attendance& attendance_;
  std::optional<Time> opening_;
  std::vector<Need> needs_;
  IntervalIndex index_;
};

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

void find_partners(const Attendance& attendance, const std::vector<SpokenTurn>& turns, Setup& setup) {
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
    setup.partner = has_over ? shot.over : partner_within(attendance, turns, shot.on.front(), setup.span);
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

/// A mere end of a look that laps into the shot does not count.
void find_lookers(const std::vector<Addressing>& addressing, const std::vector<SpokenTurn>& turns,
                  Setup& setup) {
  const Shot& shot = setup.shot;
  const std::vector<const SpokenTurn*> within = turns_within(turns, setup.span);
  for (Id<Actor> actor; actor.index < addressing.size(); ++actor.index) {
    if (shot.on.empty() ? has_exhibit(shot) : std::ranges::count(shot.on, actor) == 0) continue;
    Time looking = addressing[actor.index].within(setup.span);
    for (const SpokenTurn* turn : within) {
      if (turn->speaker == actor && turn->is_to_camera)
        looking += std::min(turn->span.end, setup.span.end) - std::max(turn->span.start, setup.span.start);
    }
    if (looking > editing.into_move) setup.lookers.push_back(actor);
  }
}

}  // namespace

std::vector<Setup> setups_of(const Program& program, const Shots& shots) {
  const Attendance attendance(program);
  const std::size_t cast_size = cast_of(program).size();
  const std::vector<SpokenTurn> turns = spoken_turns(program, attendance);
  const std::vector<ShotRun> runs = runs_of(shots, program.duration);
  const Editor editor(program, attendance, turns, opening_of(shots, runs));
  std::vector<Setup> setups;
  for (const ShotRun& run : runs) {
    Shot shot = run.shot ? shots.list[*run.shot] : Shot{.kind = ShotKind::automatic};
    const bool resumes = !run.shot || shot.start != run.span.start;
    if (resumes) shot.move = {};
    const std::size_t first = setups.size();
    if (resumes && first > 0 && length_of(run.span) < editing.shortest) {
      setups.back().span.end = run.span.end;
    } else if (shot.kind == ShotKind::automatic) {
      editor.cover(run.span, setups);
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
  const auto addressing = map_to_vector(program.actors, [](const Actor& actor) { return Addressing(actor); });
  for (Setup& setup : setups) {
    if (setup.shot.kind != ShotKind::free) find_partners(attendance, turns, setup);
    find_lookers(addressing, turns, setup);
  }
  return setups;
}

}  // namespace troupe
