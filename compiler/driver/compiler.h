#pragma once

#include "compiler/draft/options.h"
#include "compiler/xml/schemas.h"
#include "runtime/program/program.h"
#include "runtime/speech/voices.h"

namespace troupe {

class SpeechFits;
struct Draft;
struct FrontEnd;

struct Compilation {
  std::optional<Program> program;  ///< Present if there was no error.
  std::vector<Diagnostic> diagnostics;
  std::vector<Path> inputs;  ///< Every file that was read.
  std::vector<std::string> unused_defines;
  std::vector<std::pair<Path, Position>> used_allowances;  ///< Of the other files that it read.
  std::shared_ptr<const XmlElement> film;  ///< What a screenplay comes to. Its spans are no longer of use.
};

/// Turns files into programs. One compiler serves any number of files, from any number of threads.
class Compiler {
 public:
  /// The warnings in `allowed` are not reported.
  Compiler(CompileOptions options, const FileSystem& files, const Voices& voices,
           std::vector<Code> allowed = {})
      : options_(std::move(options)), files_(files), voices_(voices), allowed_(std::move(allowed)) {}

  /// Takes a script, a compiled program, or a lone clip, gesture, expression or viseme file, which is then
  /// played once. XML is told by its root element, whatever the file's name.
  Compilation compile(const Path& path) const;

  /// Merges SIML files into a program that has nothing but their society. One compiled program, or one
  /// scene, will do too.
  Compilation compile_society(std::span<const Path> paths) const;

  /// For a part of a file that is already read, such as a scene of a film.
  Compilation compile_part(const Path& path,
                           const std::function<std::optional<Draft>(const FrontEnd&)>& lower) const;

  const CompileOptions& options() const { return options_; }
  const FileSystem& files() const { return files_; }
  const Voices& voices() const { return voices_; }
  const std::vector<Code>& allowed() const { return allowed_; }
  const Schemas& schemas() const { return schemas_; }

 private:
  using Pass = std::function<std::optional<Program>(const FrontEnd&, Compilation&)>;

  Compilation run(const Path& path, const Pass& pass) const;
  Compilation run_once(const Path& path, const Pass& pass, SpeechFits& fits) const;

  CompileOptions options_;
  const FileSystem& files_;
  const Voices& voices_;
  std::vector<Code> allowed_;
  Schemas schemas_;
};

/// Warns of each `-D` that none of the compilations used.
std::vector<Diagnostic> unused_define_warnings(std::span<const Compilation> compilations, const Path& file);

}  // namespace troupe
