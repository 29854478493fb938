#pragma once

#include <map>

#include "runtime/program/library.h"

namespace troupe {

struct CompileOptions {
  Path stdlib;
  std::vector<Path> include_folders;
  std::map<std::string, std::string> defines;
  std::vector<std::pair<std::string, std::string>> path_maps;  ///< A path's old beginning, and its new one.
  std::optional<Dialect> from_dialect;
  std::optional<Path> avatar;            ///< For every actor, in place of the script's.
  std::optional<Path> bones;             ///< Names the bones of the rigs that the command line gives.
  std::optional<std::string> animation;  ///< Of a glTF file that is played alone.
  std::optional<std::string> preset;     ///< The group model to start from, in place of a SIML file's.
  std::optional<std::uint64_t> seed;
  bool estimated_speech = false;  ///< So nothing that depends on the length of a speech is an error.
  bool reports_unused = false;    ///< Ids and parameters that nothing uses; they do a performance no harm.
  unsigned jobs = 0;              ///< 0 means one for each core.
};

}  // namespace troupe
