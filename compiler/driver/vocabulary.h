#pragma once

#include "compiler/driver/compiler.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// A name that scripts can use.
struct Word {
  std::string name;
  std::string meaning;
  std::string category;
  std::optional<Phases> phases;  ///< Of a gesture at normal speed.
  std::vector<Place> places;     ///< Of a set.
};

struct WordList {
  std::string_view kind;
  std::vector<Word> words;
};

inline constexpr std::array<std::string_view, 6> vocabulary_kinds = {"gestures", "expressions", "visemes",
                                                                     "voices",   "masks",       "sets"};

WordList words_of_kind(std::string_view kind, const Compiler& compiler, const FileSystem& files);

std::string vocabulary_text(std::span<const WordList> lists);

/// An object keyed by kind.
std::string vocabulary_json(std::span<const WordList> lists);

}  // namespace troupe
