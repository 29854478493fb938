#include "compiler/driver/avatar_checks.h"

#include <fmt/core.h>
#include <set>

#include "runtime/avatar/avatar.h"

namespace troupe {

void check_lips(const Draft& draft, Diagnostics& diagnostics) {
  std::set<std::uint32_t> warned;
  for (const DraftCue& each : draft.cues) {
    const std::optional<Id<AvatarAsset>>& id = draft.program.actors[each.actor].avatar;
    if (!id || !std::holds_alternative<SpeechAction>(each.cue.action)) continue;
    const AvatarAsset& asset = draft.program.library.avatars[*id];
    if (asset.avatar->can_speak || !warned.insert(each.actor).second) continue;
    diagnostics
        .report(Code::still_lips, each.span,
                fmt::format("'{}' has no shapes or jaw bone that open its mouth, so its lips stay still",
                            asset.file.path.filename().string()))
        .hint(fmt::format("'troupe check {}' tells which shapes to add", asset.file.path.string()));
  }
}

}  // namespace troupe
