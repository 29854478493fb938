#include "runtime/motion/posture.h"

#include "runtime/motion/bends.h"

namespace troupe {
namespace {

/// Degrees at a score of 0 and of 1. At 0.5 there is no change.
struct ScoreRange {
  float low;
  float high;

  float at(float score) const {
    return radians(score < 0.5F ? (1 - 2 * score) * low : (2 * score - 1) * high);
  }
};

/// Degrees in each corner of `Temper`.
struct TemperRange {
  float hostility;
  float dread;
  float dejection;
  float elation;

  float at(const Temper& temper) const {
    return radians(hostility * temper.hostility + dread * temper.dread + dejection * temper.dejection +
                   elation * temper.elation);
  }
};

/// The head and the trunk take half of the thesis's ranges, which read as caricature in full. Its leg
/// angles become a shift of weight, so that the feet stay planted.
struct PostureParameters {
  ScoreRange trunk_bow_by_immediacy{-5.6F, 18};
  ScoreRange head_bow_by_immediacy{-5.6F, -5.6F};  ///< Chin up in reserve; and up again to meet the eyes.
  ScoreRange head_bow{22.5F, -11.25F};
  ScoreRange head_lean{0, 11.25F};
  ScoreRange trunk_lean{0, 5.6F};
  ScoreRange shoulders_raised{7, -3};
  ScoreRange arms_turned_in{30, -18};
  ScoreRange free_arm_out{0, 9};
  ScoreRange elbows{22.5F, -4};
  ScoreRange fingers_closed{32, -9};
  float weight_shift = 0.06F;  ///< A share of the leg's length.

  // The thesis has no posture for responsiveness. Anger bears down, fear shrinks away, sadness droops and
  // joy lifts the chest.
  TemperRange hips_bow{10, -3, 0, -6};
  TemperRange spine_bow{6, 8, 32, -12};
  TemperRange neck_bow{-2, -12, 14, 2};
  TemperRange shoulders_up{6, 12, -8, 1};
  TemperRange shoulders_forward{0, 6, 12, -6};
  TemperRange arms_out{10, -5, -2, 5};
  TemperRange arms_back{8, -4, -10, 0};
  TemperRange elbows_bent{22, 25, -16, 14};
  TemperRange fists{62, 0, -8, -6};
  float shrinking_back = 0.04F;  ///< In dread, as shares of the leg's length.
  float crouch = 0.025F;
  float vigour_range = 0.55F;
};

constexpr PostureParameters postures;

}  // namespace

Temper temper_of(const social::Scores& scores) {
  const auto warmth = static_cast<float>(2 * scores.immediacy - 1);
  const auto tension = static_cast<float>(1 - 2 * scores.relaxation);
  const auto arousal = static_cast<float>(2 * scores.responsiveness - 1);
  const auto both = [](float a, float b) { return std::max(std::min(a, b), 0.0F); };
  const float agitation = both(-warmth, arousal);
  const float afraid = agitation > 0 ? ease_between(0.25F, 1, tension / agitation) : 0;
  return {agitation * (1 - afraid), agitation * afraid, both(-warmth, -arousal), both(warmth, arousal)};
}

float vigour_of(const social::Scores& scores) {
  return 1 + postures.vigour_range * static_cast<float>(2 * scores.responsiveness - 1);
}

BodyPose posture_offsets(const social::Scores& scores, const Skeleton& skeleton, float support) {
  const Temper temper = temper_of(scores);
  const auto immediacy = static_cast<float>(scores.immediacy);
  const auto relaxation = static_cast<float>(scores.relaxation);
  const float bow = postures.trunk_bow_by_immediacy.at(immediacy);
  const float hips_bow = bow / 2 + postures.hips_bow.at(temper);
  const float spine_bow = bow / 2 + postures.spine_bow.at(temper);
  const float lean = postures.trunk_lean.at(relaxation) * support;
  const float leg = leg_length(skeleton);
  BodyPose pose{};
  pose[Bap::root_lateral] = std::max(2 * relaxation - 1, 0.0F) * postures.weight_shift * leg * support;
  pose[Bap::root_frontal] = -(0.2F * hips_bow + postures.shrinking_back * temper.dread) * leg;
  pose[Bap::root_vertical] = -postures.crouch * temper.dread * leg;
  bend_root({hips_bow, 0, -lean}, pose);
  bend_spine({spine_bow, 0, 1.6F * lean}, pose);
  bend_neck({postures.head_bow.at(relaxation) + postures.head_bow_by_immediacy.at(immediacy) +
                 postures.neck_bow.at(temper),
             0, -postures.head_lean.at(relaxation) * support},
            pose);
  for (const Side side : both_sides) {
    const float supports = (1 + support * outward(side)) / 2;
    const float tensed = postures.shoulders_raised.at(relaxation);
    const float raised = tensed + postures.shoulders_up.at(temper);
    move_shoulder(side, raised, tensed + postures.shoulders_forward.at(temper), pose);
    add_mirrored(side, Bap::l_shoulder_flexion, 0.6F * bow - postures.arms_back.at(temper), pose);
    add_mirrored(side, Bap::l_shoulder_abduct,
                 postures.free_arm_out.at(relaxation) * std::lerp(1.0F, 0.3F, supports) - 0.6F * raised +
                     postures.arms_out.at(temper),
                 pose);
    add_mirrored(side, Bap::l_shoulder_twisting, postures.arms_turned_in.at(relaxation), pose);
    add_mirrored(side, Bap::l_elbow_flexion,
                 postures.elbows.at(relaxation) * (1 + supports / 2) + postures.elbows_bent.at(temper), pose);
    for (const Bap finger :
         {Bap::l_index1_flexion, Bap::l_middle1_flexion, Bap::l_ring1_flexion, Bap::l_pinky1_flexion,
          Bap::l_index2_flexion, Bap::l_middle2_flexion, Bap::l_ring2_flexion, Bap::l_pinky2_flexion}) {
      add_mirrored(side, finger, -postures.fingers_closed.at(relaxation) - postures.fists.at(temper), pose);
    }
  }
  return pose;
}

}  // namespace troupe
