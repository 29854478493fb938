#include <fmt/core.h>
#include <algorithm>

#include "runtime/formats/label_rows.h"
#include "runtime/formats/timing_json.h"
#include "runtime/formats/transcript.h"

namespace troupe {
namespace {

/// What a synthesiser reports as it speaks. A viseme is named by a typical ARPAbet phone.
struct SpeechEvents {
  std::vector<TranscriptRow> sentences;
  std::vector<TranscriptRow> words;
  std::vector<TranscriptRow> visemes;
  std::vector<int> incomplete;  ///< The lines of events that lack their time or their text.
};

/// Each lasts until the next.
Result<std::vector<Label>> phones_of_events(std::span<const TranscriptRow> visemes, Time& length) {
  constexpr double last_seconds = 0.1;
  std::vector<LabelRow> rows;
  for (const TranscriptRow& viseme : visemes) {
    if (!rows.empty()) rows.back().end = std::max(rows.back().start, *viseme.start);
    const double end = *viseme.start + (viseme.text == "sil" ? 0 : last_seconds);
    if (const Result<> added = add_label_row(rows, {viseme.text, *viseme.start, end, viseme.line}); !added)
      return added.error();
  }
  return labels_of_rows(rows, 1, length);
}

Result<SpeechLabels> labels_of_events(SpeechEvents events) {
  std::string text;
  for (TranscriptRow& sentence : events.sentences)
    (text += sentence.text = spoken_part_of(sentence.text)) += ' ';
  for (TranscriptRow& word : events.words) word.text = spoken_part_of(word.text);
  punctuate_rows(events.words, text);
  const std::vector<TranscriptRow>& said = events.words.empty() ? events.sentences : events.words;
  Result<SpeechLabels> labels =
      said.empty() && !events.visemes.empty() ? SpeechLabels() : labels_of_transcript(said);
  if (!labels) return labels;
  Result<std::vector<Label>> phones = phones_of_events(events.visemes, labels->length);
  if (!phones) return phones.error();
  labels->phones = std::move(*phones);
  if (labels->phones.empty() && labels->words.empty())
    return Error{"the file has no visemes that take any time"};
  // A word ends with its last viseme, though no more is said until the next one.
  for (Label& word : labels->words) {
    const auto after = word.end > word.start
                           ? std::ranges::lower_bound(labels->phones, word.end, {}, &Label::start)
                           : labels->phones.end();
    if (after == labels->phones.begin() || std::prev(after)->end <= word.start) continue;
    word.end = word.end > word.start ? std::min(word.end, std::prev(after)->end) : std::prev(after)->end;
  }
  return labels;
}

std::string phone_of_polly_viseme(const std::string& viseme) {
  constexpr auto phones = std::to_array<std::pair<std::string_view, std::string_view>>({{"S", "sh"},
                                                                                        {"T", "th"},
                                                                                        {"J", "ch"},
                                                                                        {"B", "f"},
                                                                                        {"i", "ih"},
                                                                                        {"u", "uw"},
                                                                                        {"@", "ax"},
                                                                                        {"a", "aa"},
                                                                                        {"e", "ey"},
                                                                                        {"E", "eh"},
                                                                                        {"o", "ow"},
                                                                                        {"O", "ao"}});
  const auto* found = std::ranges::find(phones, viseme, [](const auto& each) { return each.first; });
  return found != phones.end() ? std::string(found->second) : viseme;
}

constexpr auto azure_viseme_phones =
    std::to_array<std::string_view>({"sil", "ah", "aa", "ao", "eh", "er", "ih", "uw", "ow", "aw", "oy",
                                     "ay",  "hh", "r",  "l",  "s",  "sh", "th", "f",  "t",  "k",  "p"});

/// Programs keep the events in lists of their own naming, so all objects are looked at.
void gather_azure_events(const JsonView& value, const std::string& outer_type, SpeechEvents& events,
                         TypedNumbers& numbers) {
  if (!value || !value.json().is_structured()) return;
  if (value.json().is_array()) {
    for (const JsonView& item : value.items()) gather_azure_events(item, outer_type, events, numbers);
    return;
  }
  const JsonView inner = value["text"] && value["text"].json().is_object() ? value["text"] : value;
  const JsonView named_type = member_among(inner, {"boundarytype", "type"});
  const std::string type =
      named_type && named_type.json().is_string() ? lower_case(named_type.text()) : outer_type;
  const std::optional<double> offset =
      number_in(value, value["audiooffset"] ? "audiooffset" : "offset", numbers);
  const JsonView text = member_among(inner, {"text", "word"});
  if (offset && value["visemeid"]) {
    const std::string_view phone =
        azure_viseme_phones[value["visemeid"].whole_within(0, azure_viseme_phones.size() - 1)];
    events.visemes.push_back({std::string(phone), offset, {}, line_of_record(value)});
  } else if (offset && text) {
    const std::optional<double> length = number_in(value, "duration", numbers);
    (type.find("sentence") != std::string::npos ? events.sentences : events.words)
        .push_back({text.text(), offset, length ? std::optional(*offset + *length) : std::nullopt,
                    line_of_record(value)});
  } else if (value["audiooffset"] || value["visemeid"] || (text && value["duration"])) {
    events.incomplete.push_back(line_of_record(value));
  } else {
    for (const std::string& key : value.keys()) {
      if (key.find_first_of("/~") == std::string::npos)
        gather_azure_events(value[key], type, events, numbers);
    }
  }
}

/// Batch synthesis counts milliseconds, and the libraries count ticks of 100 ns. No event of speech is 20 s
/// from the next, and none is 2 ms.
void azure_times_to_seconds(std::vector<TranscriptRow>& rows) {
  constexpr double least_in_ticks = 20'000;
  constexpr double shortest_seconds = 0.01;
  std::vector<LabelRow> steps;
  steps.reserve(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    steps.push_back({"step", i > 0 ? *rows[i - 1].start : 0,
                     rows.size() == 1 ? rows[i].end.value_or(*rows[i].start) : *rows[i].start});
  const double unit = usual_row_length(steps) < least_in_ticks ? 1e-3 : 1e-7;
  for (TranscriptRow& row : rows) {
    *row.start *= unit;
    if (row.end) *row.end *= unit;
    // A library gives lengths as a type of its own, which programs save in any unit.
    if (row.end && *row.end - *row.start < shortest_seconds) row.end.reset();
  }
}

}  // namespace

JsonTimings read_polly_marks(std::span<const JsonView> records, TypedNumbers& numbers) {
  if (!records.front()["time"] || !records.front()["type"]) return std::nullopt;
  SpeechEvents events;
  for (const JsonView& mark : records) {
    const std::optional<double> time = number_in(mark, "time", numbers);
    const std::string type = lower_case(mark["type"].text());
    if (!time || !mark["value"] ||
        (type != "word" && type != "sentence" && type != "viseme" && type != "ssml")) {
      return error_at(line_of_record(mark),
                      "a speech mark needs a 'time' in milliseconds, a 'value', and a 'type' that is word, "
                      "sentence, viseme or ssml");
    }
    const TranscriptRow row{mark["value"].text(), *time / 1000, {}, line_of_record(mark)};
    if (type == "word") events.words.push_back(row);
    if (type == "sentence") events.sentences.push_back(row);
    if (type == "viseme") events.visemes.emplace_back(row).text = phone_of_polly_viseme(row.text);
  }
  return labels_of_events(std::move(events));
}

JsonTimings read_azure_events(std::span<const JsonView> records, TypedNumbers& numbers) {
  SpeechEvents events;
  for (const JsonView& record : records) gather_azure_events(record, "", events, numbers);
  if (events.words.empty() && events.sentences.empty() && events.visemes.empty()) return std::nullopt;
  if (!events.incomplete.empty())
    return error_at(events.incomplete.front(),
                    "an event needs an 'AudioOffset', and a 'Text' or a 'VisemeId'");
  for (std::vector<TranscriptRow>* rows : {&events.sentences, &events.words, &events.visemes})
    azure_times_to_seconds(*rows);
  return labels_of_events(std::move(events));
}

}  // namespace troupe
