#include "runtime/motion/mixer.h"

#include "runtime/body/blend.h"

namespace troupe {
namespace {

BodyPose sample(const Layer& layer, const Moment& moment) {
  BodyPose pose = moment.beneath;
  (*layer.motion)(moment, layer.mask, pose);
  return pose;
}

/// Averages layers of one rank by their weights, and lays the average over the pose.
void mix_equals(std::span<const ActiveLayer> equals, const Moment& moment, BodyPose& pose) {
  BodyPose average{};
  BodyPose total{};
  BodyPose cover{};
  BodyPose shares{};
  BodyMask driven;
  Mixture mixture(average);
  for (const ActiveLayer& active : equals) {
    for_each_in(active.layer->mask, [&](Bap bap) {
      total[bap] += active.weight;
      shares[bap] = active.weight / total[bap];
      cover[bap] = 1 - (1 - cover[bap]) * (1 - active.weight);
    });
    mixture.add(sample(*active.layer, moment), active.layer->mask, shares);
    driven |= active.layer->mask;
  }
  mixture.finish();
  blend(pose, average, driven, cover);
}

}  // namespace

void mix(std::span<const ActiveLayer> layers, const Moment& moment, BodyPose& pose, BodyPose& rest) {
  rest = pose;
  while (!layers.empty()) {
    const Layer& first = *layers.front().layer;
    std::size_t count = 1;
    while (count < layers.size() && layers[count].layer->rank == first.rank) ++count;
    if (count == 1) {
      blend(pose, sample(first, moment), first.mask, layers.front().weight);
    } else {
      mix_equals(layers.first(count), moment, pose);
    }
    if (first.rank.level < Level::held) rest = pose;
    layers = layers.subspan(count);
  }
}

}  // namespace troupe
