#include "runtime/gltf_out/figure_model.h"

#include "runtime/avatar/arkit.h"
#include "runtime/gltf_out/round_eyes.h"

namespace troupe {
namespace {

struct PartLook {
  std::string_view name;
  float roughness;
};

constexpr EnumArray<Part, PartLook, part_count> part_looks = {
    {{{"face", 0.7F}, {"hair", 0.55F}, {"top", 0.95F}, {"hands", 0.7F}, {"legs", 0.95F}, {"shoes", 0.55F}}}};
constexpr float eye_roughness = 0.15F;

void add_morph(Surface& surface, std::size_t shape, std::vector<VertexShift> shifts) {
  if (!shifts.empty()) surface.morphs.push_back({{static_cast<std::uint32_t>(shape)}, std::move(shifts)});
}

Surface face_surface(const Figure& figure, std::span<const FaceTarget> targets) {
  const PartLook& look = part_looks[Part::face];
  Surface face = painted_surface(std::string(look.name), figure.mesh(Part::face), look.roughness);
  for (Vertex& vertex : face.mesh.vertices) vertex.skin = skin_on(Joint::skullbase);
  for (std::size_t shape = 0; shape < targets.size(); ++shape)
    add_morph(face, shape, target_shifts(figure.face_rig(), targets[shape]));
  return face;
}

Surface eyes_surface(Colour iris, std::span<const FaceTarget> targets) {
  const auto both_eyes = [&](const FacePose& face) {
    Mesh mesh = round_eye(Side::left, iris, pupil_share(face[Fap::dilate_l_pupil]));
    append(mesh, round_eye(Side::right, iris, pupil_share(face[Fap::dilate_r_pupil])));
    return mesh;
  };
  Surface eyes = painted_surface("eyes", both_eyes({}), eye_roughness);
  for (std::size_t shape = 0; shape < targets.size(); ++shape) {
    const FaceTarget& target = targets[shape];
    if (target.fap != Fap::dilate_l_pupil && target.fap != Fap::dilate_r_pupil) continue;
    FacePose face{};
    face[*target.fap] = target.peak;
    const Mesh changed = both_eyes(face);
    std::vector<VertexShift> shifts;
    for (VertexIndex i = 0; i < changed.vertices.size(); ++i) {
      const Vertex &from = eyes.mesh.vertices[i], &to = changed.vertices[i];
      if (to.position != from.position)
        shifts.push_back({i, to.position - from.position, to.normal - from.normal});
    }
    add_morph(eyes, shape, std::move(shifts));
  }
  return eyes;
}

Surface on_head(Surface surface, const Proportions& body) {
  for (Vertex& vertex : surface.mesh.vertices) vertex.position = from_head(body, vertex.position);
  for (Morph& morph : surface.morphs) {
    for (VertexShift& shift : morph.shifts) shift.position *= body.head_scale;
  }
  return surface;
}

}  // namespace

Surface painted_surface(const std::string& name, Mesh mesh, float roughness) {
  for (Vertex& vertex : mesh.vertices) {
    // As in the renderer, red light travels furthest under skin, and some light reaches everywhere.
    const Vector3 open = Vector3::Constant(vertex.openness) + (std::sqrt(vertex.openness) - vertex.openness) *
                                                                  vertex.finish.flesh *
                                                                  Vector3(0.75F, 0.25F, 0.15F);
    vertex.finish.colour.array() *= 0.15F + 0.85F * open.array();
    vertex.openness = 1;
  }
  return {.name = name, .mesh = std::move(mesh), .material = {.name = name, .roughness = roughness}};
}

FigureModel::FigureModel(const Appearance& looks, Detail detail, ShapeSet shapes)
    : body_(proportions_of(looks)), shape_set_(shapes) {
  if (shapes == ShapeSet::mpeg4) targets_ = face_targets();
  model.skeleton = body_.skeleton;
  model.modelled = modelled_frames(body_.skeleton);
  place_eyes({}, model.modelled);
  for (const FaceTarget& target : targets_) model.shapes.add({target.name});

  const Figure figure(looks, detail);
  Surface face = face_surface(figure, targets_);
  Surface eyes = on_head(eyes_surface(looks.eyes, targets_), body_);
  if (shapes == ShapeSet::arkit) add_arkit_shapes(figure.face_rig(), face, eyes);
  model.surfaces.push_back(on_head(std::move(face), body_));
  model.surfaces.push_back(std::move(eyes));
  for (const Part part : std::span(all_parts).subspan(1)) {
    const PartLook& look = part_looks[part];
    model.surfaces.push_back(painted_surface(std::string(look.name), figure.mesh(part), look.roughness));
  }
}

/// The face is still in head space, and the eyes are in the model's.
void FigureModel::add_arkit_shapes(const FaceRig& rig, Surface& face, Surface& eyes) {
  for (const std::string_view name : arkit_shapes) {
    const FaceRole& role = *role_named(name);
    const std::size_t shape = model.shapes.add({role.name}).index;
    add_morph(face, shape, role_shifts(rig, role));
    if (role.kind != FaceRole::Kind::look) continue;
    BoneFrames looking = model.modelled;
    place_eyes(role.face, looking);
    std::vector<VertexShift> shifts;
    for (VertexIndex i = 0; i < eyes.mesh.vertices.size(); ++i) {
      const Vertex& vertex = eyes.mesh.vertices[i];
      const std::size_t bone =
          index_of(vertex.position.x() > 0 ? Joint::l_eyeball_joint : Joint::r_eyeball_joint);
      const Rotation turn = looking[bone].rotation * model.modelled[bone].rotation.inverse();
      const Vector3 offset = vertex.position - model.modelled[bone].position;
      const VertexShift shift{i, turn * offset - offset, turn * vertex.normal - vertex.normal};
      if (shift.position.norm() > 1e-5F) shifts.push_back(shift);
    }
    add_morph(eyes, shape, std::move(shifts));
  }
}

void FigureModel::place_eyes(const FacePose& face, BoneFrames& bones) const {
  for (const Side side : both_sides) {
    bones[index_of(on_side(side, Joint::l_eyeball_joint))] =
        round_eye_frame(body_, bones[index_of(Joint::skullbase)], face, side);
  }
}

void FigureModel::articulate(const Pose& pose, ModelPose& posed) const {
  posed.bones = bone_frames(frames_of(body_.skeleton, pose));
  if (shape_set_ == ShapeSet::arkit) {
    // The shapes turn the eyes, so that ARKit's curves alone can drive the whole face.
    place_eyes({}, posed.bones);
    posed.weights = fit_arkit_shapes(pose.face);
    return;
  }
  place_eyes(pose.face, posed.bones);
  target_weights(targets_, pose.face, posed.weights);
}

}  // namespace troupe
