#include "runtime/avatar/measuring.h"

#include <algorithm>

namespace troupe {
namespace {

using Box = Eigen::AlignedBox3f;

enum class Region : std::uint8_t { trunk, thigh, head, foot, other };

Region region_of(const Vertex& vertex) {
  const std::size_t bone = vertex.skin.influences[0].bone;
  if (bone >= joint_count) return Region::other;
  const Joint joint = all_joints[bone];
  if (is_within(joint, Joint::skullbase)) return Region::head;
  if (is_within(joint, Joint::l_ankle) || is_within(joint, Joint::r_ankle)) return Region::foot;
  if (joint == Joint::l_hip || joint == Joint::r_hip) return Region::thigh;
  const bool is_collar = parent_of(joint) == Joint::vt1;
  return joint <= Joint::sacroiliac || (joint >= Joint::vl5 && joint <= Joint::vt1) || is_collar
             ? Region::trunk
             : Region::other;
}

/// The surfaces in the neutral pose.
class NeutralBody {
 public:
  explicit NeutralBody(const Model& model) {
    const BoneMotions motions = motions_between(model.modelled, bone_frames(frames_of(model.skeleton, {})));
    std::vector<PosedVertex> posed;
    for (const Surface& surface : model.surfaces) {
      carry(surface.mesh, motions, posed);
      const auto first = static_cast<VertexIndex>(points_.size());
      for (std::size_t i = 0; i < posed.size(); ++i)
        points_.push_back({posed[i].position, region_of(surface.mesh.vertices[i]),
                           surface.mesh.vertices[i].skin.influences[0].bone, !surface.morphs.empty()});
      for (const auto& [a, b, c] : surface.mesh.triangles)
        triangles_.push_back({first + a, first + b, first + c});
    }
  }

  struct Point {
    Vector3 position;
    Region region;
    std::size_t bone;
    bool has_shapes;
  };

  using Choice = std::function<bool(const Point&)>;

  Box bounds(const Choice& chosen) const {
    Box box;
    for (const Point& point : points_) {
      if (chosen(point)) box.extend(point.position);
    }
    return box;
  }

  /// Of a level cut, which finds the faces of a coarse mesh too.
  Box bounds_at(float height, const Choice& chosen) const {
    Box box;
    for (const Triangle& triangle : triangles_) {
      for (std::size_t i = 0; i < 3; ++i) {
        const Point& from = points_[triangle[i]];
        const Point& to = points_[triangle[(i + 1) % 3]];
        const float share = (height - from.position.y()) / (to.position.y() - from.position.y());
        if (share >= 0 && share <= 1 && chosen(from) && chosen(to))
          box.extend(Vector3(from.position + share * (to.position - from.position)));
      }
    }
    return box;
  }

  void move_by(const Vector3& shift) {
    for (Point& point : points_) point.position += shift;
  }

 private:
  std::vector<Point> points_;
  std::vector<Triangle> triangles_;
};

NeutralBody::Choice in(Region region) {
  return [region](const NeutralBody::Point& point) { return point.region == region; };
}

Box or_else(const Box& box, const Box& otherwise) { return box.isEmpty() ? otherwise : box; }

Box around(const Vector3& centre, const Vector3& radii) {
  return {Vector3(centre - radii), Vector3(centre + radii)};
}

void stand_on_floor(NeutralBody& body, Skeleton& skeleton) {
  const Vector3 ankle = skeleton.centre[Joint::l_ankle];
  const float leg = leg_length(skeleton);
  const Box feet = or_else(body.bounds(in(Region::foot)), around(ankle, leg * Vector3(0.1F, 0.09F, 0.12F)));
  const Vector3& root = skeleton.centre[Joint::root];
  const Vector3 shift(-root.x(), -std::min(feet.min().y(), ankle.y()), -root.z());
  body.move_by(shift);
  for (Vector3& centre : skeleton.centre) centre += shift;
  Outline& outline = skeleton.outline;
  outline.heel = std::min(feet.min().z(), ankle.z()) + shift.z();
  outline.toe = std::max(feet.max().z(), ankle.z() + 0.05F * leg) + shift.z();
  for (const Side side : both_sides) {
    const Vector3& above = skeleton.centre[on_side(side, Joint::l_ankle)];
    Vector3& ball = skeleton.centre[on_side(side, Joint::l_metatarsal)];
    if (ball.z() < std::lerp(above.z(), outline.toe, 0.3F) || ball.z() > outline.toe || ball.y() < 0 ||
        ball.y() > above.y())
      ball = {above.x(), 0.2F * above.y(), std::lerp(above.z(), outline.toe, 0.62F)};
    skeleton.centre[on_side(side, Joint::l_subtalar)] = above - Vector3(0, 0.15F * above.y(), 0);
    skeleton.centre[on_side(side, Joint::l_midtarsal)] = (above + ball) / 2;
  }
}

void measure_trunk_slices(const NeutralBody& body, Skeleton& skeleton) {
  const Vector3& hip = skeleton.centre[Joint::l_hip];
  const Vector3& shoulder = skeleton.centre[Joint::l_shoulder];
  const float length = std::max(shoulder.y() - hip.y(), 0.05F);
  const float across = std::abs(shoulder.x());
  constexpr std::array<float, 4> shares = {0, 0.39F, 0.75F, 1};
  for (std::size_t level = 0; level < shares.size(); ++level) {
    const float height = hip.y() + shares[level] * length;
    const Box usual = around({0, height, 0}, across * Vector3(0.8F, 0, 0.55F));
    const Box cut = or_else(body.bounds_at(height,
                                           [&](const NeutralBody::Point& point) {
                                             return point.region == Region::trunk ||
                                                    (level == 0 && point.region == Region::thigh);
                                           }),
                            usual);
    // Wings, tails and packs are not what hands must keep out of.
    const float widest = level >= index_of(TrunkLevel::chest) ? 0.92F * across : 1.5F * across;
    const float half_width = std::clamp(cut.sizes().x() / 2, 0.2F * across, widest);
    const float front = std::max(cut.max().z(), cut.min().z() + 0.02F);
    skeleton.outline.trunk[level] = {height, half_width + 0.001F, front,
                                     std::max(cut.min().z(), front - 3 * half_width - 0.02F)};
  }
}

void measure_head(const NeutralBody& body, const BoneMap& bones, Skeleton& skeleton) {
  const Vector3 skull = skeleton.centre[Joint::skullbase];
  const Box whole =
      or_else(body.bounds(in(Region::head)), around(skull + Vector3(0, 0.07F, 0), {0.08F, 0.11F, 0.1F}));
  // Hair is mostly a mesh of its own, and may hang far below the chin.
  const NeutralBody::Choice is_face = [](const auto& point) {
    return point.region == Region::head && point.has_shapes;
  };
  const Box face = or_else(body.bounds(is_face), whole);
  const float lowest = face.min().y();
  constexpr float thickest_hair = 0.03F;
  const float crown = std::max({face.max().y(), whole.max().y() - thickest_hair, skull.y() + 0.02F});
  const float chin = std::clamp(lowest, skull.y() - 0.4F * (crown - skull.y()), skull.y());
  const float eye_level =
      bones[Joint::l_eyeball_joint] ? skeleton.centre[Joint::l_eyeball_joint].y() : (chin + crown) / 2;
  const Box with_hair = or_else(body.bounds_at(eye_level, in(Region::head)), whole);
  const Box bare = body.bounds_at(eye_level, is_face);
  const Box cut = !bare.isEmpty() && bare.sizes().x() > with_hair.sizes().x() / 2 ? bare : with_hair;
  const float mouth = std::lerp(chin, eye_level, 0.38F);
  const float front = or_else(body.bounds_at(mouth, in(Region::head)), cut).max().z();
  Outline& outline = skeleton.outline;
  // A body that has no neck, such as a box with a face, is as wide as all that lies beside the face.
  const Box beside = body.bounds_at(eye_level, [&](const NeutralBody::Point& point) {
    return point.position.z() > (cut.center().z() + front) / 2;
  });
  const float half_width = std::max(cut.merged(beside).sizes().x() / 2, 0.01F);
  outline.head_radii = {half_width, (crown - chin) / 2,
                        std::clamp((front - with_hair.min().z()) / 2, 0.01F, 1.3F * half_width)};
  outline.head_centre = {0, (chin + crown) / 2, front - outline.head_radii.z()};
  outline.mouth = {0, mouth, front};
  for (const Side side : both_sides) {
    const Joint eye = on_side(side, Joint::l_eyeball_joint);
    if (!bones[eye])
      skeleton.centre[eye] = {outward(side) * 0.42F * half_width, eye_level,
                              front - 0.3F * outline.head_radii.z()};
    for (const Joint near : {Joint::l_eyelid_joint, Joint::l_eyebrow_joint})
      skeleton.centre[on_side(side, near)] = skeleton.centre[eye];
  }
}

/// The joints that a hand lacks were put where a person has them. They are drawn in or out to end with its
/// flesh.
void fit_digits(const NeutralBody& body, const BoneMap& bones, Side side, Skeleton& skeleton) {
  const Joint wrist = on_side(side, Joint::l_wrist);
  const Box hand = body.bounds([&](const NeutralBody::Point& point) {
    return point.bone < joint_count && is_within(all_joints[point.bone], wrist);
  });
  if (hand.isEmpty()) return;
  const Skeleton usual = skeleton;
  const float longest = tip_of(usual, on_side(side, Joint::l_middle3)).y();
  for (Joint joint = next_joint(wrist); is_within(joint, wrist); joint = next_joint(joint)) {
    Joint base = joint;
    while (!bones[base]) base = parent_of(base);
    const Joint below = next_joint(joint);
    if (parent_of(below) == joint && bones[below]) continue;
    const Vector3& from = usual.centre[base];
    const float stretch =
        std::clamp((from.y() - hand.min().y()) / std::max(from.y() - longest, 1e-3F), 0.4F, 1.5F);
    skeleton.centre[joint] = from + stretch * (usual.centre[joint] - from);
  }
}

}  // namespace

void measure(Model& model, const BoneMap& bones) {
  NeutralBody body(model);
  stand_on_floor(body, model.skeleton);
  measure_trunk_slices(body, model.skeleton);
  measure_head(body, bones, model.skeleton);
  for (const Side side : both_sides) fit_digits(body, bones, side, model.skeleton);
}

}  // namespace troupe
