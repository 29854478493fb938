#pragma once

#include "player/serve/session.h"
#include "runtime/base/descriptors.h"

namespace troupe::live {

/// Answers a client's requests until its input ends. They are read ahead, so that a `stop` is seen at once
/// and finds all that was sent before it. `first` is a line that has been read already, or empty.
void answer_requests(Session& session, LineReader& reader, const std::string& first);

}  // namespace troupe::live
