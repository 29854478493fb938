#pragma once

#include <map>

#include "compiler/draft/given_folders.h"
#include "compiler/draft/matched_speech.h"
#include "runtime/program/library.h"
#include "runtime/speech/voice_choice.h"

namespace troupe {

struct CompileOptions {
  Path stdlib;
  std::vector<Path> include_folders;
  std::map<std::string, std::string> defines;
  std::vector<std::pair<std::string, std::string>> path_maps;  ///< A path's old beginning, and its new one.
  std::optional<Path> root;           ///< Scripts may write under it; with none, under their own folders.
  std::optional<GivenFolders> given;  ///< With none, messages may quote any file.
  std::optional<Dialect> from_dialect;
  std::optional<Path> avatar;            ///< For every actor, in place of the script's.
  std::optional<Path> bones;             ///< Names the bones of the rigs that the command line gives.
  std::optional<std::string> animation;  ///< Of a glTF file that is played alone.
  std::optional<std::string> preset;     ///< The group model to start from, in place of a SIML file's.
  std::optional<std::string> scene;      ///< The name or the number of the one that is wanted of a film.
  std::optional<std::uint64_t> seed;
  VoiceSettings voices;
  MatchedSpeech matched_speech;
  bool estimated_speech = false;  ///< So nothing that depends on the length of a speech is an error.
  bool reports_unused = false;    ///< Ids and parameters that nothing uses; they do a performance no harm.
  unsigned jobs = 0;              ///< 0 means one for each core.
};

/// The folders that the options name, and those of `inputs`, which are files or folders.
GivenFolders folders_given(const CompileOptions& options, std::span<const Path> inputs);

/// Whether a script that lies at `script` may have `output` written.
bool may_write(const CompileOptions& options, const Path& script, const Path& output);

}  // namespace troupe
