#include "runtime/figure/swaying.h"

#include "runtime/figure/drapes.h"
#include "runtime/figure/hair.h"

namespace troupe {
namespace {

struct SwayStyles {
  SwayStyle falling_hair{.most_shift = 0.07F,
                         .most_turn = 0.4F,
                         .tilting = 0.7F,
                         .room = 0,
                         .sliding = 0.9F,
                         .lift = 0.5F,
                         .spread = 0.7F,
                         .whirl = 0.03F};
  SwayStyle ponytail{.most_shift = 0.10F,
                     .most_turn = 0.45F,
                     .tilting = 1,
                     .room = 0.012F,
                     .sliding = 1,
                     .lift = 0.8F,
                     .spread = 0.9F,
                     .whirl = 0.02F};
  SwayStyle cloth{.most_shift = 0.06F,
                  .most_turn = 0.35F,
                  .tilting = 0,
                  .room = 0,
                  .sliding = 0.55F,
                  .lift = 0.15F,
                  .spread = 0.75F,
                  .whirl = 0.11F};
  float loosest_cloth = 1.35F;  ///< It is 1 at the knee.
};

constexpr SwayStyles sway_styles;

/// Nearly the same while it is short, and never longer than `most`.
Vector3 softly_within(const Vector3& vector, float most) {
  return vector * most / std::sqrt(most * most + vector.squaredNorm());
}

bool hangs_from_hips(const Skin& skin) {
  constexpr std::array joints = {Joint::sacroiliac, Joint::l_hip, Joint::r_hip, Joint::l_knee, Joint::r_knee};
  return std::ranges::any_of(joints, [&](Joint joint) { return index_of(joint) == skin.influences[0].bone; });
}

}  // namespace

bool has_loose_hair(const Appearance& looks) {
  return looks.hat != Hat::headscarf && (looks.hair == HairStyle::bob || looks.hair == HairStyle::flowing ||
                                         looks.hair == HairStyle::ponytail);
}

bool has_loose_cloth(const Appearance& looks) {
  return looks.skirt != Skirt::none || looks.outfit == Outfit::lab_coat || looks.outfit == Outfit::apron;
}

Swaying Swaying::of_hair(const Mesh& mesh, const Appearance& looks, const Proportions& body) {
  const bool is_tied = looks.hair == HairStyle::ponytail;
  Swaying hair(is_tied ? sway_styles.ponytail : sway_styles.falling_hair, body.head_scale);
  if (!has_loose_hair(looks)) return hair;
  const Sitter sitter{looks, body, HeadShape(body), Detail::distant};
  const std::function<float(const Vector3&)> looseness_at = hair_looseness(sitter);
  for (VertexIndex i = 0; i < mesh.vertices.size(); ++i) {
    const Vertex& vertex = mesh.vertices[i];
    const Vector3 point = (vertex.position - body.head_origin) / body.head_scale;
    // Hats and glasses let no light in, as hair does.
    const float looseness = vertex.finish.flesh > 0 ? looseness_at(point) : 0;
    if (looseness == 0) continue;
    // Hair lies round the head as far as the chin, and below that on the back.
    const float on_back = is_tied ? 1 : ease_between(head_marks::chin, 1.6F * head_marks::chin, point.y());
    const Vector3 round = Vector3(point.x(), 0, point.z()).normalized();
    hair.vertices_.push_back(
        {i, looseness, ((1 - on_back) * round - on_back * Vector3::UnitZ()).normalized(), vertex.skin});
  }
  return hair;
}

Swaying Swaying::of_cloth(const Mesh& mesh, const Appearance& looks, const Proportions& body) {
  Swaying cloth(sway_styles.cloth, body.scale);
  if (!has_loose_cloth(looks)) return cloth;
  // All depends on the place alone, so a coat moves as the skirt under it does.
  for (VertexIndex i = 0; i < mesh.vertices.size(); ++i) {
    const Vertex& vertex = mesh.vertices[i];
    const float along = along_drape(body, vertex.position.y());
    if (along <= 0 || vertex.finish.flesh > 0 || !hangs_from_hips(vertex.skin)) continue;
    // Cloth round two legs is about twice as wide as it is deep, so most of it faces the front or the back.
    const Vector3 facing(0.3F * vertex.position.x(), 0, vertex.position.z());
    cloth.vertices_.push_back({i, std::min(along * std::sqrt(along), sway_styles.loosest_cloth),
                               facing / std::max(facing.norm(), 0.03F * body.scale), vertex.skin});
  }
  return cloth;
}

void Swaying::sway(const Lag& lag, const Vector3& pivot, const BoneMotions& motions,
                   std::span<PosedVertex> posed) const {
  if (lag == Lag()) return;
  const Vector3 turn =
      softly_within(lag.turn.cwiseProduct(Vector3(style_.tilting, 1, style_.tilting)), style_.most_turn);
  const float whirl = scale_ * style_.whirl * turn.y() * turn.y() / style_.most_turn;
  for (const auto& [index, looseness, modelled_outward, skin] : vertices_) {
    Eigen::Vector4f carried = Eigen::Vector4f::Zero();
    const Eigen::Vector4f direction(modelled_outward.x(), 0, modelled_outward.z(), 0);
    for (const auto& [bone, weight] : skin.influences) {
      if (weight == 0) break;
      carried += weight * (motions[bone].matrix * direction);
    }
    const Vector3 out = carried.head<3>();
    Vector3& position = posed[index].position;
    Vector3 behind = softly_within(lag.shift + turn.cross(position - pivot), scale_ * style_.most_shift);
    // It may float up in a fall, but it does not stretch.
    const float rise = std::max(std::exchange(behind.y(), 0.0F), 0.0F);
    const float away = behind.dot(out);
    const Vector3 along = style_.sliding * (behind - away * out) + style_.lift * rise * Vector3::UnitY();
    const float spread = std::max(away + style_.spread * rise + whirl, -scale_ * style_.room);
    position += looseness * (along + (spread - std::min(along.dot(out), 0.0F)) * out);
  }
}

}  // namespace troupe
