#pragma once

#include <memory>
#include <set>

#include "compiler/editor/text_buffer.h"
#include "compiler/source/catalogue.h"
#include "runtime/base/time.h"

namespace troupe::editor {

struct TextEdit {
  FileRange place;
  std::string text;

  bool operator==(const TextEdit&) const = default;
};

struct QuickFix {
  std::string title;
  bool preferred = false;
  std::vector<TextEdit> edits;

  bool operator==(const QuickFix&) const = default;
};

struct RelatedPlace {
  FileRange place;
  std::string message;

  bool operator==(const RelatedPlace&) const = default;
};

/// A diagnostic, placed as an editor counts.
struct Problem {
  Code code = Code::xml_syntax;
  FileRange place;
  std::string message;  ///< With its hints, on lines of their own.
  std::vector<RelatedPlace> related;
  std::vector<QuickFix> fixes;

  bool operator==(const Problem&) const = default;
};

/// A cue of the last check. Times count from the start of the performance.
struct TimedCue {
  std::string id;
  Path file;  ///< The real path of the file that wrote it.
  int line = 0;
  bool is_speech = false;
  std::string summary;  ///< Who does what.
  Time start{};
  Time end{};
  std::vector<std::pair<std::string, Time>> points;  ///< Those between the two, and a speech's marks.
};

/// A file's text as an editor has it, or would have it.
struct FileText {
  std::string uri;
  Path path;  ///< Made up for a text that is no file's.
  std::shared_ptr<const TextBuffer> buffer;
};

/// A text that is open in the editor, and what its last check gave.
struct Document : FileText {
  Path real;
  std::int64_t version = 0;
  bool stale = true;
  std::set<Path> sought;          ///< Real paths.
  std::vector<Problem> problems;  ///< Also those in the files that it names.
  std::vector<TimedCue> cues;     ///< None after an error.
};

}  // namespace troupe::editor
