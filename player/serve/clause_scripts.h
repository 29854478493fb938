#pragma once

#include "player/serve/clause.h"
#include "player/serve/line_request.h"
#include "player/serve/sound_store.h"

namespace troupe::live {

/// Whether a text needs none of a stream's care: it has no code, and its voice can read it as one line.
bool is_plain_line(std::string_view text, const Language& language, std::span<const std::string> commands);

/// The scripts that would perform a clause, to be tried in turn. Later ones give up more of its text. There
/// are none where it has nothing to say or to act. `commands` are those of the stage's Demeanour network.
Result<std::vector<LiveScript>> scripts_for(const Clause& clause, LineRequest line, const Language& language,
                                            std::span<const std::string> commands, SoundStore& sounds);

}  // namespace troupe::live
