#pragma once

#include "compiler/draft/front_end.h"

namespace troupe::screenplay {

/// The `<Film>` that a screenplay in Fountain comes to. Its elements stand where the words that gave them do.
std::optional<XmlElement> adapt(const SourceFile& file, const FrontEnd& front_end);

}  // namespace troupe::screenplay
