#pragma once

#include <deque>
#include <span>

#include "compiler/source/catalogue.h"
#include "compiler/source/source_file.h"

namespace troupe {

/// A span, resolved so that it outlives its source file.
struct Location {
  Path file;
  Position begin;  ///< Line 0 stands for the file as a whole.
  Position end;
  std::string before;  ///< The first line of the span, in three parts, cut short where it is long.
  std::string marked;
  std::string after;
};

struct Note {
  std::string message;
  Location location;  ///< With no file, the note is a plain hint.
};

/// Replaces bytes of the file as it is on disk.
struct Edit {
  Path file;
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string text;
};

struct Fix {
  std::string title;
  bool certain = false;
  std::vector<Edit> edits;
};

struct Diagnostic {
  Code code = Code::xml_syntax;
  std::string message;
  Location location;
  std::vector<Note> notes;
  std::vector<Fix> fixes;

  Diagnostic& hint(std::string text);
  Diagnostic& note(const Span& span, std::string text);
  Diagnostic& fix(const Span& span, std::string replacement, bool certain);

  /// Makes the last fix put its text in a second place too.
  Diagnostic& also_edit(const Span& span);

  /// Offers the one of `names` that `typed` is a slip for, or else lists them where they are few.
  Diagnostic& suggest(const Span& span, std::string_view typed, std::span<const std::string> names);
};

/// What one compilation has found. Checking goes on after an error.
class Diagnostics {
 public:
  Diagnostic& report(Code code, const Span& span, std::string message);
  Diagnostic& report(Code code, const Path& file, std::string message);

  std::size_t error_count() const { return errors_; }

  /// In the order of their files' first mention, then by place.
  std::vector<Diagnostic> sorted() const;

 private:
  std::deque<Diagnostic> found_;
  Diagnostic overflow_;
  std::size_t errors_ = 0;
};

std::size_t count(std::span<const Diagnostic> diagnostics, Severity severity);

}  // namespace troupe
