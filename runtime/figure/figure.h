#pragma once

#include "runtime/figure/drawn_gaze.h"
#include "runtime/figure/face_rig.h"
#include "runtime/figure/swaying.h"
#include "runtime/figure/tear_tracks.h"
#include "runtime/mesh/body.h"

namespace troupe {

/// The meshes of a figure. The face is the only one that the face's parameters reshape.
enum class Part : std::uint8_t { face, hair, top, hands, legs, shoes };

inline constexpr std::size_t part_count = 6;
inline constexpr auto all_parts = all_values<Part, part_count>();

/// The pupil's radius as a share of the iris's, at a value of its parameter.
constexpr float pupil_share(float dilation) { return 0.46F + dilation / 1024; }

/// The built-in figure at one level of detail. Its model's surfaces are the parts, in order, and then the two
/// eyes and the tears. The face and the eyes are in head space, and the rest in the modelled pose.
class Figure final : public Body {
 public:
  Figure(const Appearance& looks, Detail detail);

  const Proportions& body() const { return body_; }
  const FaceRig& face_rig() const { return face_; }
  const Mesh& mesh(Part part) const { return model.surfaces[index_of(part)].mesh; }

  void articulate(const Pose& pose, ModelPose& posed) const override;

  /// Lids and lips slide over curved surfaces, so the face is moved by its rig and not by face shapes.
  void pose(const Pose& pose, PosedBody& posed, const SecondaryMotion& secondary = {}) const override;

 private:
  Proportions body_;
  FaceRig face_;
  TearTracks tears_;
  Swaying hair_;
  Swaying coat_;
  std::optional<Swaying> skirt_;
};

}  // namespace troupe
