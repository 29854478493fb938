#pragma once

#include "cli/commands.h"
#include "compiler/driver/compiler.h"
#include "runtime/program/film.h"

namespace troupe {

/// The files, voices and compiler that a command line asks for.
class Workspace {
 public:
  static Result<std::unique_ptr<Workspace>> open(const CommandLine& line);

  const FileSystem& files() const { return files_; }
  const Voices& voices() const { return *voices_; }

  /// Takes `-` for standard input.
  Compilation compile(const Path& input) const;

  /// As if it had been piped in.
  Compilation compile_text(std::string_view text);

  /// With more values than `-D` gives.
  Compilation compile(const Path& input, const std::map<std::string, std::string>& values,
                      const MatchedSpeech& matched = {}) const;

  /// Performs a compiled program as the command line asks.
  Result<> render(Compilation compilation, std::vector<Path> outputs, PictureWriter write_pictures) const;

  /// Reads clips as a script would, into a program that has nothing but its library.
  Compilation load_clips(const std::vector<Path>& paths) const;

  /// Prints the diagnostics on standard error.
  Result<Verdict> judge(const Compilation& compilation) const;

  /// The two halves of `judge`: what there is to say, each thing once, and the saying of it.
  Result<std::vector<Diagnostic>> findings(std::span<const Compilation> compilations) const;
  Result<Verdict> report(std::vector<Diagnostic> diagnostics, bool as_result) const;

  const Compiler& compiler() const { return compiler_; }

  /// The name under which `files()` holds what was piped in.
  Path standard_input_name() const;

 private:
  explicit Workspace(const CommandLine& line);

  const CommandLine& line_;
  Disk disk_;
  OverlayFiles files_;
  std::unique_ptr<Voices> voices_;
  Compiler compiler_;
};

/// For a flag that may take a script by a slip, as in `--depfile *.aml`. Refuses a script's name, and a file
/// that holds anything but that kind.
Result<> check_replaceable(const Path& path, std::string_view kind, bool (*is_of_kind)(std::string_view));

inline bool has_passed(const Result<Verdict>& verdict) { return verdict && *verdict == Verdict::passed; }

Path stdlib_folder();

/// To standard output, where a full disk is a failure too.
Result<Verdict> print_result(std::string_view text);

/// To standard error.
void print_message(std::string_view text);
void print_error(const Error& error);

}  // namespace troupe
