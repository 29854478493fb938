#include "runtime/camera/feeling.h"

#include "runtime/base/text.h"
#include "runtime/social/groups/category.h"

namespace troupe {
namespace {

/// What shows mainly in the face counts for more than what the whole body acts out.
struct FeelingModel {
  std::array<std::pair<std::string_view, float>, 22> expressions = {
      {{"sad", 1},        {"sadness", 1},      {"fear", 1},           {"crying", 1},
       {"unhappy", 0.8F}, {"surprise", 0.8F},  {"caring", 0.7F},      {"anger", 0.7F},
       {"angry", 0.7F},   {"worried", 0.7F},   {"embarrassed", 0.7F}, {"disgust", 0.7F},
       {"joy", 0.6F},     {"happy", 0.4F},     {"smile", 0.3F},       {"thinking", 0.3F},
       {"puzzled", 0.4F}, {"skeptical", 0.5F}, {"brows_up", 0.2F},    {"bored", 0.2F},
       {"calm", 0},       {"neutral", 0}}};
  float other_expression = 0.6F;
  social::PerCategory<float> acts = {{{0.7F, 0.5F, 0.2F, 0, 0, 0, 0, 0, 0, 0.5F, 0.9F, 0.7F}}};
  float mood_share = 0.6F;
};

constexpr FeelingModel feeling_model;

float strength_of(const Expression& expression) {
  const std::string name = lower_case(expression.name);
  for (const auto& [known, strength] : feeling_model.expressions) {
    if (known == name) return strength;
  }
  return feeling_model.other_expression;
}

}  // namespace

Feelings::Feelings(const Actor& actor, const Library& library)
    : library_(library), moods_(moods_of(actor, library)) {
  for (const Cue& cue : actor.cues) {
    const auto* face = std::get_if<ExpressionAction>(&cue.action);
    if (face == nullptr || is_automatic(cue)) continue;
    float height = 0;
    for (const EnvelopePoint& point : face->envelope) height = std::max(height, point.intensity);
    shown_.emplace(time_of(cue, Point::stroke), height * strength_of(library.expressions[face->expression]));
  }
}

float Feelings::in_speech(const Cue& cue) const {
  float strongest = 0;
  for (auto face = shown_.lower_bound(cue.start); face != shown_.end() && face->first < cue.end; ++face)
    strongest = std::max(strongest, face->second);
  if (const MoodSpell* spell = mood_at(moods_, (cue.start + cue.end) / 2))
    strongest = std::max(strongest, feeling_model.mood_share * spell->mood().intensity *
                                        strength_of(library_.expressions[spell->mood().expression]));
  const std::string act = lower_case(std::get<SpeechAction>(cue.action).act);
  for (const social::Category category : social::all_categories) {
    if (!act.empty() && lower_case(social::category_names[category]) == act)
      strongest = std::max(strongest, feeling_model.acts[category]);
  }
  return std::min(strongest, 1.0F);
}

}  // namespace troupe
