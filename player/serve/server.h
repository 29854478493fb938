#pragma once

#include "compiler/driver/compiler.h"
#include "player/serve/settings.h"

namespace troupe::live {

/// The scene that is served when no file is given.
inline constexpr std::string_view bare_scene = R"(<Scene name="live"><Actor id="actor"/></Scene>)";

/// Serves a stage until its client on standard input has done, or until an interrupt. Only a program's `main`
/// thread calls this, before any other thread is started.
Result<> serve(Program opening, const Compiler& given, const Settings& settings);

}  // namespace troupe::live
