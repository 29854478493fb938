#pragma once

#include "runtime/camera/business.h"
#include "runtime/camera/composition.h"
#include "runtime/camera/coverage.h"
#include "runtime/camera/exhibit.h"

namespace troupe {

/// The whole cast at one moment of a setup.
struct CastSample {
  std::vector<Silhouette> cast;
  std::vector<Id<Actor>> held;  ///< Those who must be in the picture.
  Time time{};
  std::optional<Exhibit> exhibit;
  std::vector<Exhibit> things;      ///< The props that they are busy with, and the doors that they pass.
  Vector3 drift = Vector3::Zero();  ///< How far a camera that follows has been carried.
};

/// One way that a subject faces while it speaks, reacts or is busy with a prop.
struct WatchedFace {
  Vector3 position;  ///< Less the drift.
  float heading = 0;
  float weight = 0;  ///< For how many samples.
  bool is_busy = false;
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

  /// What the actor is then in the midst of.
  std::optional<Business> business_at(Id<Actor> actor, Time time) const;

  /// What a shot of this kind must hold. Like `pivot`, each position has its sample's `drift` taken off.
  Composition composition_of(ShotKind kind, bool holds_hands) const;

  /// The subjects who go far from where they began, and neither enter nor leave.
  std::vector<Id<Actor>> walkers() const;

  const Setup& setup;
  const Program& program;
  std::vector<std::vector<const Cue*>> cues;  ///< By actor: those that are under way during the shot.
  std::vector<Id<Actor>> subjects;            ///< With none and no exhibit, the shot is of the place.
  std::optional<float> viewer;  ///< The heading of the lens for a subject who looks into it most of the time.
  std::optional<Id<Actor>> favoured;  ///< Of two who face each other, the one whose face matters.
  bool has_company = false;           ///< Whether the talk is among three or more.
  std::vector<float> facings;         ///< By actor: the heading of a subject's face, for most of the shot.
  std::vector<WatchedFace> faces;
  std::vector<Obstacle> blockers;
  std::vector<Vector3>
      vanishing_spots;  ///< Where people come or go in a model that has no door to hide them.
  float recline = 0;    ///< How far the subjects are lying down, from 0 to 1, on average.
  bool follows = false;
  const Prop* followed_prop = nullptr;  ///< What it follows, where it has no subjects.
  std::vector<CastSample> samples;
  Vector3 pivot = Vector3::Zero();  ///< The middle of the subjects' heads.
  float spread = 0;                 ///< Metres from it, on the floor, within which all that is shown lies.
};

/// Works out `viewer`, `favoured`, `has_company`, `facings` and `faces`, once there are samples.
void watch_faces(ShotAnalysis& analysis);

}  // namespace troupe
