#pragma once

#include "compiler/draft/front_end.h"
#include "compiler/driver/compiler.h"

/// Each scene of a film is compiled by itself, with a library of its own. What that finds goes to the film's
/// diagnostics, and the files that it reads to `result`.
namespace troupe {

/// Takes a checked `<Film>`.
std::optional<Program> compile_film(const XmlElement& film, const Compiler& compiler,
                                    const FrontEnd& front_end, Compilation& result);

/// A direction that proves impossible is left out, with a warning.
std::optional<Program> compile_screenplay(const Path& path, std::string bytes, const Compiler& compiler,
                                          const FrontEnd& front_end, Compilation& result);

/// By its name, or by its number from 1. A program that is no film is its own only scene.
std::optional<Program> scene_of_film(const Program& film, const std::string& wanted, const Path& path,
                                     Diagnostics& diagnostics);

}  // namespace troupe
