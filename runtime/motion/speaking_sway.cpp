#include "runtime/motion/speaking_sway.h"

#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"

namespace troupe {
namespace {

/// Sizes are at the default liveliness.
struct SpeakingParameters {
  double wander_period = 0.85;  ///< Seconds.
  Turn head_wander{radians(2), radians(4), radians(3.2F)};
  float trunk_share = 0.45F;
  float dip = radians(4.5F);
  Time longest_word = std::chrono::milliseconds(420);  ///< Longer words, which carry the stress, dip further.
  Time dip_begins = std::chrono::milliseconds(130);    ///< Before its word does.
  Time dip_lasts = std::chrono::milliseconds(520);
  Time warming = std::chrono::milliseconds(350);
};

constexpr SpeakingParameters speaking;

float dip_at(const std::vector<TimedWord>& words, const RandomStream& random, std::int64_t first_draw,
             Time time) {
  float dip = 0;
  auto word =
      std::ranges::upper_bound(words, time + speaking.dip_begins - speaking.dip_lasts, {}, &TimedWord::start);
  for (; word != words.end() && word->start - speaking.dip_begins < time; ++word) {
    const float stress = progress(word->end - word->start, speaking.longest_word / 3, speaking.longest_word) *
                         (0.5F + word->accent.value_or(0.5F));
    const Time begins = word->start - speaking.dip_begins;
    dip += stress * (0.3F + 0.7F * random.uniform(first_draw + (word - words.begin()))) *
           bump(progress(time, begins, begins + speaking.dip_lasts));
  }
  return dip * speaking.dip;
}

}  // namespace

void add_speaking_sway(const Cue& cue, const RandomStream& random, float liveliness, Layers& layers) {
  const auto* speech = std::get_if<SpeechAction>(&cue.action);
  if (speech == nullptr || speech->face_clip || liveliness == 0) return;
  const auto motion = [&words = speech->timing.words, random, start = cue.start, amount = 2 * liveliness](
                          const Moment& moment, const BodyMask& mask, BodyPose& pose) {
    const auto wander = [&](int lane) {
      return random.wander(to_seconds(moment.time) / speaking.wander_period + 1000.37 * lane);
    };
    const bool head = (mask & head_mask()).any();
    const float size = amount * (head ? 1 : speaking.trunk_share);
    const Turn turn{size * (speaking.head_wander.bow * wander(1) +
                            dip_at(words, random, start.count(), moment.time - start) - speaking.dip / 3),
                    size * speaking.head_wander.turn * wander(head ? 2 : 4),
                    size * speaking.head_wander.lean * wander(3) * (head ? 1.0F : -0.6F)};
    head ? bend_neck(turn, pose) : bend_spine(turn, pose);
  };
  const Fade fade{cue.start, cue.start + speaking.warming,
                  std::max(cue.end - speaking.warming / 2, cue.start), cue.end + speaking.warming};
  layers.add({Level::idle, 2}, fade, head_mask() | spine_mask(), motion);
}

}  // namespace troupe
