#include "runtime/motion/affect.h"

#include <map>
#include <numeric>

#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/motion/facial.h"
#include "runtime/motion/mood.h"

namespace troupe {
namespace {

struct AffectParameters {
  Time rising = std::chrono::milliseconds(700);
  Time falling = std::chrono::milliseconds(900);
  float mood_in_body = 0.85F;   ///< A share of the emotion's strength.
  float least_likeness = 0.7F;  ///< The cosine between two faces.
};

constexpr AffectParameters affecting;

// Anger and fear lie beyond the thesis's scores for antagonism and tension (Table 9). The standard emotions
// come first, in the order of `Emotion` after `neutral`.
constexpr auto affects = std::to_array<Affect>({
    {"joy", {0.9, 0.65, 0.95}},          {"sadness", {0.1, 0.4, 0.05}},  {"anger", {0.05, 0.45, 0.95}},
    {"fear", {0.1, 0.05, 0.9}},          {"disgust", {0.05, 0.5, 0.6}},  {"surprise", {0.42, 0.42, 0.8}},
    {"happy", {0.82, 0.62, 0.85}},       {"sad", {0.17, 0.42, 0.13}},    {"angry", {0.12, 0.45, 0.86}},
    {"crying", {0.1, 0.25, 0.15}, true}, {"smile", {0.62, 0.55, 0.58}},  {"unhappy", {0.3, 0.45, 0.3}},
    {"worried", {0.33, 0.25, 0.66}},     {"caring", {0.75, 0.55, 0.38}}, {"proud", {0.62, 0.8, 0.72}},
    {"embarrassed", {0.38, 0.25, 0.36}}, {"bored", {0.36, 0.75, 0.15}},  {"skeptical", {0.28, 0.6, 0.48}},
    {"calm", {0.54, 0.72, 0.32}},        {"puzzled", {0.5, 0.45, 0.45}}, {"thinking", {0.45, 0.5, 0.38}},
});

float likeness(const FacePose& a, const FacePose& b) {
  const auto dot = [](const FacePose& x, const FacePose& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0F);
  };
  return dot(a, b) / std::max(std::sqrt(dot(a, a) * dot(b, b)), 1.0F);
}

}  // namespace

std::span<const Affect> known_affects() { return affects; }

const Affect* affect_named(std::string_view name) {
  const auto named = std::ranges::find(affects, lower_case(name), &Affect::name);
  return named != affects.end() ? &*named : nullptr;
}

const Affect* affect_of(const Expression& expression, const Library& library) {
  if (const Affect* named = affect_named(expression.name)) return named;
  if (spares_mouth(expression.face)) return nullptr;
  const auto like = [&](const FacePose& emotion) { return likeness(emotion, expression.face); };
  const auto emotions = std::span(library.standard_faces.emotions).subspan(1);
  const auto nearest = std::ranges::max_element(emotions, {}, like);
  return like(*nearest) >= affecting.least_likeness
             ? &affects[static_cast<std::size_t>(nearest - emotions.begin())]
             : nullptr;
}

AffectTrack::AffectTrack(const Actor& actor, const Library& library) {
  for (const MoodSpell& mood : moods_of(actor, library)) {
    const auto [start, end] = mood.span;
    const Fade fade{start, start == Time() ? start : start + affecting.falling, end, end + affecting.falling};
    if (const Affect* affect = affect_of(library.expressions[mood.mood().expression], library))
      spells_.push_back({affect, fade, mood.cue});
  }
  std::vector<const Cue*> faces;
  for (const Cue& cue : actor.cues) {
    if (std::holds_alternative<ExpressionAction>(cue.action)) faces.push_back(&cue);
  }
  std::ranges::stable_sort(faces, {}, &Cue::start);
  std::ranges::reverse(faces);
  std::map<int, Time> next_in_track;
  for (const Cue* cue : faces) {
    const auto& shown = std::get<ExpressionAction>(cue->action);
    const Time next =
        std::exchange(next_in_track.try_emplace(cue->track_number, Fade::never).first->second, cue->start);
    const Affect* affect = affect_of(library.expressions[shown.expression], library);
    if (affect == nullptr || shown.envelope.empty()) continue;
    const bool stays = !is_cut(*cue) && shown.envelope.back().intensity != 0;
    const EnvelopePoint& last = shown.envelope.back();
    const Time decays = time_of(*cue, Point::end) - (last.intensity == 0 ? last.duration : Time());
    const Time release = stays ? std::max(next, cue->end)
                               : std::min(decays, cue->interruption ? cue->interruption->time : cue->end);
    const Time full = std::max(time_of(*cue, Point::stroke), cue->start + affecting.rising);
    spells_.push_back({affect, {cue->start, full, release, release + affecting.falling}, cue});
  }
  index_ = IntervalIndex(map_to_vector(spells_, [](const Spell& spell) { return spell.fade.span(); }));
}

Feeling AffectTrack::at(Time time) const {
  // Emotions take their share first, and moods have what is left.
  struct Sum {
    Eigen::Vector4d weighted = Eigen::Vector4d::Zero();
    float weight = 0;
    const Affect* strongest = nullptr;
    float most = 0;
  };
  Sum emotions;
  Sum moods;
  index_.for_each_at(time, [&](std::size_t i) {
    const auto& [affect, fade, cue] = spells_[i];
    const auto* mood = std::get_if<MoodAction>(&cue->action);
    const Time held = std::max(std::min(time, fade.release), time_of(*cue, Point::stroke)) - cue->start;
    const float intensity = mood != nullptr
                                ? affecting.mood_in_body * mood->intensity
                                : intensity_at(std::get<ExpressionAction>(cue->action).envelope, held);
    const float weight = fade.weight_at(time) * std::clamp(intensity, 0.0F, 1.0F);
    const auto [immediacy, relaxation, responsiveness] = affect->scores;
    Sum& sum = mood != nullptr ? moods : emotions;
    sum.weighted += static_cast<double>(weight) * Eigen::Vector4d(immediacy - 0.5, relaxation - 0.5,
                                                                  responsiveness - 0.5, affect->sobs ? 1 : 0);
    sum.weight += weight;
    if (weight > sum.most) std::tie(sum.strongest, sum.most) = std::pair(affect, weight);
  });
  const float left = std::max(1 - emotions.weight, 0.0F);
  const Eigen::Vector4d felt = emotions.weighted / static_cast<double>(std::max(emotions.weight, 1.0F)) +
                               moods.weighted * static_cast<double>(left / std::max(moods.weight, 1.0F));
  return {{0.5 + felt[0], 0.5 + felt[1], 0.5 + felt[2]},
          static_cast<float>(felt[3]),
          emotions.most >= left * moods.most ? emotions.strongest : moods.strongest,
          std::max(emotions.most, left * moods.most)};
}

}  // namespace troupe
