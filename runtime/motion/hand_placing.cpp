#include "runtime/motion/hand_placing.h"

#include "runtime/base/curves.h"
#include "runtime/body/clearance.h"
#include "runtime/body/joint_limits.h"
#include "runtime/body/reach.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/landmarks.h"

namespace troupe {
namespace {

/// Lengths are shares of the arm's length. Costs are per metre or per radian, squared.
struct PlacingParameters {
  float palm_radius = 0.035F;
  float forearm_radius = 0.055F;
  float shortest_lever = 0.07F;  ///< From a placed fingertip, for tilting about it to help.
  float most_tilt = radians(35);
  float deepest_forearm = 0.04F;   ///< Within a stout trunk, past which the hand gives way.
  float most_excess = radians(3);  ///< Likewise, of the shoulder past its range.
  float giving_way = 0.12F;        ///< In one round.
  int most_rounds = 10;
  float longest_reach = 0.985F;
  float cost_of_missing = 3000;
  float cost_of_wrist_strain = 1.6F;
  float cost_of_wrist_bend = 0.12F;
  float cost_of_shoulder_strain = 40;
  float cost_of_lifting = 1;
  float cost_of_sinking_in = 500;
};

constexpr PlacingParameters placing;

/// Solves one arm for one key. Vectors are in the actor's frame.
class ArmSolver {
 public:
  ArmSolver(const Skeleton& skeleton, Side side, const HandKey& key, BodyPose& pose)
      : skeleton_(skeleton), side_(side), key_(key), pose_(pose), length_(arm_length(skeleton)) {
    const BodyPlace place = place_of(skeleton, side, key.at);
    const JointFrame carrier = frame_of(skeleton, pose, place.carrier);
    chest_ = frame_of(skeleton, pose, Joint::vt1).rotation;
    // Directions turn with the landmark, so a hand at the brow follows the head. A thigh may be level or
    // upright.
    frame_ = key.at == Landmark::thigh ? chest_ : carrier.rotation;
    goal_ = carried_by(skeleton, place.carrier, carrier, place.point) + direction(key.offset) * place.scale;
    shape_hand(side, key.shape, pose);
    lift_shoulder();
    base_ = frame_of(skeleton, pose, joint(Joint::l_acromioclavicular));
    contact_ = contact_point();
  }

  /// Poses the arm with the elbow lifted so far, and returns the cost of the result.
  float solve(float lift) {
    twist_forearm(side_, 0, pose_);
    const Vector3 shoulder = child_frame(skeleton_, pose_, joint(Joint::l_shoulder), base_).position;
    Vector3 wrist_goal = goal_ - (goal_ - shoulder).normalized() * contact_.norm() / 2;
    float strain = 0;
    float miss = 0;
    for (int round = 0; round < 5; ++round) {
      const Vector3 span = wrist_goal - shoulder;
      const Vector3 elbow = turn_about(span.normalized(), lift * outward(side_)) * easy_elbow(span);
      const Vector3 reachable =
          shoulder + span.normalized() * std::min(span.norm(), placing.longest_reach * length_);
      for (const Bap bap : rotations_of(joint(Joint::l_shoulder))) pose_[bap] = 0;
      reach(skeleton_, base_, {joint(Joint::l_wrist), reachable, elbow}, pose_);
      strain = turn_hand();
      const JointFrame wrist = arm_frames()[2];
      const Vector3 error = goal_ - (wrist.position + wrist.rotation * contact_);
      miss = error.norm();
      wrist_goal = wrist.position + error;
    }
    const float bend = std::hypot(pose_[bap(Bap::l_wrist_flexion)], 2 * pose_[bap(Bap::l_wrist_pivot)]);
    const auto squared = [](float value) { return value * value; };
    return placing.cost_of_missing * squared(std::min(miss, 0.03F)) +
           placing.cost_of_wrist_strain * squared(strain) + placing.cost_of_wrist_bend * squared(bend) +
           placing.cost_of_shoulder_strain * squared(shoulder_excess(side_, pose_)) +
           placing.cost_of_lifting * squared(lift - radians(key_.elbow));
  }

  float cost_of_sinking_in(const BodyVolume& body) const {
    const auto [shoulder, elbow, wrist] = arm_frames();
    const float radius = placing.forearm_radius * length_;
    return placing.cost_of_sinking_in *
           (body.way_out(elbow.position, radius).squaredNorm() +
            body.way_out((elbow.position + wrist.position) / 2, radius).squaredNorm());
  }

  /// Takes the deepest part of the hand out of the body. A hand that touches with a fingertip first tilts
  /// about it, so that the touch is kept; otherwise the goal moves. False if no part is inside.
  bool make_room(const BodyVolume& body) {
    const auto [point, way] = body.deepest_of_hand(side_, arm_frames()[2], pose_);
    if (way.norm() < 0.001F) return false;
    const Vector3 lever = point - goal_;
    const bool on_a_fingertip = key_.part == HandPart::index || key_.part == HandPart::thumb;
    if (on_a_fingertip && !key_.fingers.isZero() && lever.norm() > placing.shortest_lever * length_ &&
        tilted_ < placing.most_tilt) {
      const float angle = std::clamp(way.norm() / lever.norm(), placing.most_tilt / 6, placing.most_tilt / 2);
      frame_ = turn_about(lever.cross(way).normalized(), angle) * frame_;
      tilted_ += angle;
    } else {
      goal_ += way;
    }
    return true;
  }

  /// An upper arm that is shorter than the trunk is deep cannot get round it, and an arm that tried would
  /// flip on the way. The hand then stays further from the shoulder, or further out. False if it need not.
  bool give_way(const BodyVolume& body) {
    const auto [shoulder, elbow, wrist] = arm_frames();
    const TrunkSlice& hips = skeleton_.outline.trunk[TrunkLevel::hips];
    const bool is_stout = hips.front - hips.back > (elbow.position - shoulder.position).norm();
    if (!is_stout || place_of(skeleton_, side_, key_.at).carrier == Joint::skullbase) return false;
    const float step = placing.giving_way * length_;
    if (shoulder_excess(side_, pose_) > placing.most_excess) {
      goal_ += step * (goal_ - shoulder.position).normalized();
      return true;
    }
    for (const float along : {0.25F, 0.5F, 0.75F}) {
      const Vector3 point = elbow.position + along * (wrist.position - elbow.position);
      if (body.way_out(point, placing.forearm_radius * length_).norm() < placing.deepest_forearm * length_)
        continue;
      goal_ += chest_ * Vector3(outward(side_) * step, 0, 0);
      return true;
    }
    return false;
  }

 private:
  Joint joint(Joint left) const { return on_side(side_, left); }
  Bap bap(Bap left) const { return on_side(side_, left); }

  Vector3 direction(const Vector3& out_up_forward) const {
    return frame_ * Vector3(out_up_forward.x() * outward(side_), out_up_forward.y(), out_up_forward.z());
  }

  std::array<JointFrame, 3> arm_frames() const {
    const JointFrame shoulder = child_frame(skeleton_, pose_, joint(Joint::l_shoulder), base_);
    const JointFrame elbow = child_frame(skeleton_, pose_, joint(Joint::l_elbow), shoulder);
    return {shoulder, elbow, child_frame(skeleton_, pose_, joint(Joint::l_wrist), elbow)};
  }

  /// The elbow trails behind a low hand, hangs under a level one, and comes forward and out of a high one.
  Vector3 easy_elbow(const Vector3& span) const {
    const float height = (chest_.conjugate() * span).normalized().y();
    const float out = std::lerp(0.3F, 1.1F, ease_between(0.4F, 0.95F, height));
    const float forward = std::lerp(-0.55F, 0.45F, ease_between(-0.6F, 0.5F, height));
    return chest_ * Vector3(out * outward(side_), -1, forward);
  }

  /// The collarbone follows a hand that goes high, or across the body.
  void lift_shoulder() {
    const Vector3 span = chest_.conjugate() *
                         (goal_ - frame_of(skeleton_, pose_, joint(Joint::l_shoulder)).position) / length_;
    move_shoulder(side_, radians(16) * ease_between(0, 1, span.y()),
                  radians(12) * ease_between(0.1F, 0.7F, -span.x() * outward(side_)), pose_);
    for (const Bap left : {Bap::l_sternoclavicular_abduct, Bap::l_sternoclavicular_rotate}) {
      pose_[bap(left)] = within_limits(bap(left), pose_[bap(left)]);
    }
  }

  /// From the wrist to the part of the hand that is placed, in the wrist's frame.
  Vector3 contact_point() const {
    if (key_.part == HandPart::wrist) return Vector3::Zero();
    if (key_.part == HandPart::palm) return palm_offset(skeleton_, side_);
    const Joint last = joint(key_.part == HandPart::index ? Joint::l_index3 : Joint::l_thumb3);
    const JointFrame hand = frame_of(skeleton_, pose_, joint(Joint::l_wrist));
    const Vector3 tip =
        carried_by(skeleton_, last, frame_of(skeleton_, pose_, last), tip_of(skeleton_, last));
    return hand.rotation.conjugate() * (tip - hand.position);
  }

  /// Twists the forearm and bends the wrist toward the key's directions. Returns the angle still lacking.
  float turn_hand() {
    const Rotation forearm = arm_frames()[0].rotation *
                             turn_about(axis_of(bap(Bap::l_elbow_flexion)), pose_[bap(Bap::l_elbow_flexion)]);
    const Vector3 along = -Vector3::UnitY();
    const Vector3 palm = -Vector3::UnitX() * outward(side_);
    const Vector3 wanted_palm = forearm.conjugate() * direction(key_.palm);
    const Vector3 wanted_along = forearm.conjugate() * direction(key_.fingers);
    Rotation wanted = Rotation::Identity();
    if (!key_.fingers.isZero()) {
      wanted = key_.palm.isZero() ? turn_between(along, wanted_along)
                                  : turn_between(along, palm, wanted_along, wanted_palm);
    } else if (!key_.palm.isZero()) {
      wanted = turn_between(palm, along, wanted_palm, along);
    }
    const std::array baps = {bap(Bap::l_wrist_twisting), bap(Bap::l_wrist_flexion), bap(Bap::l_wrist_pivot)};
    const Vector3 angles =
        angles_about({axis_of(baps[0]), axis_of(baps[1]), axis_of(baps[2])}, wanted, Vector3::Zero());
    twist_forearm(side_, angles.x() * mirror_sign(side_, Bap::l_wrist_twisting), pose_);
    pose_[baps[1]] = within_limits(baps[1], angles.y());
    pose_[baps[2]] = within_limits(baps[2], angles.z());
    return wanted.angularDistance(forearm.conjugate() * arm_frames()[2].rotation);
  }

  const Skeleton& skeleton_;
  Side side_;
  const HandKey& key_;
  BodyPose& pose_;
  float length_;
  Rotation chest_;
  Rotation frame_;
  Vector3 goal_;
  JointFrame base_;
  Vector3 contact_;
  float tilted_ = 0;
};

}  // namespace

void place_hand(const Skeleton& skeleton, Side side, const HandKey& key, BodyPose& pose) {
  const BodyVolume body(skeleton, pose);
  ArmSolver arm(skeleton, side, key, pose);
  for (int round = 0; round < placing.most_rounds; ++round) {
    float best_lift = 0;
    float least = std::numeric_limits<float>::max();
    for (int change = -30; change <= 80; change += 5) {
      const float lift = radians(key.elbow + static_cast<float>(change));
      float cost = arm.solve(lift);
      cost += arm.cost_of_sinking_in(body);
      if (cost < least) {
        least = cost;
        best_lift = lift;
      }
    }
    arm.solve(best_lift);
    if (!arm.give_way(body) && !arm.make_room(body)) return;
  }
}

void place_hand_simply(const Skeleton& skeleton, Side side, const HandKey& key, BodyPose& pose) {
  ArmSolver(skeleton, side, key, pose).solve(radians(key.elbow));
}

void place_palm(const Skeleton& skeleton, Side side, HandKey key, BodyPose& pose) {
  key.at = Landmark::shoulder;
  const BodyPlace place = place_of(skeleton, side, key.at);
  const JointFrame carrier = frame_of(skeleton, pose, place.carrier);
  key.offset = (key.offset - carried_by(skeleton, place.carrier, carrier, place.point)) / place.scale;
  for (Vector3* vector : {&key.offset, &key.palm, &key.fingers}) {
    *vector = carrier.rotation.conjugate() * *vector;
    vector->x() *= outward(side);
  }
  place_hand_simply(skeleton, side, key, pose);
}

Vector3 palm_offset(const Skeleton& skeleton, Side side) {
  return 0.7F * (skeleton.centre[on_side(side, Joint::l_middle1)] -
                 skeleton.centre[on_side(side, Joint::l_wrist)]) -
         Vector3::UnitX() * outward(side) * placing.palm_radius * arm_length(skeleton);
}

}  // namespace troupe
