#include "runtime/figure/figure.h"

#include "runtime/figure/body_parts.h"
#include "runtime/figure/face_limits.h"
#include "runtime/figure/finishes.h"
#include "runtime/figure/hair.h"
#include "runtime/figure/occlusion.h"

namespace troupe {
namespace {

using PartMeshes = EnumArray<Part, Mesh, part_count>;

/// Takes hair from head space onto the body. What hangs below the chin lies on the back.
void put_on_head(Mesh& hair, const Proportions& body) {
  for (Vertex& vertex : hair.vertices) {
    const float hanging =
        ease_between(-0.09F, -0.22F, vertex.position.y()) * ease_between(0.02F, -0.03F, vertex.position.z());
    vertex.skin = blend(skin_on(Joint::skullbase), skin_on(Joint::vt1), hanging);
    vertex.position = from_head(body, vertex.position);
  }
}

/// Shading baked into what is hidden at rest would show when the mouth opens or the lids close.
void lighten_moving_parts(Face& face) {
  for (std::size_t i = 0; i < face.sites.size(); ++i) {
    const FaceSite& site = face.sites[i];
    float& openness = face.mesh.vertices[i].openness;
    const bool is_outside = site.tissue <= Tissue::lower_lip || site.tissue == Tissue::ear;
    if (!is_outside || site.follows) openness = site.follows ? 0.8F : 1;
    // Full shade under the nose would make the face look dirty.
    const Vector3& at = face.mesh.vertices[i].position;
    openness = std::lerp(openness, 1.0F,
                         0.35F * ease_between(0.06F, 0.085F, at.z()) * ease_between(0, -0.02F, at.y()));
    if (site.lip_flesh != 0 || site.on_eyeball > 0) openness = std::max(openness, 0.75F);
  }
}

/// Adds a surface for each part, and returns the rig of the face.
FaceRig sculpt(const Appearance& looks, const Proportions& body, Detail detail, Model& model) {
  PartMeshes meshes;
  const Sitter sitter{looks, body, HeadShape(body), detail};
  Face face = face_of(sitter);
  Mesh& hair = meshes[Part::hair] = hair_mesh(sitter);
  bake_occlusion(std::array{&face.mesh, &hair}, {});
  lighten_moving_parts(face);
  append(hair, glasses_mesh(sitter));
  put_on_head(hair, body);

  Mesh& top = meshes[Part::top] = top_mesh(looks, body, detail);
  append(top, trimmings_mesh(looks, body, top, detail));
  append(top, neck_mesh(looks, body, detail));
  meshes[Part::hands] = hands_mesh(looks, body, detail);
  meshes[Part::legs] = legs_mesh(looks, body, detail);
  meshes[Part::shoes] = shoes_mesh(looks, body, detail);
  Mesh head = face.mesh;
  put_on_head(head, body);
  bake_occlusion(std::array{&top, &meshes[Part::hands], &meshes[Part::legs], &meshes[Part::shoes]},
                 std::array<const Mesh*, 2>{&head, &hair});
  // The armpits are narrower as modelled than in many poses.
  for (Vertex& vertex : top.vertices) {
    const float aside = ease_between(0.07F, 0.12F, std::abs(vertex.position.x()) / body.scale);
    vertex.openness = std::lerp(vertex.openness, 1.0F, 0.55F * aside);
  }
  FaceRig rig(std::move(face), sitter.shape);
  meshes[Part::face] = rig.face().mesh;
  for (Mesh& mesh : meshes) model.surfaces.push_back(plain_surface(std::move(mesh), Shading::finished));
  return rig;
}

}  // namespace

Figure::Figure(const Appearance& looks, Detail detail)
    : body_(proportions_of(looks)),
      face_(sculpt(looks, body_, detail, model)),
      tears_(mesh(Part::face), body_),
      hair_(Swaying::of_hair(mesh(Part::hair), looks, body_)),
      coat_(Swaying::of_cloth(mesh(Part::top), looks, body_)) {
  if (looks.skirt != Skirt::none) skirt_ = Swaying::of_cloth(mesh(Part::legs), looks, body_);
  model.skeleton = body_.skeleton;
  model.modelled = modelled_frames(body_.skeleton);
  model.surfaces.push_back(plain_surface(eyeball_mesh(detail), Shading::left_eye));
  model.surfaces.push_back(plain_surface(mirrored(eyeball_mesh(detail)), Shading::right_eye));
  for (Surface& eye : std::span(model.surfaces).subspan(part_count)) eye.material.colour = linear(looks.eyes);
  model.surfaces.push_back(plain_surface(TearTracks::mesh(skin_finish(looks)), Shading::finished));
}

void Figure::articulate(const Pose& pose, ModelPose& posed) const {
  posed.bones = bone_frames(frames_of(body_.skeleton, pose));
  posed.weights.clear();
}

void Figure::pose(const Pose& pose, PosedBody& posed, const SecondaryMotion& secondary) const {
  const JointFrames frames = frames_of(body_.skeleton, pose);
  const BoneMotions motions = motions_between(model.modelled, bone_frames(frames));
  posed.surfaces.resize(model.surfaces.size());
  for (const Part part : std::span(all_parts).subspan(1))
    carry(mesh(part), motions, posed.surfaces[index_of(part)]);
  const Vector3& pelvis = frames[Joint::sacroiliac].position;
  hair_.sway(secondary.hair, frames[Joint::skullbase].position, motions,
             posed.surfaces[index_of(Part::hair)]);
  coat_.sway(secondary.cloth, pelvis, motions, posed.surfaces[index_of(Part::top)]);
  if (skirt_) skirt_->sway(secondary.cloth, pelvis, motions, posed.surfaces[index_of(Part::legs)]);

  const JointFrame& skull = frames[Joint::skullbase];
  const Eigen::Matrix3f turn = skull.rotation.toRotationMatrix();
  const Vector3 origin = carried_by(body_.skeleton, Joint::skullbase, skull, body_.head_origin);
  const auto in_world = [&](const Vector3& position, const Vector3& normal) {
    return PosedVertex{origin + turn * (body_.head_scale * position), turn * normal};
  };
  std::vector<Vector3> positions;
  std::vector<Vector3> normals;
  face_.move(pose.face, positions);
  find_normals(positions, mesh(Part::face).triangles, normals);
  posed.surfaces[index_of(Part::face)].resize(positions.size());
  std::ranges::transform(positions, normals, posed.surfaces[index_of(Part::face)].begin(), in_world);
  tears_.place(secondary.tears, posed.surfaces[index_of(Part::face)], posed.surfaces.back());

  const FacePose face = within_reach(pose.face);
  for (const Side side : both_sides) {
    const auto value = [&](Fap left) { return face[side == Side::left ? left : twin_of(left)]; };
    const Vector3 thrust(0, 0, value(Fap::thrust_l_eyeball) * size_of(FapUnit::eye_separation));
    const JointFrame& joint = frames[on_side(side, Joint::l_eyeball_joint)];
    PosedEye& eye = posed.eyes[side];
    const std::size_t surface = part_count + index_of(side);
    posed.surfaces[surface].clear();
    for (const Vertex& vertex : model.surfaces[surface].mesh.vertices)
      posed.surfaces[surface].push_back(in_world(vertex.position + thrust, vertex.normal));
    eye.head = skull.rotation;
    eye.iris_radius = body_.head_scale * head_marks::iris_radius;
    eye.centre = joint.position + turn * (body_.head_scale * thrust);
    eye.gaze = skull.rotation * drawn_gaze(skull.rotation.conjugate() * joint.rotation, body_.face.eyes);
    eye.pupil = pupil_share(value(Fap::dilate_l_pupil));
    const float open = head_marks::upper_lid + body_.face.eyes.upper_lid;
    const float shut = head_marks::lower_lid + body_.face.eyes.lower_lid;
    eye.upper_lid = std::lerp(open, shut, value(Fap::close_t_l_eyelid) / 1024) / head_marks::iris_radius;
  }
}

}  // namespace troupe
