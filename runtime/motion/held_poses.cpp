#include "runtime/motion/held_poses.h"

namespace troupe {

void add_held_poses(std::vector<HoldChange> changes, Layers& layers) {
  std::ranges::stable_sort(changes, {}, &HoldChange::time);
  const auto close = [&](const HoldChange& held, Time end) {
    layers.add({Level::held, held.priority}, {held.time, held.time, end, end}, held.mask, held.motion);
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
