#include "compiler/driver/vocabulary.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "runtime/base/limits.h"
#include "runtime/body/body_masks.h"
#include "runtime/formats/expression_file.h"
#include "runtime/scenery/sets.h"

namespace troupe {
namespace {

std::optional<Word> library_word(const Path& path, const Compiler& compiler, const FileSystem& files) {
  if (extension_of(path) == ".gesture") {
    const std::optional<Program> program = compiler.compile(path).program;
    if (!program) return std::nullopt;
    const Gesture& gesture = *program->library.gestures.begin();
    return Word{gesture.name, gesture.meaning, gesture.category, program->actors[0].cues[0].phases};
  }
  const Result<std::string> text = files.read(path, limits::source_bytes);
  const Result<ExpressionFile> expression = text ? read_expression(*text) : text.error();
  return expression ? std::optional(Word{path.stem(), expression->meaning}) : std::nullopt;
}

/// To the millimetre, and never minus zero.
double tidy(float measure) { return std::round(1000.0 * measure) / 1000 + 0.0; }

nlohmann::ordered_json place_json(const Place& place) {
  nlohmann::ordered_json entry{{"name", place.name},
                               {"x", tidy(place.stand.position.x())},
                               {"z", tidy(place.stand.position.y())},
                               {"heading", std::round(tidy(degrees(place.stand.heading))) + 0.0}};
  if (place.seat_height) entry["seat_height"] = tidy(*place.seat_height);
  return entry;
}

/// A line of the places to stand at, and one of the seats.
std::string places_text(std::span<const Place> places, std::size_t indent) {
  std::string text;
  for (const bool seats : {false, true}) {
    std::string names;
    for (const Place& place : places) {
      if (place.seat_height.has_value() == seats) names += " " + place.name;
    }
    if (!names.empty()) text += fmt::format("{:{}}{}:{}\n", "", indent, seats ? "seats" : "places", names);
  }
  return text;
}

}  // namespace

WordList words_of_kind(std::string_view kind, const Compiler& compiler, const FileSystem& files) {
  WordList list{kind};
  if (kind == "voices") {
    for (VoiceEntry& voice : list_voices())
      list.words.push_back({std::move(voice.name), std::move(voice.description)});
  } else if (kind == "masks") {
    for (const std::string& name : mask_names())
      list.words.push_back({name, fmt::format("{} body parameters", mask_named(name)->count())});
  } else if (kind == "sets") {
    for (const SetKind set : all_values<SetKind, set_names.size()>()) {
      list.words.push_back({.name = std::string(set_names[set]),
                            .meaning = std::string(set_meanings[set]),
                            .places = structure_of(set).places});
    }
  } else {
    const Path folder = compiler.options().stdlib / kind;
    for (const std::string& name : files.list(folder)) {
      if (std::optional<Word> word = library_word(folder / name, compiler, files))
        list.words.push_back(std::move(*word));
    }
  }
  return list;
}

std::string vocabulary_text(std::span<const WordList> lists) {
  std::string text;
  for (const WordList& list : lists) {
    if (lists.size() > 1) text += fmt::format("{}{}:\n", text.empty() ? "" : "\n", list.kind);
    for (const Word& word : list.words) {
      const std::string detail =
          word.phases ? fmt::format("{:<12} {:.2f}s  ", word.category, to_seconds((*word.phases)[Point::end]))
                      : "";
      text += fmt::format("{}{:<18} {}{}\n", lists.size() > 1 ? "  " : "", word.name, detail, word.meaning);
      text += places_text(word.places, lists.size() > 1 ? 21 : 19);
    }
  }
  return text;
}

std::string vocabulary_json(std::span<const WordList> lists) {
  nlohmann::ordered_json object;
  for (const WordList& list : lists) {
    nlohmann::ordered_json& entries = object[std::string(list.kind)] = nlohmann::ordered_json::array();
    for (const Word& word : list.words) {
      nlohmann::ordered_json& entry =
          entries.emplace_back(nlohmann::ordered_json{{"name", word.name}, {"meaning", word.meaning}});
      for (const Place& place : word.places) entry["places"].push_back(place_json(place));
      if (!word.phases) continue;
      entry["category"] = word.category;
      entry["duration"] = to_seconds((*word.phases)[Point::end]);
      entry["stroke"] = to_seconds((*word.phases)[Point::stroke]);
    }
  }
  return object.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace troupe
