#include "runtime/body/body_masks.h"
#include "runtime/stage/gatherings/player.h"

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
std::vector<Activity> steady_runs(const std::vector<Activity>& activities) {
  std::vector<Activity> runs;
  for (const Activity& activity : activities) {
    const bool is_fleeting = activity.end - activity.start < bearings.overlap;
    if (!runs.empty() &&
        (is_fleeting || distance_between(runs.back().target, activity.target) < bearings.worth_a_shift)) {
      runs.back().end = activity.end;
    } else {
      runs.push_back({activity.start, activity.kind, activity.target, activity.partners, activity.act,
                      std::nullopt, activity.end});
    }
  }
  return runs;
}

void hold_attitude(Player& player, const Activity& run) {
  auto immediacy = static_cast<float>(run.target.immediacy);
  if (!run.partners.empty() && immediacy > 0.5F) {
    const float distance = on_floor(player.sight_of(run.partners.front(), run.end)).norm();
    immediacy =
        0.5F + (immediacy - 0.5F) * std::clamp(distance / bearings.full_lean_from, bearings.least_lean, 1.0F);
  }
  const AttitudeAction attitude{immediacy, static_cast<float>(run.target.relaxation),
                                run.end - run.start + bearings.overlap, false};
  Cue cue = player.attendees.writer(CueTrack::attitude)
                .cue(attitude, Point::start, run.start, std::string(activity_names[run.kind]));
  if (player.floor.is_seated(player.attendees.actor_index(player.person)))
    cue.mask = spine_mask() | head_mask();
  player.cues.push_back(std::move(cue));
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

void wear_face(Player& player, const Activity& run) {
  const Time onset = bearings.face_onset;
  const auto moods = moods_of(run);
  for (const Interval& unwritten : player.written.face.gaps_in({run.start, run.end}, onset)) {
    for (const Interval& free : player.making_faces.gaps_in(unwritten, onset)) {
      for (const Mood mood : all_values<Mood, 5>()) {
        const float intensity = std::min(moods[mood], bearings.fullest) * player.dial(Automatic::faces);
        if (intensity < bearings.faintest) continue;
        const ExpressionAction face{player.attendees.gathering.faces[mood],
                                    {{Shape::linear, onset, intensity},
                                     {Shape::linear, free.end - free.start - onset, 0.85F * intensity},
                                     {Shape::linear, onset, 0}}};
        player.cues.push_back(
            player.attendees.writer(CueTrack::face)
                .cue(face, Point::start, free.start, std::string(activity_names[run.kind])));
      }
    }
  }
}

}  // namespace

void play_bearing(Player& player) {
  for (const Activity& run : steady_runs(player.activities())) {
    if (player.dial(Automatic::idle) > 0) hold_attitude(player, run);
    wear_face(player, run);
  }
  for (const Activity& activity : player.activities()) {
    if (!activity.speech) continue;
    Cue cue = player.attendees.writer(CueTrack::talk)
                  .cue(*activity.speech, Point::start, activity.start, activity.speech->act);
    cue.end = std::min(cue.end, activity.end);
    player.cues.push_back(std::move(cue));
  }
}

}  // namespace troupe::gatherings
