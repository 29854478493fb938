#include "runtime/avatar/avatar_face.h"

#include "runtime/figure/face_limits.h"

namespace troupe {
namespace {

struct AvatarFaceModel {
  float jaw_radians = radians(16) / 1024;  ///< For each unit of `open_jaw`.
  float least_jaw_share =
      0.35F;                    ///< A shape that lowers the jaw's flesh less than this moves the lips alone.
  float faintest_block = 0.2F;  ///< A weaker expression is not worth stopping the lips or the lids for.
};

constexpr AvatarFaceModel avatar_face_model;

std::vector<const FaceRole*> roles_of(const Model& model) {
  std::vector<const FaceRole*> roles;
  for (const FaceShape& shape : model.shapes) roles.push_back(role_named(shape.name));
  return roles;
}

/// One of VRM's four, which each turn both eyes.
bool is_whole_look(const FaceRole* role) { return role->name.starts_with("look"); }

std::optional<ShapeGroup> group_of(const FaceRole& role) {
  using Kind = FaceRole::Kind;
  if (role.kind == Kind::viseme || role.kind == Kind::mouth) return ShapeGroup::mouth;
  if (role.kind == Kind::blink) return ShapeGroup::blink;
  return role.kind == Kind::look ? std::optional(ShapeGroup::look) : std::nullopt;
}

/// For each shape, the turn of the jaw bone that comes nearest to what it does, in radians. Nothing where
/// that bone carries no flesh.
std::optional<std::vector<float>> jaw_turns_of_shapes(const Model& model) {
  constexpr std::size_t jaw = index_of(Joint::temporomandibular);
  const auto per_radian = [&](const Vertex& vertex) -> Vector3 {
    float share = 0;
    for (const auto& [bone, weight] : vertex.skin.influences) share += bone == jaw ? weight : 0;
    return share * Vector3::UnitX().cross(vertex.position - model.modelled[jaw].position);
  };
  std::vector<float> turns(model.shapes.size());
  float whole = 0;
  for (const Surface& surface : model.surfaces) {
    for (const Vertex& vertex : surface.mesh.vertices) whole += per_radian(vertex).squaredNorm();
    for (const Morph& morph : surface.morphs) {
      for (const VertexShift& shift : morph.shifts)
        turns[morph.shape.index] += per_radian(surface.mesh.vertices[shift.vertex]).dot(shift.position);
    }
  }
  if (whole == 0) return std::nullopt;
  for (float& turn : turns) turn /= whole;
  return turns;
}

}  // namespace

AvatarFace::AvatarFace(const Model& model, FaceRules rules, const BoneMap& bones,
                       const ReferenceFaces& references)
    : roles_(roles_of(model)),
      rules_(std::move(rules)),
      fit_(model.shapes, references,
           rules_.eyes && rules_.eyes->by_shapes ? looks_by_ranges()
                                                 : bones[Joint::l_eyeball_joint].has_value()),
      jaw_openings_(roles_.size()) {
  const std::optional<std::vector<float>> turns = jaw_turns_of_shapes(model);
  bool leaves_jaw_shut = false;
  for (std::size_t shape = 0; shape < roles_.size(); ++shape) {
    const FaceRole& role = *roles_[shape];
    const bool opens_mouth = role.viseme >= Viseme::aa || role.face[Fap::open_jaw] > 0;
    has_mouth_shapes_ |= opens_mouth;
    const float opening =
        (role.kind == FaceRole::Kind::viseme ? references.visemes[role.viseme] : role.face)[Fap::open_jaw];
    if (turns &&
        (*turns)[shape] > avatar_face_model.least_jaw_share * avatar_face_model.jaw_radians * opening) {
      jaw_openings_[shape] = opening;
    } else if (role.viseme == Viseme::aa || role.face[Fap::open_jaw] > 0) {
      leaves_jaw_shut = true;
    }
  }
  // Unity often takes a lock of hair for the jaw, and VRM never moves that bone.
  const bool may_be_hair = turns && bones[Joint::temporomandibular]->evidence == Evidence::vrm_table;
  turns_jaw_ = turns && (!has_mouth_shapes_ || (leaves_jaw_shut && !may_be_hair));
}

bool AvatarFace::looks_by_ranges() const {
  return rules_.eyes && rules_.eyes->by_shapes && std::ranges::any_of(roles_, is_whole_look);
}

void AvatarFace::weigh_shapes(const FacePose& face, std::vector<float>& weights) const {
  fit_.solve(face, weights);
  if (looks_by_ranges()) weigh_looks(face, weights);
  apply_rules(weights);
}

void AvatarFace::weigh_looks(const FacePose& face, std::vector<float>& weights) const {
  for (std::size_t shape = 0; shape < roles_.size(); ++shape) {
    if (!is_whole_look(roles_[shape])) continue;
    const FacePose& way = roles_[shape]->face;
    const Fap fap = way[Fap::yaw_l_eyeball] != 0 ? Fap::yaw_l_eyeball : Fap::pitch_l_eyeball;
    const LookRange& range = fap == Fap::yaw_l_eyeball ? rules_.eyes->outer
                             : way[fap] > 0            ? rules_.eyes->down
                                                       : rules_.eyes->up;
    const float look = std::copysign(radians_per_fap_unit, way[fap]) * (face[fap] + face[twin_of(fap)]) / 2;
    weights[shape] = std::clamp(range.response_to(look), 0.0F, 1.0F);
  }
}

void AvatarFace::apply_rules(std::vector<float>& weights) const {
  EnumArray<ShapeGroup, float, 3> held_back{};
  for (std::size_t shape = 0; shape < rules_.shapes.size(); ++shape) {
    const auto& [is_binary, overrides] = rules_.shapes[shape];
    float& weight = weights[shape];
    if (is_binary) weight = weight > 0.5F ? 1 : 0;
    const std::optional<ShapeGroup> own = group_of(*roles_[shape]);
    if (!own && weight < avatar_face_model.faintest_block &&
        std::ranges::count(overrides, ShapeOverride::block) > 0)
      weight = 0;
    for (const ShapeGroup kind : all_values<ShapeGroup, 3>()) {
      if (kind == own || weight == 0 || overrides[kind] == ShapeOverride::none) continue;
      held_back[kind] += overrides[kind] == ShapeOverride::block ? 1 : weight;
    }
  }
  for (std::size_t shape = 0; shape < rules_.shapes.size(); ++shape) {
    const std::optional<ShapeGroup> kind = group_of(*roles_[shape]);
    if (!kind || held_back[*kind] == 0) continue;
    weights[shape] *= rules_.shapes[shape].is_binary ? 0 : std::max(1 - held_back[*kind], 0.0F);
  }
}

FacePose AvatarFace::with_own_eye_turns(FacePose face) const {
  if (!rules_.eyes) return face;
  const EyeRanges& eyes = *rules_.eyes;
  const auto turn = [&](Fap fap, const LookRange& positive, const LookRange& negative) {
    const float look = eyes.by_shapes ? 0 : face[fap] * radians_per_fap_unit;
    face[fap] = (look > 0 ? positive : negative).response_to(look) / radians_per_fap_unit;
  };
  turn(Fap::yaw_l_eyeball, eyes.outer, eyes.inner);
  turn(Fap::yaw_r_eyeball, eyes.inner, eyes.outer);
  turn(Fap::pitch_l_eyeball, eyes.down, eyes.up);
  turn(Fap::pitch_r_eyeball, eyes.down, eyes.up);
  return face;
}

float AvatarFace::jaw_turn(const FacePose& face, std::span<const float> weights) const {
  if (!turns_jaw_) return 0;
  float opening = within_reach(face)[Fap::open_jaw];
  for (std::size_t shape = 0; shape < weights.size(); ++shape)
    opening -= weights[shape] * jaw_openings_[shape];
  return avatar_face_model.jaw_radians * std::max(opening, 0.0F);
}

}  // namespace troupe
