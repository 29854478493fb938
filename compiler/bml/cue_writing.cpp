#include "compiler/bml/cue_writing.h"

#include <utility>

#include "runtime/body/body_masks.h"
#include "runtime/motion/plan.h"

namespace troupe {
namespace {

/// Beneath a posture that is only held for a while, which would otherwise be averaged with it.
constexpr double resting_posture_priority = 0.9;
constexpr double takeover_step = 1e-9;

struct PlannedCue {
  const Block* block;
  const Behaviour* behaviour;
  TimedAction timed;
  Time start;
  Phases phases;
  bool named;  ///< The first cue of a behaviour has its id.
  double priority = 1;
  BodyMask mask = BodyMask().set();

  Time at(Point point) const { return start + phases[point]; }
  bool is(Channel channel) const { return behaviour->channel == channel; }
};

/// Lets a look last until `release`.
void hold_until(PlannedCue& look, Time release, const Library& library) {
  std::get<GazeAction>(look.timed.action).hold = std::max(release - look.at(Point::stroke), Time());
  look.phases = phases_of(look.timed.action, library, {});
}

/// Each look ends as the next sets off, unless the author has said when.
void end_open_looks(std::vector<PlannedCue>& cues, const Library& library) {
  PlannedCue* last = nullptr;
  for (PlannedCue& cue : cues) {
    if (!cue.is(Channel::gaze)) continue;
    if (last != nullptr && cue.start < last->at(Point::relax) && !last->behaviour->points[2].tied &&
        !last->behaviour->points[3].tied)
      hold_until(*last, cue.start, library);
    last = &cue;
  }
}

/// A shift becomes one look for each gap between other looks, up to the next shift or the end of the file.
void spread_gaze_shifts(std::vector<PlannedCue>& cues, Time end, const Library& library) {
  std::vector<PlannedCue> pieces;
  for (auto shift = cues.begin(); shift != cues.end(); ++shift) {
    if (!shift->is(Channel::resting_gaze)) continue;
    const auto next = std::find_if(shift + 1, cues.end(),
                                   [](const PlannedCue& cue) { return cue.is(Channel::resting_gaze); });
    const Time until = next != cues.end() ? next->start : std::max(end, shift->at(Point::relax));
    PlannedCue piece = *shift;
    const auto add_piece = [&](Time release) {
      if (release <= piece.start) return;
      piece.timed.time = piece.start;
      hold_until(piece, release, library);
      pieces.push_back(piece);
      piece.named = false;
    };
    for (const PlannedCue& look : cues) {
      if (!look.is(Channel::gaze) || look.start >= until || look.at(Point::relax) <= piece.start) continue;
      add_piece(look.start);
      piece.start = look.at(Point::relax);
    }
    add_piece(until);
  }
  std::erase_if(cues, [](const PlannedCue& cue) { return cue.is(Channel::resting_gaze); });
  cues.insert(cues.end(), pieces.begin(), pieces.end());
}

/// Two movements of one arm would be averaged, so the one whose stroke comes later takes over.
void pass_arms_on(std::vector<PlannedCue>& cues) {
  std::vector<PlannedCue*> movements;
  for (PlannedCue& cue : cues) {
    if (cue.is(Channel::arms)) movements.push_back(&cue);
  }
  std::ranges::stable_sort(movements, {}, [](const PlannedCue* cue) { return cue->at(Point::stroke); });
  Time busy_until = Time::min();
  double priority = 1;
  for (PlannedCue* cue : movements) {
    cue->priority = priority = cue->start < busy_until ? priority + takeover_step : 1;
    // At a higher priority it would take the head from looks and nods too.
    if (priority > 1 && as_gesture(cue->timed.action) != nullptr) cue->mask &= ~head_mask();
    busy_until = std::max(busy_until, cue->at(Point::end));
  }
}

std::vector<PlannedCue> plan_cues(std::span<const Block> blocks, const Library& library) {
  std::vector<PlannedCue> cues;
  Time end{};
  for (const Block& block : blocks) {
    end = std::max(end, block.end);
    for (const Behaviour& behaviour : block.behaviours) {
      if (behaviour.dropped || !behaviour.perform) continue;
      bool first = true;
      for (TimedAction& timed : behaviour.perform(behaviour)) {
        const Phases phases = phases_of(timed.action, library, {});
        const Time start = timed.time - phases[timed.point];
        const bool rests = behaviour.channel == Channel::resting_posture && !is_travel(timed.action);
        cues.push_back({&block, &behaviour, std::move(timed), start, phases, std::exchange(first, false),
                        rests ? resting_posture_priority : 1});
      }
    }
  }
  std::ranges::stable_sort(cues, {}, &PlannedCue::start);
  end_open_looks(cues, library);
  spread_gaze_shifts(cues, end, library);
  pass_arms_on(cues);
  // In the order written, so that the first block to use an id keeps it.
  std::ranges::stable_sort(cues, {},
                           [](const PlannedCue& cue) { return cue.behaviour->element->name_span.begin; });
  return cues;
}

/// An id is unique only in its block, but a cue's is so in the whole performance.
std::string free_id(const PlannedCue& cue, std::set<std::string>& taken) {
  const std::string own = cue.behaviour->id();
  // Such an id was made up for a dialect's behaviour that had none of its own.
  if (!cue.named || own.find('@') != std::string::npos) return {};
  for (const std::string& id : {own, cue.block->element->text_or("id") + "-" + own}) {
    if (taken.insert(id).second) return id;
  }
  return {};
}

}  // namespace

void write_cues(std::span<const Block> blocks, Lowering& lowering) {
  std::set<std::string> taken;
  for (const DraftCue& cue : lowering.draft.cues) taken.insert(cue.cue.id);
  std::map<Channel, Track> tracks;
  for (PlannedCue& planned : plan_cues(blocks, lowering.assets.library())) {
    const Channel channel = is_travel(planned.timed.action) ? Channel::ground : planned.behaviour->channel;
    Track& track = tracks.try_emplace(channel, lowering, std::string(channel_names[channel])).first->second;
    DraftCue& cue = track.add(*planned.behaviour->element, std::move(planned.timed.action));
    cue.cue.id = free_id(planned, taken);
    cue.cue.priority = planned.priority;
    cue.cue.mask = planned.mask;
    cue.start = {TimeExpression::Base::part_start, planned.timed.time};
    cue.own_point.name = point_names[planned.timed.point];
    cue.may_be_late = true;
  }
}

}  // namespace troupe
