#pragma once

#include "runtime/motion/layer.h"
#include "runtime/program/program.h"

namespace troupe {

/// How a mood differs from an emotion of the same name.
struct MoodFeel {
  float in_face = 0.6F;  ///< Shares of the emotion's strength.
  float in_voice = 0.5F;
  Time easing = std::chrono::milliseconds(800);
};

inline constexpr MoodFeel mood_feel;

/// A mood, from its cue until the actor's next.
struct MoodSpell {
  const Cue* cue = nullptr;
  Interval span;

  const MoodAction& mood() const { return std::get<MoodAction>(cue->action); }
};

/// In order of time. `neutral` only ends the mood before it, and so is left out.
std::vector<MoodSpell> moods_of(const Actor& actor, const Library& library);

/// Null where there is none then.
const MoodSpell* mood_at(std::span<const MoodSpell> moods, Time time);

/// The expression's name and the intensity of an actor's mood at a time.
std::optional<SpokenEmotion> feeling_at(const Actor& actor, const Library& library, Time time);

/// Lets a mood be heard until the first emotion that a speech has of its own.
void colour_by_mood(const SpokenEmotion& mood, SpeechRequest& request);

/// Whether an expression is one of the brows or the eyes alone, which can go with any mood.
bool spares_mouth(const FacePose& face);

/// A face that a cue makes, by its place in `Layers::face`.
struct MadeFace {
  const Cue* cue = nullptr;
  std::size_t layer = 0;
};

/// Adds the faces of an actor's moods, which give way to each of `faces` for as long as it shows.
void add_moods(const Actor& actor, const Library& library, std::span<const MadeFace> faces, Layers& layers);

}  // namespace troupe
