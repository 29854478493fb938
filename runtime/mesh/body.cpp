#include "runtime/mesh/body.h"

namespace troupe {

void Body::pose(const Pose& pose, PosedBody& posed, const SecondaryMotion& /*secondary*/) const {
  ModelPose controls;
  articulate(pose, controls);
  const BoneMotions motions = motions_between(model.modelled, controls.bones);
  posed.surfaces.resize(model.surfaces.size());
  Mesh shaped;
  for (std::size_t i = 0; i < posed.surfaces.size(); ++i) {
    const Surface& surface = model.surfaces[i];
    shaped.vertices.clear();
    for (const Morph& morph : surface.morphs) {
      const float weight = controls.weights[morph.shape.index];
      if (weight == 0) continue;
      if (shaped.vertices.empty()) shaped.vertices = surface.mesh.vertices;
      for (const VertexShift& shift : morph.shifts) {
        shaped.vertices[shift.vertex].position += weight * shift.position;
        shaped.vertices[shift.vertex].normal += weight * shift.normal;
      }
    }
    carry(shaped.vertices.empty() ? surface.mesh : shaped, motions, posed.surfaces[i]);
  }
}

}  // namespace troupe
