#pragma once

#include "runtime/camera/shot_analysis.h"

namespace troupe {

/// The camera operator's judgement.
struct Camerawork {
  std::size_t most_judged = 24;  ///< Moments at which sight lines are tried.
  std::size_t most_guarded = 8;  ///< Faces that are kept clear.
  std::size_t least_crowd = 6;
  int open_orbit = 80;  ///< Degrees: sets are best seen from within this.
  float free_field_of_view = radians(35);
  float least_distance = 0.6F;   ///< Metres.
  float behind_shoulder = 2.1F;  ///< Metres.
  float farthest_shoulder = 2.5F;
  float insert_distance = 1.3F;
  float largest_shoulder = 1.6F;        ///< How many times larger than the subject it is shown.
  float steepest_shoulder = 0.3F;       ///< Between the heights of the two heads.
  float three_quarters = radians(22);   ///< Between where a lone subject faces and the camera.
  float beside_business = radians(35);  ///< The same, for one who is busy with a prop,
  float raking = radians(52);           ///< and for the one whom a two-shot favours,
  float raking_upright = radians(32);   ///< in a picture that is too narrow for two abreast.
  float off_the_front = radians(15);    ///< From +Z, for one who addresses the viewer,
  float off_the_turn = radians(1.5F);   ///< and for one who turns to it.
  float edge_on = radians(60);          ///< From here a door or a board is hard to make out.
  float over_the_lying =
      0.7F;  ///< The slope at which the camera looks down on them; half of it in a wide shot.
  std::array<float, 2> losing_face = {radians(42), radians(85)};    ///< Of one who speaks or reacts.
  std::array<float, 2> turning_back = {radians(80), radians(115)};  ///< Of any other, and in a wide shot.
  float off_the_line = 0.1F;  ///< The least distance from it, as a share of the camera's.
  float usual_wide = 4.5F;  ///< Metres from the top of the picture to the bottom; in more, people look small.
  float usual_near = 1.5F;  ///< The same, for any nearer shot.
  float largest_single = 1.55F;     ///< A near shot takes in no more for a gesture that nobody wrote,
  float largest_with_head = 1.65F;  ///< or for the head of a bystander.
  float largest_with_thing = 3.5F;  ///< In more, one who points is shown without the thing.
  float largest_still = 6.5F;       ///< An automatic wide shot that takes in more goes with those who walk,
  float worth_tracking = 0.75F;     ///< if it then takes in less than this share.
  float through_wall = 0.8F;        ///< From the last place inside a room to the first outside it.
  float hides_people = 1.8F;        ///< The height of what does.
  float widest_lens = radians(55);

  // The place that costs least is taken.
  float beyond_wall = 2000;
  float hidden_face = 400;
  float crossed_line = 100;
  float crossed_in_company = 3;  ///< Among three or more, no one line holds for long.
  float hidden_thing = 30;       ///< For a prop that can be carried, while it is handled.
  float removed_wall = 22;
  float vanishing = 40;  ///< For one who is seen to appear from nowhere, or to vanish.
  float lost_face = 30;
  float share_in_wide = 0.2F;  ///< Of the costs of a hidden or a lost face, in a wide shot.
  float hidden_fixture = 4;    ///< For any other, which its user must hide in part.
  float hand_before_face = 10;
  float small_people = 8;
  float cut_bystander = 5;
  float hidden_trunk = 2.5F;
  float intruder = 3;  ///< For another actor between the camera and a lone subject, at the picture's side.
  float nearer = 1;
  float upstage = 0.5F;
  float above_eyes = radians(5);  ///< The rise that costs 1. It costs by its square.
  float poor_single = 4;          ///< For one that costs more, the other way to take it is tried.
};

inline constexpr Camerawork camerawork;

constexpr float square(float value) { return value * value; }

/// From a given side some of a crowd always hide others, and climbing to see them all would distort everyone.
inline bool is_on_a_crowd(const ShotAnalysis& analysis) {
  return analysis.setup.shot.kind == ShotKind::wide && analysis.subjects.size() >= camerawork.least_crowd;
}

/// For the side from which the subjects are seen. `eye` is in the world at the middle of the shot.
float angle_cost(const ShotAnalysis& analysis, ShotKind kind, const Vector3& eye, float orbit, float aspect);

/// For faces that are turned away when they should be seen, however briefly.
float faces_cost(const ShotAnalysis& analysis, ShotKind kind, const Vector3& eye);

/// For whatever is in the way. Every `stride`th sample is judged.
float sight_cost(const ShotAnalysis& analysis, ShotKind kind, const Vector3& eye, std::size_t stride);

}  // namespace troupe
