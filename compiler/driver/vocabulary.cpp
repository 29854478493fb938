#include "compiler/driver/vocabulary.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "runtime/base/limits.h"
#include "runtime/body/body_masks.h"
#include "runtime/formats/expression_file.h"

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

}  // namespace

WordList words_of_kind(std::string_view kind, const Compiler& compiler, const FileSystem& files) {
  WordList list{kind};
  if (kind == "voices") {
    for (VoiceEntry& voice : list_voices())
      list.words.push_back({std::move(voice.name), std::move(voice.description)});
  } else if (kind == "masks") {
    for (const std::string& name : mask_names())
      list.words.push_back({name, fmt::format("{} body parameters", mask_named(name)->count())});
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
      if (!word.phases) continue;
      entry["category"] = word.category;
      entry["duration"] = to_seconds((*word.phases)[Point::end]);
      entry["stroke"] = to_seconds((*word.phases)[Point::stroke]);
    }
  }
  return object.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace troupe
