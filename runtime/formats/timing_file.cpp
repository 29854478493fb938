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
  const bool has_cues = extension != ".json" && !opening.starts_with('{') &&
                        text.substr(0, 1000).find("-->") != std::string_view::npos;
  if (extension == ".srt" || extension == ".vtt" || has_cues) return read_subtitles(text);
  if (extension == ".json" || opening.starts_with('{') || opening.starts_with('['))
    return read_timing_json(text, numbers);
  const std::string heading = lower_case(opening.substr(0, 100));
  if (split_values(heading) == std::vector<std::string_view>{"start", "end", "text"})
    return read_whisper_tsv(text);
  if (extension == ".tsv" || extension == ".txt")
    return split_words(opening.substr(0, 1000)).size() > 2 ? read_lab(text, numbers)
                                                           : read_rhubarb_tsv(text, numbers);
  return Error{"this is not a timing file; use .json, .srt, .vtt, .tsv, .TextGrid, .lab, .pho or .vis"};
}

}  // namespace

bool is_timing_file(const Path& path) {
  const std::string extension = extension_of(path);
  return extension == ".vis" || extension == ".pho" || extension == ".lab" || extension == ".textgrid" ||
         extension == ".srt" || extension == ".vtt";
}

Result<TimingReading> read_timings(const Path& path, std::string_view text) {
  constexpr std::size_t most_named = 20;
  TypedNumbers numbers;
  // whisper.cpp writes UTF-8 that is broken in places.
  const Encoding usual =
      text.find("\"transcription\"") != std::string_view::npos ? Encoding::utf8 : Encoding::windows_1252;
  Result<SpeechLabels> labels =
      read_any_labels(extension_of(path), decode_text(std::string(text), usual).text, numbers);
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
