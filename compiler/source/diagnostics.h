#pragma once

#include <deque>
#include <span>

#include "compiler/source/allowances.h"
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
  std::string text;  ///< In UTF-8, whatever the file's encoding.
  Position begin;    ///< The same place, for those who count in lines.
  Position end;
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
  bool discarded = false;  ///< It is allowed, or one too many, so no work is spent on its notes and fixes.

  Diagnostic& hint(std::string text);
  Diagnostic& note(const Span& span, std::string text);
  Diagnostic& fix(const Span& span, std::string replacement, bool certain);

  /// Makes the last fix put its text in a second place too.
  Diagnostic& also_edit(const Span& span);
  Diagnostic& also_edit(const Span& span, std::string replacement);

  /// Asks whether `meant` was meant, and makes a fix of it where `typed` stands at `span`.
  Diagnostic& offer(const Span& span, std::string_view typed, const std::string& meant, bool certain);

  /// Offers the one of `names` that `typed` is a slip for, or else lists them where they are few.
  Diagnostic& suggest(const Span& span, std::string_view typed, std::span<const std::string> names);
};

/// What one compilation has found. Checking goes on after an error.
class Diagnostics {
 public:
  Diagnostic& report(Code code, const Span& span, std::string message);
  Diagnostic& report(Code code, const Path& file, std::string message);

  /// Takes over what another compilation has found.
  void adopt(const Diagnostic& found);

  std::size_t error_count() const { return errors_; }

  /// No more errors will be shown, so a reader may stop.
  bool is_full() const;

  Allowances& allowances() { return allowances_; }

  /// Drops the warnings whose allowance was read after them, and those in a file whose use is allowed.
  void drop_allowed();

  /// In the order of their files' first mention, then by place.
  std::vector<Diagnostic> sorted() const;

 private:
  Diagnostic& discard();

  std::deque<Diagnostic> found_;
  Diagnostic overflow_;
  Allowances allowances_;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
};

std::size_t count(std::span<const Diagnostic> diagnostics, Severity severity);

}  // namespace troupe
