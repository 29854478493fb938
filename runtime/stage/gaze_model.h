#pragma once

#include "runtime/social/nonverbal/style.h"
#include "runtime/stage/cue_writer.h"
#include "runtime/stage/dialogue/spans.h"
#include "runtime/stage/dice.h"

/// How people look at each other. The directors of dialogue, gatherings and demeanour each say whom an actor
/// wishes to look at and for what share of the time, and leave the rest to this.
namespace troupe {

struct GazeModel {
  Time shortest_look = std::chrono::milliseconds(600);
  float widest = radians(120);  ///< From straight ahead, beyond which nobody is looked at.
  float widest_walking = radians(70);
  float least_aversion = radians(16);
  float most_aversion = radians(22);
  double speed = 0.85;  ///< As a share of the speed of a gaze that an author writes.
};

inline constexpr GazeModel gaze_model;

/// `bearing` is in radians from straight ahead.
bool is_in_sight(float bearing, bool is_walking);

/// The side to which one looks away from a partner at `bearing`: 1 for the left, -1 for the right. It tends
/// toward one's own front. `leftward` is the chance of the left when the partner is straight ahead.
float aversion_side(Dice& dice, float bearing, float leftward = 0.5F);

/// How far beside a partner's eyes one looks, as `GazeAction::offset`. `size` scales the usual angle.
Vector2 aversion(Dice& dice, float side, bool is_upward = false, float size = 1);

/// The `size` of the aversions of an actor with this style.
float aversion_size(const social::Style& style);

/// Keeps looking to its share of the time, for a director that decides one look at a time.
class ContactBalance {
 public:
  /// A surplus or a shortfall beyond `most_owed` is forgotten.
  explicit ContactBalance(Time most_owed) : most_owed_(most_owed) {}

  bool is_look_due(double share) const { return share > 0 && (share >= 1 || owed_ >= Time()); }

  /// How long looking away takes to make up for the looks so far. `share` is above 0.
  Time time_to_settle(double share) const { return scaled(-owed_, 1 / share); }

  void spend(Time length, double share, bool looked);

 private:
  Time most_owed_;
  Time owed_{};
};

/// Where an actor is to look, until its next wish.
struct GazeWish {
  Time start{};
  std::optional<std::size_t> partner;  ///< A place in the cast. With none, it is the camera.
  Vector2 offset = Vector2::Zero();    ///< Not zero for a look away.
  std::string_view rule;               ///< Why; empty where the eyes are left to idle life.
};

/// One actor's own way of looking.
struct GazeStyle {
  double speed = 1;
  float head_share = 0.9F;  ///< As in `GazeAction`.
  float trunk_share = 0.8F;
};

GazeAction gaze_at(Target target, const Vector2& offset, Time hold, const GazeStyle& style);

/// Turns one actor's wishes into looks that can be made.
class GazeTrack {
 public:
  /// Wishes come in order of time. One that would leave too brief a look is put off, or replaces the last.
  void wish(GazeWish next);

  const GazeWish* last() const { return wishes_.empty() ? nullptr : &wishes_.back(); }

  /// Whom a wish is aimed at through a span; nothing where the actor cannot look there.
  using Aim = std::function<std::optional<Target>(const GazeWish&, const Interval&)>;

  /// Adds a cue for each wish but the last, wherever the author's own cues have not `taken` the eyes. Each
  /// lets go just as the next sets out, so that the head passes straight from one to the other.
  void write(const CueWriter& writer, const GazeStyle& style, const dialogue::Spans& taken, const Aim& aim,
             std::vector<Cue>& cues) const;

 private:
  std::vector<GazeWish> wishes_;
};

}  // namespace troupe
