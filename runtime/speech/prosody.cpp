#include "runtime/speech/prosody.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "runtime/base/text.h"

namespace troupe {
namespace {

struct VocalEmotion {
  std::string_view name;
  Prosody prosody;
};

// Arousal raises pace, pitch and level, and tenses the voice; its lack does the opposite.
constexpr Prosody angry_voice{1.12F, 0.6F, 1.5F, 1.35F, 3, 0.6F};
constexpr Prosody joyful_voice{1.06F, 0.85F, 2.5F, 1.4F, 1.5F, 0.3F};
constexpr Prosody sad_voice{0.86F, 1.6F, -1.5F, 0.6F, -4, -0.4F, 0.15F};

constexpr auto vocal_emotions = std::to_array<VocalEmotion>({
    {"anger", angry_voice},
    {"angry", angry_voice},
    {"joy", joyful_voice},
    {"happy", joyful_voice},
    {"sadness", sad_voice},
    {"sad", sad_voice},
    {"crying", {0.82F, 1.9F, 1, 0.7F, -3.5F, -0.3F, 1.2F}},
    {"fear", {1.15F, 0.7F, 3.5F, 0.8F, 0, 0.15F, 0.45F}},
    {"surprise", {1, 1.1F, 3, 1.6F, 2, 0.25F}},
    {"disgust", {0.9F, 1.1F, -1.5F, 1.15F, 0, 0.15F}},
    {"smile", {1.02F, 0.95F, 1, 1.15F, 0.5F, 0.15F}},
    {"unhappy", {0.93F, 1.3F, -1, 0.8F, -2, -0.2F}},
    {"worried", {1.04F, 1.15F, 1.5F, 0.8F, -1.5F, 0, 0.2F}},
    {"caring", {0.92F, 1.2F, 0.5F, 1.1F, -2.5F, -0.35F}},
    {"proud", {0.96F, 1.1F, 0.5F, 1.25F, 1.5F, 0.15F}},
    {"embarrassed", {0.96F, 1.5F, 0.5F, 0.75F, -3, -0.2F}},
    {"bored", {0.88F, 1.3F, -2, 0.45F, -2, -0.2F}},
    {"puzzled", {0.93F, 1.4F, 1, 1.2F, -0.5F}},
    {"skeptical", {0.92F, 1.2F, -1, 1.25F, -0.5F}},
    {"thinking", {0.9F, 1.7F, -0.5F, 0.8F, -1.5F}},
});

/// Beyond it, a voice sounds processed and not moved.
constexpr float most_vocal_intensity = 1.5F;

}  // namespace

Prosody Prosody::with(const Prosody& other, float intensity) const {
  return {pace * std::pow(other.pace, intensity), pauses * std::pow(other.pauses, intensity),
          pitch + other.pitch * intensity,        range * std::pow(other.range, intensity),
          level + other.level * intensity,        brightness + other.brightness * intensity,
          tremor + other.tremor * intensity};
}

Prosody prosody_of_emotion(std::string_view name, float intensity) {
  const auto found = std::ranges::find(vocal_emotions, lower_case(name), &VocalEmotion::name);
  if (found == vocal_emotions.end()) return {};
  return Prosody().with(found->prosody, std::clamp(intensity, 0.0F, most_vocal_intensity));
}

}  // namespace troupe
