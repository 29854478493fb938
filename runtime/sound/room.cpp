#include "runtime/sound/room.h"

#include <numbers>

#include "runtime/base/random.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {
namespace {

struct RoomModel {
  static constexpr int reflections = 24;
  static constexpr Time first = std::chrono::milliseconds(9);
  static constexpr float strength = 0.05F;    ///< Of the first. All together lie about 20 dB under the sound.
  static constexpr float decay = 3.2F;        ///< The last is e to this power weaker.
  static constexpr float brightness = 0.35F;  ///< Walls and furniture give back little of what is high.
};

}  // namespace

void place_in_room(Sound& sound, float room) {
  const std::size_t length = sound.samples.size();
  const std::size_t longer = length + (room > 0 ? static_cast<std::size_t>(sample_at(room_tail)) : 0);
  std::vector<float> dull(room > 0 ? length : 0);
  float last = 0;
  for (std::size_t i = 0; i < dull.size(); ++i)
    dull[i] = last += RoomModel::brightness * (sound.samples[i] - last);
  sound.samples.resize(longer);
  sound.side.resize(longer);
  // The power stays the same wherever it is.
  const float angle = -sound.pan * std::numbers::pi_v<float> / 4;
  const float middle = std::cos(angle);
  const float aside = std::sin(angle);
  for (std::size_t i = 0; i < length; ++i) {
    sound.side[i] += aside * sound.samples[i];
    sound.samples[i] *= middle;
  }
  const RandomStream random(0, "", "room");
  for (int i = 0; i < RoomModel::reflections && room > 0; ++i) {
    const float along = (static_cast<float>(i) + random.uniform(i)) / RoomModel::reflections;
    const auto delay = static_cast<std::size_t>(
        sample_at(RoomModel::first + scaled(room_tail - RoomModel::first, along * along)));
    const float gain = room * RoomModel::strength * std::exp(-RoomModel::decay * along * along) *
                       (i % 3 == 0 ? -1.0F : 1.0F);
    std::vector<float>& into = i % 2 == 0 ? sound.side : sound.samples;
    for (std::size_t n = 0; n < length; ++n) into[n + delay] += gain * dull[n];
  }
}

}  // namespace troupe
