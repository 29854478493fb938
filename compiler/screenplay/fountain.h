#pragma once

#include <map>

#include "compiler/source/source_file.h"

/// Screenplays in Fountain, as far as the film that they come to.
namespace troupe::screenplay {

/// Some of a file's text, without the notes and the boneyard that stood in it.
struct Text {
  std::string text;
  std::vector<std::size_t> offsets;  ///< In the file, of each byte.
  const SourceFile* file = nullptr;

  /// Of the bytes from `from` up to `to`, of which there is at least one.
  Span span(std::size_t from, std::size_t to) const { return {file, offsets[from], offsets[to - 1] + 1}; }
  Span span() const { return span(0, text.size()); }

  /// With no space around it.
  Text part(std::size_t from, std::size_t to = std::string::npos) const;

  void append(char between, const Text& more);
};

enum class Element : std::uint8_t {
  heading,
  action,
  character,
  parenthetical,
  dialogue,
  lyric,
  transition,
  centred
};

/// It is never empty, and has none of the marks that force its kind.
struct Paragraph {
  Element kind = Element::action;
  Text text;
  bool is_dual = false;  ///< Of a character who speaks together with the one before.
};

struct Screenplay {
  std::map<std::string, Text> title_page;  ///< By key, in lower case.
  std::vector<Paragraph> paragraphs;       ///< Sections, synopses and page breaks are left out.
  std::vector<Text> notes;
};

/// Any text is a screenplay.
Screenplay read_fountain(const SourceFile& file);

/// A text without its marks of emphasis.
struct PlainText {
  std::string text;
  std::vector<std::pair<std::size_t, std::size_t>> emphases;  ///< From and to, in order and apart.
};

PlainText without_emphasis(std::string_view text);

/// Whether it has a capital, and no small letter.
bool is_in_capitals(std::string_view text);

}  // namespace troupe::screenplay
