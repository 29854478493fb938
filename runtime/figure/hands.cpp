#include "runtime/figure/anatomy.h"
#include "runtime/figure/body_parts.h"
#include "runtime/figure/finishes.h"
#include "runtime/mesh/bones.h"

namespace troupe {
namespace {

constexpr std::array<Joint, 4> knuckles = {Joint::l_index1, Joint::l_middle1, Joint::l_ring1,
                                           Joint::l_pinky1};

Joint joint_after(Joint joint, std::size_t steps) { return all_joints[index_of(joint) + steps]; }

/// Builds a left hand onto a forearm. Its rings have ten vertices: five across the back of the hand from
/// thumb to little finger, then five back across the palm.
class HandBuilder {
 public:
  HandBuilder(Cage& cage, const Appearance& looks, const Proportions& body)
      : cage_(cage), body_(body), flesh_(skin_finish(looks)), size_(body.hand) {}

  void add_to(const Loop& wrist) {
    const Loop heel = palm_ring(0.020F, 0.032F, 0.0185F, 0);
    const Loop middle = palm_ring(0.056F, 0.040F, 0.0165F, 0);
    const Loop knuckle_row = palm_ring(0.080F, 0.041F, 0.0135F, 0.25F);
    const Loop webs = palm_ring(0.098F, 0.040F, 0.0110F, 0.85F);
    join_rings(cage_, heel, wrist);
    join_rows(cage_, middle, heel);
    join_rings(cage_, knuckle_row, middle);
    join_rings(cage_, webs, knuckle_row);
    for (std::size_t i = 0; i < knuckles.size(); ++i) {
      add_finger(knuckles[i], {webs[i], webs[i + 1], webs[8 - i], webs[9 - i]});
    }
    add_thumb({heel[0], middle[0], middle[9], heel[9]});
  }

 private:
  const Vector3& centre(Joint joint) const { return body_.skeleton.centre[joint]; }

  /// `bend` is how far the ring follows the fingers.
  Loop palm_ring(float down, float half_width, float half_thickness, float bend) {
    Loop ring;
    for (std::size_t i = 0; i < 10; ++i) {
      const std::size_t column = i < 5 ? i : 9 - i;
      const float across = 1 - static_cast<float>(column) / 2;
      const float arch =
          0.072F * down * (across - 0.25F) * (across - 0.25F) * ease_between(0.04F, 0.08F, down);
      const Vector3 offset((i < 5 ? 1.0F : -1.0F) * half_thickness * (1.12F - 0.25F * across * across),
                           arch - down, half_width * across);
      const Skin fingers = blend(skin_on(knuckles[std::max<std::size_t>(column, 1) - 1]),
                                 skin_on(knuckles[std::min<std::size_t>(column, 3)]), 0.5F);
      ring.push_back(add_vertex(cage_, {centre(Joint::l_wrist) + size_ * offset, flesh_,
                                        blend(skin_on(Joint::l_wrist), fingers, bend)}));
    }
    return ring;
  }

  void extend(Loop& ring, const Vector3& at, const Vector3& ahead, float radius, const Skin& skin) {
    const Loop next = add_ring(cage_, {at, flesh_, skin}, size_ * radius * ahead,
                               size_ * radius * Vector3::UnitX(), 4, radians(45));
    join_rings(cage_, next, ring);
    ring = next;
  }

  /// The last two bones of a digit, from `joint` to the tip.
  void finish_digit(Loop& ring, Joint joint, const Vector3& ahead, float radius) {
    const Joint last = joint_after(joint, 1);
    const Vector3 tip = tip_of(body_.skeleton, last);
    const Vector3 step = size_ * (tip - centre(last)).normalized();
    extend(ring, centre(joint) + 0.006F * step, ahead, radius,
           blend(skin_on(parent_of(joint)), skin_on(joint), 0.85F));
    extend(ring, centre(last), ahead, 0.94F * radius, blend(skin_on(joint), skin_on(last), 0.55F));
    extend(ring, tip - 0.008F * step, ahead, 0.90F * radius, skin_on(last));
    extend(ring, tip + 0.001F * step, ahead, 0.55F * radius, skin_on(last));
    close_below(cage_, ring);
  }

  void add_finger(Joint knuckle, Loop ring) {
    const Joint second = joint_after(knuckle, 1);
    const float radius = knuckle == Joint::l_pinky1 ? 0.0080F : 0.0090F;
    extend(ring, centre(second) + Vector3(0, 0.008F * size_, 0), Vector3::UnitZ(), radius,
           blend(skin_on(knuckle), skin_on(second), 0.1F));
    finish_digit(ring, second, Vector3::UnitZ(), radius);
  }

  void add_thumb(Loop ring) {
    for (const VertexIndex index : ring) {
      Skin& skin = cage_.vertices[index].skin;
      skin = blend(skin, skin_on(Joint::l_thumb1), 0.3F);
    }
    const Vector3 ahead = Vector3(0, 1, 1).normalized();
    extend(ring, centre(Joint::l_thumb2) + size_ * Vector3(0, 0.006F, -0.004F), ahead, 0.0118F,
           blend(skin_on(Joint::l_thumb1), skin_on(Joint::l_thumb2), 0.15F));
    finish_digit(ring, Joint::l_thumb2, ahead, 0.0106F);
  }

  Cage& cage_;
  const Proportions& body_;
  Finish flesh_;
  float size_;
};

}  // namespace

Mesh hands_mesh(const Appearance& looks, const Proportions& body, Detail detail) {
  Cage cage;
  Loop ring;
  const auto extend = [&](float along, float ease) {
    const Loop next = add_arm_ring(cage, body, along, ease, skin_finish(looks), 10, radians(18));
    if (!ring.empty()) join_rings(cage, next, ring);
    ring = next;
  };
  const float sleeve = sleeve_end(looks.sleeves);
  extend(sleeve - 0.1F, -0.002F);
  for (const float along : {0.62F, 0.86F, 1.0F, 1.14F, 1.36F, 1.7F, 1.92F, 2.0F}) {
    if (along > sleeve - 0.05F) extend(along, 0);
  }
  const std::size_t first_of_hand = cage.vertices.size();
  HandBuilder(cage, looks, body).add_to(ring);
  for (Vertex& vertex : std::span(cage.vertices).subspan(first_of_hand)) {
    vertex.position = on_modelled_arm(body.skeleton, vertex.position);
  }
  // Fingers are so thin that they need one level less than the rest.
  const int level = detail == Detail::close ? 2 : std::min(detail_levels[detail].subdivisions, 1);
  return smoothed(with_mirror_image(cage), level);
}

}  // namespace troupe
