#pragma once

#include "runtime/camera/composition.h"
#include "runtime/camera/coverage.h"
#include "runtime/camera/exhibit.h"

namespace troupe {

/// The whole cast at one moment of a setup.
struct CastSample {
  std::vector<Silhouette> cast;
  std::vector<Id<Actor>> held;      ///< Those who must be in the picture.
  std::vector<Id<Actor>> speakers;  ///< Of those, the ones who are speaking.
  std::optional<Exhibit> exhibit;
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

  /// The subjects who go far from where they began.
  std::vector<Id<Actor>> walkers() const;

  const Setup& setup;
  const Program& program;
  std::vector<Id<Actor>> subjects;
  bool addresses_camera = false;
  bool follows = false;
  std::vector<CastSample> samples;
  Vector3 pivot = Vector3::Zero();  ///< The middle of the subjects' heads.
};

}  // namespace troupe
