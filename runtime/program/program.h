#pragma once

#include "runtime/figure/appearance.h"
#include "runtime/program/cue.h"
#include "runtime/program/library.h"
#include "runtime/program/manner.h"
#include "runtime/program/placement.h"

namespace troupe {

struct Direction;
struct Film;
struct Finishing;
struct Scenery;
struct Shots;
namespace social {
struct Society;
}

struct Actor {
  std::string id = "actor";
  Appearance appearance;
  float liveliness = 0.5F;  ///< Of idle life: from still (0) to lively (1).
  std::vector<Cue> cues;
  std::optional<Id<AvatarAsset>> avatar;  ///< Is seen in place of the built-in figure.
  std::string name;                       ///< For subtitles; the id serves where it is empty.
  Placement start;                        ///< Of the feet.
  std::optional<SitAction> seated;        ///< From the start.
  Manner manner;
  Speaker speaker;
  bool is_present = true;  ///< At the start.
  bool has_body = true;    ///< A narrator has none, and so is never present.
};

/// A performance with every time settled.
struct Program {
  std::string name;
  FrameRate rate;
  Time duration{};
  std::uint64_t seed = 0;
  std::vector<Actor> actors;
  Library library;
  std::shared_ptr<const Scenery> scenery;  ///< Only a scene has these three.
  std::shared_ptr<const Shots> shots;
  std::shared_ptr<const Direction> direction;  ///< Gone once the directors have added their cues.
  std::shared_ptr<const social::Society> society;
  std::shared_ptr<const Finishing> finishing;  ///< Of a scene or a film.
  std::shared_ptr<const Film> film;            ///< A film has no actors of its own.
};

/// The proportions that an actor's motion is planned for.
Skeleton skeleton_of(const Actor& actor, const Library& library);

/// What a cue does, in a few words: the name of its gesture, its text, its target.
std::string describe(const Cue& cue, const Library& library);

}  // namespace troupe
