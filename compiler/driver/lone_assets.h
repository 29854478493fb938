#pragma once

#include "compiler/aml/aml_lowering.h"

namespace troupe {

/// Whether the name is that of a clip, an expression or a timing file.
bool is_lone_asset(const Path& path);

/// Each gives a draft that plays one thing once, or nothing if that has errors. `whole` spans its file.
std::optional<Draft> draft_of_asset(const Span& whole, const FrontEnd& front_end);
std::optional<Draft> draft_of_gesture(const XmlElement& root, Assets& assets);

/// What to do with a file that by its name and its bytes is neither a script nor a lone asset.
std::optional<std::string_view> advice_for_other_kind(const Path& path, std::string_view bytes);

}  // namespace troupe
