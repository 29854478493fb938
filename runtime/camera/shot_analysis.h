#pragma once

#include "runtime/camera/composition.h"
#include "runtime/camera/coverage.h"
#include "runtime/camera/exhibit.h"

namespace troupe {

/// The whole cast at one moment of a setup.
struct CastSample {
  std::vector<Silhouette> cast;
  std::vector<Id<Actor>> held;      ///< Those who must be in the picture.
  std::vector<Id<Actor>> speakers;  ///< Of those, the ones who are speaking, or busy with a prop.
  std::optional<Exhibit> exhibit;
  std::vector<Exhibit> things;      ///< The props that they are busy with, and the doors that they pass.
  Vector3 drift = Vector3::Zero();  ///< How far a camera that follows has been carried.
};

/// What happens during one setup, watched before its camera is placed.
struct ShotAnalysis {
  ShotAnalysis(const Setup& watched, const StandIns& stand_ins);

  const CastSample& midway() const { return samples[samples.size() / 2]; }
  const Silhouette& middle(Id<Actor> actor) const { return midway().cast[actor.index]; }

  /// Whether the shot is of one actor and nothing else.
  bool is_single() const { return subjects.size() == 1 && !midway().exhibit; }

  /// From the head of a single subject to that of its partner.
  Vector3 to_partner() const;

  /// The heading of a face. A single subject turns most of the way to its partner.
  float facing_of(Id<Actor> actor, const CastSample& sample) const;

  /// What a shot of this kind must hold. Like `pivot`, each position has its sample's `drift` taken off.
  Composition composition_of(ShotKind kind) const;

  /// The subjects who go far from where they began, and neither enter nor leave.
  std::vector<Id<Actor>> walkers() const;

  const Setup& setup;
  const Program& program;
  std::vector<Id<Actor>> subjects;  ///< With none and no exhibit, the shot is of the place.
  bool addresses_camera = false;
  std::optional<float> viewer;  ///< The heading toward which a single subject speaks to the camera.
  float recline = 0;            ///< How far the subjects are lying down, from 0 to 1, on average.
  bool follows = false;
  const Prop* followed_prop = nullptr;  ///< What it follows, where it has no subjects.
  std::vector<CastSample> samples;
  Vector3 pivot = Vector3::Zero();  ///< The middle of the subjects' heads.
};

}  // namespace troupe
