#include "runtime/motion/held_poses.h"

#include "runtime/motion/feet.h"

namespace troupe {

void add_held_poses(std::vector<HoldChange> changes, Layers& layers) {
  std::ranges::stable_sort(changes, {}, &HoldChange::time);
  const auto close = [&](const HoldChange& held, Time end) {
    const Fade span{held.time, held.time, end, end};
    layers.add({Level::held, held.priority}, span, held.mask, held.motion);
    free_driven_legs(span, held.mask, layers);
  };
  std::vector<HoldChange> holding;
  for (const HoldChange& change : changes) {
    for (HoldChange& held : holding) {
      if ((held.mask & change.mask).none() || (change.motion && change.cue_end == held.cue_end)) continue;
      close(held, change.time);
      held.time = change.time;
      held.mask &= ~change.mask;
    }
    std::erase_if(holding, [](const HoldChange& held) { return held.mask.none(); });
    if (change.motion) holding.push_back(change);
  }
  for (const HoldChange& held : holding) close(held, Fade::never);
}

}  // namespace troupe
