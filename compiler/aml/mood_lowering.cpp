#include "compiler/aml/mood_lowering.h"

#include "runtime/motion/affect.h"
#include "runtime/motion/mood.h"
#include "runtime/motion/posture.h"

namespace troupe {
namespace {

constexpr const char* opening_moods_track = "opening mood";

}  // namespace

void lower_opening_moods(const XmlElement& scene, Lowering& lowering) {
  Id<Actor> actor;
  for (const XmlElement& element : scene.children_named("Actor")) {
    lowering.actor = {actor.index++};
    const XmlValue* name = element.value("mood");
    const auto expression =
        name != nullptr ? lowering.assets.expression(*name, lowering.search_path(element)) : std::nullopt;
    if (!expression) continue;
    if (lowering.draft.parts.empty()) lowering.draft.parts.emplace_back();
    Track(lowering, opening_moods_track).add({.name_span = name->span}, MoodAction{*expression});
  }
}

XmlElement said_in_mood(const XmlElement& line, const XmlElement& mood) {
  XmlElement copy = line;
  copy.children.push_back(mood);
  return copy;
}

std::optional<SpokenEmotion> mood_heard_in(const XmlElement& speech, const Lowering& lowering) {
  if (const XmlElement* mood = speech.child("Mood"))
    return SpokenEmotion{0, Path(mood->text_or("name")).stem(), mood->number_or("intensity", 1)};
  for (const DraftCue& opening : lowering.draft.cues) {
    if (opening.cue.track != opening_moods_track) break;
    const auto* mood = std::get_if<MoodAction>(&opening.cue.action);
    if (mood != nullptr && opening.actor == lowering.actor.index)
      return SpokenEmotion{0, lowering.assets.library().expressions[mood->expression].name};
  }
  // Only the actors of a live stage have cues already.
  return feeling_at(lowering.performer(), lowering.draft.program.library, Fade::never - Time(1));
}

void walk_in_mood(const XmlElement& action, std::span<DraftCue> cues, const Lowering& lowering) {
  constexpr float strong = 0.5F;
  if (action.value("style") != nullptr) return;
  for (DraftCue& drafted : cues) {
    auto* walk = std::get_if<WalkAction>(&drafted.cue.action);
    const std::optional<SpokenEmotion> mood =
        walk != nullptr ? mood_heard_in(action, lowering) : std::nullopt;
    const Affect* affect = mood ? affect_named(mood->name) : nullptr;
    if (affect == nullptr) continue;
    const Temper temper = temper_of(affect->scores);
    if (mood->intensity * temper.dejection > strong) walk->style = WalkStyle::sad;
    if (mood->intensity * (temper.hostility + temper.dread) > strong) walk->style = WalkStyle::brisk;
  }
}

}  // namespace troupe
