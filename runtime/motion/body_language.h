#pragma once

#include "runtime/motion/affect.h"
#include "runtime/motion/idle.h"

/// What a body does unasked, beyond idle life: it takes part in speech and gesture, and shows what is felt.
/// All of it is scaled by the actor's liveliness. On a live stage a cue may be added at any time, and is
/// forgotten a second after its end, so nothing here begins before its cue or lasts longer than that.
namespace troupe {

/// The product of what several fades leave.
class Fades {
 public:
  explicit Fades(std::vector<Fade> fades);

  float left_at(Time time) const;

 private:
  std::vector<Fade> fades_;
  IntervalIndex index_;
};

struct BodyLanguage {
  BodyLanguage(const Program& performed, std::size_t place, const Skeleton& skeleton, const Layers& cued);

  RandomStream stream(std::string_view purpose) const { return {program.seed, actor.id, purpose}; }

  /// One of the actor's own habits: a number that is the same throughout.
  float habit(std::string_view name, float low, float high) const {
    return std::lerp(low, high, stream(name).uniform(0));
  }

  /// From 1 down to 0 for one who walks, reaches for something, or lies down.
  float freedom_at(const Moment& moment) const;

  /// From 0 where another person is right in front, to 1 with room to lean.
  float room_ahead(const Moment& moment) const;

  const Program& program;
  std::size_t index;
  const Actor& actor;
  float amount;  ///< 1 at the default liveliness.
  IdleLife idle;
  AffectTrack affect;
  Fades tasks;
  Fades postures;  ///< Those that the trunk is told to hold.
};

using SharedBodyLanguage = std::shared_ptr<const BodyLanguage>;

/// Adds the layers, and the small steps of a speaker to the ground track.
void add_body_language(const SharedBodyLanguage& self, const Skeleton& skeleton, GroundTrack& ground,
                       Layers& layers);

/// The posture and the breath of what is felt.
void add_feeling(const SharedBodyLanguage& self, Layers& layers);

/// The head and the trunk mark stressed words, and so does a hand that a director holds in the air.
void add_speaking_sway(const SharedBodyLanguage& self, const Cue& speech, Layers& layers);
void add_beats_over(const SharedBodyLanguage& self, const Cue& speech, const Cue& gesture, Layers& layers);

/// A speaker's weight goes to the other leg at each new thought, at times with a small step.
void add_stances(const SharedBodyLanguage& self, const Cue& speech, const Skeleton& skeleton,
                 GroundTrack& ground, Layers& layers);

/// The trunk winds up for a gesture of the hands, and follows it through.
void add_wind_up(const SharedBodyLanguage& self, const Cue& gesture, Layers& layers);

/// A gesture stops short of another person.
void add_personal_space(const SharedBodyLanguage& self, const Cue& gesture, Layers& layers);

/// When a cue was to end before any interruption, and when a speech in fact stops.
Time planned_end_of(const Cue& cue);
Time falls_silent(const Cue& speech);

}  // namespace troupe
