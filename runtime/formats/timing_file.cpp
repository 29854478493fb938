#include "runtime/formats/timing_file.h"

#include <fmt/core.h>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/formats/viseme_file.h"

namespace troupe {
namespace {

Result<SpeechLabels> read_any_labels(const std::string& extension, std::string_view text,
                                     TypedNumbers& numbers) {
  const std::optional<TextLine> first = DataLines(text).next();
  const std::string_view opening = first ? first->text : "";
  if (extension == ".textgrid" || lower_case(opening).find("ootextfile") != std::string_view::npos)
    return read_textgrid(text, numbers);
  if (extension == ".vis") {
    Result<SpeechTiming> timing = read_visemes(text, numbers);
    if (!timing) return timing.error();
    return SpeechLabels{.length = timing->length, .visemes = std::move(timing->visemes)};
  }
  if (extension == ".pho") return read_pho(text, numbers);
  if (extension == ".lab") return read_lab(text, numbers);
  if (extension == ".json" || opening.starts_with('{')) return read_rhubarb_json(text, numbers);
  if (extension == ".tsv" || extension == ".txt")
    return split_words(opening.substr(0, 1000)).size() > 2 ? read_lab(text, numbers)
                                                           : read_rhubarb_tsv(text, numbers);
  return Error{"this is not a timing file; use .vis, .pho, .lab, .TextGrid, or Rhubarb's .tsv or .json"};
}

}  // namespace

bool is_timing_file(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".vis" || extension == ".pho" || extension == ".lab" || extension == ".textgrid";
}

Result<TimingReading> read_timings(const Path& path, std::string_view text) {
  constexpr std::size_t most_named = 20;
  TypedNumbers numbers;
  Result<SpeechLabels> labels = read_any_labels(
      extension_of(path), decode_text(std::string(text), Encoding::windows_1252).text, numbers);
  if (!labels) return labels.error();
  TimingReading reading{std::move(*labels), {}, numbers.warning()};
  if (reading.labels.phones.empty()) return reading;
  LabelledLips lips = lips_of_labels(reading.labels.phones);
  reading.labels.visemes = std::move(lips.visemes);
  for (const Label& phone : lips.unknown) {
    const std::size_t others = lips.unknown.size() - reading.unknown_phones.size() - 1;
    const bool last = reading.unknown_phones.size() + 1 == most_named && others > 0;
    reading.unknown_phones.push_back(error_at(
        phone.line, fmt::format("the phone '{}' has no viseme in {}{}", excerpt(phone.name), lips.alphabet,
                                last ? fmt::format(", nor have {} more", others) : "")));
    if (last) break;
  }
  return reading;
}

}  // namespace troupe
