#include "runtime/gltf_out/round_eyes.h"

#include "runtime/figure/face_limits.h"

namespace troupe {
namespace {

/// Within the lids, a ball of this radius is nowhere a millimetre under the patch.
constexpr float ball_radius = 0.0365F;

/// Of the left ball. The patch is a paraboloid whose top lies toward the nose.
Vector3 ball_centre() {
  using namespace head_marks;
  const float slope = (eyeball_depth({eye_x + 0.01F, 0}) - eyeball_depth({eye_x - 0.01F, 0})) / 0.02F;
  const float top = eye_x + slope * eyeball_radius;
  const float flatter = ball_radius - eyeball_radius;
  return {top, 0, eyeball_depth({top, 0}) - ball_radius - flatter * flatter / (2 * eyeball_radius)};
}

/// From the left ball's centre to where a line of sight from the eye's joint leaves the ball.
Vector3 sighted(const Vector3& direction, const Vector2& aside = Vector2::Zero()) {
  const Vector3 from = Vector3(head_marks::eye_x + aside.x(), aside.y(), head_marks::eye_z) - ball_centre();
  const float along = from.dot(direction);
  return from +
         (std::sqrt(along * along + ball_radius * ball_radius - from.squaredNorm()) - along) * direction;
}

/// Rings lie in pairs at the edges of the pupil and the iris, to keep those sharp. Radii are in irises.
struct EyeRing {
  float radius;
  float follows_pupil;  ///< Its share of a change in the pupil.
};

constexpr float usual_pupil = pupil_share(0);
constexpr std::array<EyeRing, 9> eye_rings = {{{0.001F, 0},
                                               {usual_pupil / 2, 0.5F},
                                               {usual_pupil - 0.015F, 1},
                                               {usual_pupil + 0.015F, 1},
                                               {0.72F, 0.5F},
                                               {0.81F, 0.33F},
                                               {0.9F, 0.16F},
                                               {0.985F, 0},
                                               {1.015F, 0}}};
constexpr int white_rings = 7;
constexpr float white_reach = radians(56);  ///< Beyond the iris: enough for the widest turn.

Vector3 eye_colour(float radius, float height, Colour iris) {
  if (radius < usual_pupil) return Vector3::Constant(0.006F);
  if (radius > 1) return {0.90F, 0.88F, 0.86F};
  // Light passes through the cornea and pools at the bottom of the iris.
  return 0.85F * (1 - radius * height) * std::lerp(1.25F, 0.22F, ease_between(0.72F, 1, radius)) *
         linear(iris);
}

/// The renderer keeps a glint on the iris, without which an eye looks dull. `toward` is its sign in X.
void add_glint(Mesh& mesh, float toward) {
  add_tube(mesh, 16, 1, [&](float u, float v) {
    const Vector2 round(std::cos(2 * pi * u), std::sin(2 * pi * u));
    const Vector2 place = Vector2(0.28F * toward, 0.34F) + std::lerp(0.16F, 0.001F, v) * round;
    const Vector3 offset = sighted(Vector3::UnitZ(), head_marks::iris_radius * place);
    return Vertex{ball_centre() + 1.003F * offset,
                  {Vector3::Ones()},
                  skin_on(Joint::l_eyeball_joint),
                  offset.normalized()};
  });
}

}  // namespace

Mesh round_eye(Side side, Colour iris, float pupil) {
  constexpr int last_ring = static_cast<int>(eye_rings.size()) - 1;
  const Vector3 ahead = sighted(Vector3::UnitZ());
  Mesh mesh;
  add_tube(mesh, 48, last_ring + white_rings, [&](float u, float v) {
    const auto index = static_cast<int>(std::lround((1 - v) * (last_ring + white_rings)));
    const EyeRing& ring = eye_rings[static_cast<std::size_t>(std::min(index, last_ring))];
    const Vector2 round(std::cos(2 * pi * u), std::sin(2 * pi * u));
    const float radius = ring.radius + ring.follows_pupil * (pupil - usual_pupil);
    Vector3 offset = sighted(Vector3::UnitZ(), radius * head_marks::iris_radius * round);
    if (index > last_ring) {
      const float beyond = white_reach * static_cast<float>(index - last_ring) / white_rings;
      offset = turn_about(ahead.cross(offset).normalized(), beyond) * offset;
    }
    return Vertex{ball_centre() + offset,
                  {eye_colour(ring.radius, round.y(), iris)},
                  skin_on(Joint::l_eyeball_joint),
                  offset.normalized()};
  });
  add_glint(mesh, -outward(side));
  return side == Side::left ? mesh : mirrored(mesh);
}

JointFrame round_eye_frame(const Proportions& body, const JointFrame& skull, const FacePose& face,
                           Side side) {
  const auto sided = [&](const Vector3& left) {
    return Vector3(outward(side) * left.x(), left.y(), left.z());
  };
  const Vector3 gaze = drawn_gaze(eye_rotation(face, side), body.face.eyes) * Vector3::UnitZ();
  const Rotation turn = turn_between(sided(sighted(Vector3::UnitZ())), sided(sighted(sided(gaze))));
  const float thrust = within_reach(face)[side == Side::left ? Fap::thrust_l_eyeball : Fap::thrust_r_eyeball];
  const Vector3 centre = sided(ball_centre()) + Vector3(0, 0, thrust * size_of(FapUnit::eye_separation));
  return {carried_by(body.skeleton, Joint::skullbase, skull, from_head(body, centre)), skull.rotation * turn};
}

}  // namespace troupe
