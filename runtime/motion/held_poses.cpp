#include "runtime/motion/held_poses.h"

#include "runtime/body/body_masks.h"
#include "runtime/body/clip.h"
#include "runtime/motion/feet.h"

namespace troupe {

Time hold_changes_at(const Cue& cue) {
  const auto* clip = std::get_if<ClipAction>(&cue.action);
  const Fade fade = Fade::within(cue.start, cue.end);
  return clip != nullptr && !clip->hold ? fade.full : fade.release;
}

bool takes_face(const Cue& cue, const Library& library) {
  // A mask names joints, so the face goes with the skull.
  const bool has_skull = (cue.mask & mask_from(Joint::skullbase)).any();
  const auto* clip = std::get_if<ClipAction>(&cue.action);
  if (clip == nullptr) return has_skull;
  return !library.clips[clip->clip].clip->face.empty() && clip->shows_face.value_or(has_skull);
}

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
