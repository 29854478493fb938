#include "runtime/body/body_masks.h"
#include "runtime/stage/gatherings/performer.h"

namespace troupe::gatherings {
namespace {

using std::chrono::milliseconds;

struct Bearings {
  Time overlap = milliseconds(900);  ///< An attitude fades in and out for this long.
  double worth_a_shift = 0.06;
  float full_lean_from = 1.6F;  ///< Metres. Two who lean in from nearer would bump heads.
  float least_lean = 0.4F;
  Time face_onset = milliseconds(450);
  float faintest = 0.08F;
  float fullest = 0.85F;
};

constexpr Bearings bearings;

/// Runs of activities whose scores hardly differ are shown as one.
std::vector<Activity> steady_runs(std::span<const Activity> activities) {
  std::vector<Activity> runs;
  for (const Activity& activity : activities) {
    const bool is_fleeting = activity.end - activity.start < bearings.overlap;
    if (!runs.empty() &&
        ((is_fleeting && runs.back().kind != ActivityKind::lent) || share_a_bearing(runs.back(), activity))) {
      runs.back().end = activity.end;
    } else {
      runs.push_back(activity);
    }
  }
  std::erase_if(runs, [](const Activity& run) { return run.kind == ActivityKind::lent; });
  return runs;
}

void hold_attitude(Performer& performer, const Activity& run) {
  auto immediacy = static_cast<float>(run.target.immediacy);
  if (!run.partners.empty() && immediacy > 0.5F) {
    const float distance = on_floor(performer.sight_of(run.partners.front(), run.end)).norm();
    immediacy =
        0.5F + (immediacy - 0.5F) * std::clamp(distance / bearings.full_lean_from, bearings.least_lean, 1.0F);
  }
  const AttitudeAction attitude{immediacy, static_cast<float>(run.target.relaxation),
                                run.end - run.start + bearings.overlap, false};
  Cue cue = performer.attendees.writer(GatheringTrack::attitude)
                .cue(attitude, Point::start, run.start, std::string(activity_names[run.kind]));
  const GroundTrack& ground = performer.presence(performer.person).ground;
  if (ground.seating_at(run.start).depth > 0 || ground.seating_at(run.end).depth > 0)
    cue.mask = spine_mask() | head_mask();
  performer.cues.push_back(std::move(cue));
}

/// After the thesis's Table 13, with milder faces than joy, anger and fear.
EnumArray<Mood, float, 5> moods_of(const Activity& run) {
  const auto warmth = static_cast<float>(run.target.immediacy - 0.5);
  const auto ease = static_cast<float>(run.target.relaxation - 0.5);
  const bool is_heated = run.act && area_of(run.act->category) == social::Area::negative;
  EnumArray<Mood, float, 5> moods{};
  const float joy = warmth < 0 ? 0 : 0.12F + 2 * warmth + std::max(ease, 0.0F);
  moods[Mood::delighted] = 1.5F * (joy - 0.55F);
  moods[Mood::pleased] = std::min(joy, 0.7F) - std::max(moods[Mood::delighted], 0.0F);
  moods[is_heated || warmth < -0.2F ? Mood::hostile : Mood::cold] = warmth < -0.02F ? 0.35F - 2 * warmth : 0;
  moods[Mood::uneasy] = -2 * ease * (warmth < 0 ? 0.5F : 1) - 0.15F;
  return moods;
}

void wear_face(Performer& performer, const Activity& run) {
  const Time onset = bearings.face_onset;
  const auto moods = moods_of(run);
  for (const Interval& unwritten : performer.written.face.gaps_in({run.start, run.end}, onset)) {
    for (const Interval& free : performer.making_faces.gaps_in(unwritten, onset)) {
      for (const Mood mood : all_values<Mood, 5>()) {
        const float intensity = std::min(moods[mood], bearings.fullest) * performer.dial(Automatic::faces);
        if (intensity < bearings.faintest) continue;
        const ExpressionAction face{performer.attendees.gathering.faces[mood],
                                    {{Shape::linear, onset, intensity},
                                     {Shape::linear, free.end - free.start - onset, 0.85F * intensity},
                                     {Shape::linear, onset, 0}}};
        performer.cues.push_back(
            performer.attendees.writer(GatheringTrack::face)
                .cue(face, Point::start, free.start, std::string(activity_names[run.kind])));
      }
    }
  }
}

}  // namespace

bool share_a_bearing(const Activity& one, const Activity& other) {
  return (one.kind == ActivityKind::lent) == (other.kind == ActivityKind::lent) &&
         distance_between(one.target, other.target) < bearings.worth_a_shift;
}

void play_bearing(Performer& performer) {
  for (const Activity& run : steady_runs(performer.played())) {
    if (performer.dial(Automatic::idle) > 0) hold_attitude(performer, run);
    wear_face(performer, run);
  }
}

}  // namespace troupe::gatherings
