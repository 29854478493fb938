#pragma once

#include "runtime/figure/bones.h"
#include "runtime/figure/face_rig.h"

namespace troupe {

/// The meshes of a figure. The face is the only one that the face's parameters reshape.
enum class Part : std::uint8_t { face, hair, top, hands, legs, shoes };

inline constexpr std::size_t part_count = 6;
inline constexpr auto all_parts = all_values<Part, part_count>();

/// A large, flat eye carries its iris further for the same turn than a real one does. Wide turns are
/// drawn smaller, so that the iris never hides in a corner.
Rotation drawn_gaze(const Rotation& in_head);

/// The pupil's radius as a share of the iris's, at a value of its parameter.
constexpr float pupil_share(float dilation) { return 0.46F + dilation / 1024; }

/// In world space.
struct PosedEye {
  std::vector<PosedVertex> vertices;
  Vector3 centre;
  Rotation gaze;        ///< Takes +Z to the centre of the pupil.
  float pupil = 0;      ///< Its radius, as a share of the iris's.
  float upper_lid = 0;  ///< The height of the middle of its edge over the centre, in head space.
};

/// A figure at one moment, in world space.
struct PosedFigure {
  EnumArray<Part, std::vector<PosedVertex>, part_count> parts;
  PerSide<PosedEye> eyes;
  JointFrames frames;
};

/// The built-in figure at one level of detail.
class Figure {
 public:
  Figure(const Appearance& looks, Detail detail);

  const Proportions& body() const { return body_; }
  const FaceRig& face_rig() const { return face_; }

  /// The face is in head space, the rest in the modelled pose.
  const Mesh& mesh(Part part) const { return part == Part::face ? face_.face().mesh : meshes_[part]; }
  const Mesh& eyeball(Side side) const { return eyeballs_[side]; }

  /// Fills `posed`, reusing its memory.
  void pose(const Pose& pose, PosedFigure& posed) const;

 private:
  Proportions body_;
  BoneFrames modelled_;
  EnumArray<Part, Mesh, part_count> meshes_;
  FaceRig face_;
  PerSide<Mesh> eyeballs_;
};

}  // namespace troupe
