#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compiler/driver/compiler.h"
#include "player/export/render.h"

namespace troupe::assistant {

/// What the tools work with.
struct Workbench {
  const Compiler& compiler;
  Path root;                     ///< Scripts that are given as text are taken to lie here.
  PictureWriter write_pictures;  ///< Null in a build that cannot draw.
};

/// As `tools/list` gives them.
nlohmann::json tool_list();

/// The result of `tools/call`; nothing if there is no such tool.
std::optional<nlohmann::json> call_tool(const std::string& name, const nlohmann::json& arguments,
                                        const Workbench& bench);

}  // namespace troupe::assistant
