#pragma once

#include "compiler/editor/cursor.h"
#include "compiler/editor/languages.h"
#include "compiler/editor/project.h"

namespace troupe::editor {

/// A text with its tags.
struct Sheet {
  explicit Sheet(FileText text)
      : file(std::move(text)), outline(is_tagless(language_of(file)) ? "" : file.buffer->text()) {}

  FileText file;
  Outline outline;
};

/// What the schemas say of an element as it is written.
struct Typing {
  const ElementRule* rule = nullptr;  ///< Null where they do not know it.
  Declaration declaration;
};

/// A place in a document that completion, hover or a definition is asked for.
class Query {
 public:
  Query(Project& project, const Document& document, TextPosition position);

  Project& project() const { return project_; }
  Toolchain& tools() const { return project_.tools(); }
  const Document& document() const { return document_; }
  Language language() const { return language_; }
  const Cursor& cursor() const { return cursor_; }
  const Outline& outline() const { return sheets_.front().outline; }
  std::string_view text() const { return document_.buffer->text(); }
  std::string_view text(TextSpan span) const { return part_of(text(), span); }

  /// The document, and then the files that it shares ids with: those it names, and open scenes that name it.
  const std::deque<Sheet>& sheets() const { return sheets_; }

  /// An element that its parent cannot hold is tried on those further out, since an end tag may be missing.
  Typing typing_of(const Element* element) const;

 private:
  void add_sheet(FileText file);
  void add_named_sheets(const Sheet& sheet);

  Project& project_;
  const Document& document_;
  Language language_;
  std::deque<Sheet> sheets_;
  Cursor cursor_;
};

}  // namespace troupe::editor
