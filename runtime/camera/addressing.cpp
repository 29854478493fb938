#include "runtime/camera/addressing.h"

#include "runtime/motion/viewer.h"

namespace troupe {
namespace {

constexpr Time after_turning = std::chrono::milliseconds(1500);

const Target* aim_of(const Cue& cue) {
  if (const auto* gaze = std::get_if<GazeAction>(&cue.action)) return &gaze->target;
  if (const auto* point = std::get_if<PointAction>(&cue.action)) return &point->target;
  const auto* turn = std::get_if<FaceAction>(&cue.action);
  return turn != nullptr ? &turn->target : nullptr;
}

}  // namespace

bool is_lens(const Target& target) { return !target.actor && (!target.point || target.name == lens_name); }

Addressing::Addressing(const Actor& actor) {
  std::vector<Interval> all;
  for (const Cue& cue : actor.cues) {
    const auto* speech = std::get_if<SpeechAction>(&cue.action);
    if (speech != nullptr && speech->is_to_camera) all.push_back({cue.start, cue.end});
    const Target* target = aim_of(cue);
    if (target == nullptr || is_automatic(cue) || !is_lens(*target)) continue;
    all.push_back({cue.start, std::holds_alternative<FaceAction>(cue.action)
                                  ? cue.end + after_turning
                                  : std::min(time_of(cue, Point::relax), cue.end)});
  }
  std::ranges::sort(all, {}, &Interval::start);
  for (const Interval& span : all) {
    if (spans_.empty() || span.start > spans_.back().end) spans_.push_back(span);
    spans_.back().end = std::max(spans_.back().end, span.end);
  }
}

Time Addressing::within(const Interval& span) const {
  Time sum{};
  auto each = std::ranges::upper_bound(spans_, span.start, {}, &Interval::end);
  for (; each != spans_.end() && each->start < span.end; ++each)
    sum += std::min(each->end, span.end) - std::max(each->start, span.start);
  return sum;
}

bool Addressing::seeks_lens(const Cue& cue) const {
  const Target* target = aim_of(cue);
  if (target == nullptr || is_lens(*target)) return target != nullptr;
  // For a speaker who is turned far from +Z, the director of dialogue puts the viewer at a point.
  return is_automatic(cue) && std::holds_alternative<GazeAction>(cue.action) && !target->actor &&
         target->name.empty() && within({cue.start, time_of(cue, Point::stroke)}) > Time();
}

}  // namespace troupe
