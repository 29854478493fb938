#pragma once

#include "compiler/xml/element.h"
#include "runtime/program/action.h"

namespace troupe {

/// A tag of a text that times something, with its place in what is spoken.
struct SpokenTag {
  const XmlElement* element;
  std::size_t offset;
  bool before_pause = false;
};

/// A `<Text>` taken apart. Markdown has become emphases and pauses, runs of white space one space, and
/// aliases stand for their text.
struct SpokenText {
  SpeechRequest request;  ///< With no voice yet.
  std::vector<Alias> aliases;
  std::vector<SpokenTag> tags;
  std::vector<std::pair<std::string, std::size_t>> commands;  ///< Each with its place in what is spoken.
};

/// The `commands` of a Demeanour network are taken out of it.
SpokenText read_spoken_text(const XmlElement& text, std::span<const std::string> commands = {});

}  // namespace troupe
