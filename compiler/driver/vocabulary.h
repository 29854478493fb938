#pragma once

#include "compiler/driver/compiler.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// A name that scripts can use.
struct Word {
  std::string name;
  std::string meaning;
  std::string category;
  std::optional<Phases> phases;         ///< Of a gesture or a touch at normal speed.
  std::vector<Place> places;            ///< Of a set.
  std::vector<std::string> values;      ///< The keywords that a trait takes.
  std::vector<std::string> parts;       ///< The children of an action, or the attributes of a tag.
  std::optional<Eigen::Vector3f> size;  ///< Of a prop: width, height and depth in metres.
  std::vector<std::string> tops;        ///< Of a set, as are its props.
  std::vector<std::string> props;
  std::vector<std::string> uses;  ///< What can be done with a prop.
};

struct WordList {
  std::string_view kind;
  std::vector<Word> words;
};

inline constexpr std::array<std::string_view, 21> vocabulary_kinds = {
    "gestures", "postures", "expressions", "visemes", "voices",  "masks",    "sets",
    "props",    "shots",    "actions",     "touches", "walks",   "tags",     "points",
    "traits",   "acts",     "dials",       "roles",   "presets", "theories", "profiles"};

WordList words_of_kind(std::string_view kind, const Compiler& compiler, const FileSystem& files);

std::string vocabulary_text(std::span<const WordList> lists);

/// An object keyed by kind.
std::string vocabulary_json(std::span<const WordList> lists);

}  // namespace troupe
