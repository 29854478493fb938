#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/formats/timing_file.h"
#include "runtime/formats/transcript.h"

namespace troupe {
namespace {

struct SubtitleCue {
  double start = 0;
  double end = 0;
  int line = 0;
  std::vector<std::string_view> lines;
};

std::string with_characters(std::string_view text) {
  constexpr auto references = std::to_array<std::pair<std::string_view, std::string_view>>({{"&amp;", "&"},
                                                                                            {"&lt;", "<"},
                                                                                            {"&gt;", ">"},
                                                                                            {"&nbsp;", " "},
                                                                                            {"&quot;", "\""},
                                                                                            {"&apos;", "'"},
                                                                                            {"&#39;", "'"},
                                                                                            {"&#x27;", "'"},
                                                                                            {"&lrm;", ""},
                                                                                            {"&rlm;", ""},
                                                                                            {"\u2060", ""},
                                                                                            {"\\N", " "}});
  std::string plain;
  while (!text.empty()) {
    const auto* found =
        std::ranges::find_if(references, [&](const auto& each) { return text.starts_with(each.first); });
    plain += found != references.end() ? found->second : text.substr(0, 1);
    text.remove_prefix(found != references.end() ? found->first.size() : 1);
  }
  return plain;
}

bool is_cue_number(std::string_view line) { return std::ranges::all_of(line, is_digit); }

/// `start --> end`, and then settings. Whisper prints the same in brackets, with the text after them.
Result<SubtitleCue> read_cue_times(std::string_view text, int line) {
  SubtitleCue cue{.line = line};
  if (const std::size_t close = text.find(']'); text.starts_with('[') && close != std::string_view::npos) {
    cue.lines.push_back(trim(text.substr(close + 1)));
    text = text.substr(1, close - 1);
  }
  const std::size_t arrow = std::min(text.find("-->"), text.size());
  const std::vector<std::string_view> after = split_words(text.substr(std::min(arrow + 3, text.size()), 100));
  const std::optional<double> start = parse_clock(trim(text.substr(0, arrow)));
  const std::optional<double> end = parse_clock(after.empty() ? "" : after.front());
  if (!start || !end) {
    return error_at(line,
                    fmt::format("'{}' is not the times of a cue, such as '00:00:01,250 --> 00:00:03,000'",
                                excerpt(text)));
  }
  cue.start = *start;
  cue.end = *end;
  return cue;
}

/// Times with a slip in their arrow would otherwise be said aloud, or lost.
bool looks_like_cue_times(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text.substr(0, 100));
  const auto is_fine_clock = [](std::string_view word) { return word.size() >= 9 && parse_clock(word); };
  return (text.find("-->") != std::string_view::npos && text.find_first_of("0123456789") < 2) ||
         (words.size() > 1 && is_fine_clock(words.front()) && is_fine_clock(words.back()));
}

Result<std::vector<SubtitleCue>> read_cues(std::string_view text) {
  constexpr std::size_t most_cues = 1'000'000;
  const bool is_webvtt = lower_case(trim(text).substr(0, 6)) == "webvtt";
  std::vector<SubtitleCue> cues;
  bool is_in_cue = false;
  bool follows_blank = false;
  bool ends_in_number = false;  // The last line of text may be the next cue's number.
  bool number_stands_apart = false;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(whole.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    const std::string_view line = trim(whole);
    if (const Result<> fits = check_line_length({number, line}); !fits) return fits.error();
    if (looks_like_cue_times(line)) {
      if (ends_in_number && !is_webvtt) cues.back().lines.pop_back();
      ends_in_number = false;
      Result<SubtitleCue> cue = read_cue_times(line, number);
      if (!cue) return cue.error();
      if (cues.size() == most_cues)
        return error_at(number, "the file is past the limit of 1,000,000 labels; divide it");
      cues.push_back(std::move(*cue));
      is_in_cue = true;
    } else if (whole.empty() && is_webvtt) {
      // What follows is a cue's name, a note or a style. In SRT, it is more text or the next cue's number.
      is_in_cue = false;
    } else if (is_in_cue && !line.empty()) {
      cues.back().lines.push_back(line);
      ends_in_number = is_cue_number(line);
      number_stands_apart = follows_blank;
    } else if (!number_stands_apart) {
      ends_in_number = false;
    }
    follows_blank = line.empty();
  }
  if (cues.empty())
    return Error{"the file has no cues, whose times are such as '00:00:01,250 --> 00:00:03,000'"};
  return cues;
}

/// WebVTT may time the words within a cue, as in `Good <00:00.450>morning`.
void add_cue_rows(const SubtitleCue& cue, std::span<const std::string_view> lines,
                  std::vector<TranscriptRow>& rows) {
  rows.push_back({"", cue.start, cue.end, cue.line});
  for (std::string_view line : lines) {
    for (std::size_t at = line.find('<'); at != std::string_view::npos;) {
      const std::size_t close = line.substr(at, 16).find('>');
      const auto time =
          close != std::string_view::npos ? parse_clock(line.substr(at + 1, close - 1)) : std::nullopt;
      if (time) {
        (rows.back().text += ' ') += with_characters(spoken_part_of(line.substr(0, at)));
        rows.push_back({"", time, std::max(*time, cue.end), cue.line});
        line.remove_prefix(at + close + 1);
      }
      at = line.find('<', time ? 0 : at + 1);
    }
    if (line.starts_with("&gt;&gt;")) line.remove_prefix(8);
    (rows.back().text += ' ') += with_characters(spoken_part_of(line));
  }
}

std::string said_in_lines(std::span<const std::string_view> lines) {
  std::string said;
  for (const std::string_view line : lines) said += spoken_part_of(line);
  std::erase(said, ' ');
  return said;
}

bool underlines_a_word(const SubtitleCue& cue) {
  return std::ranges::any_of(
      cue.lines, [](std::string_view line) { return line.find("<u>") != std::string_view::npos; });
}

}  // namespace

Result<SpeechLabels> read_subtitles(std::string_view text) {
  constexpr double flash = 0.05;
  const Result<std::vector<SubtitleCue>> cues = read_cues(text);
  if (!cues) return cues.error();
  std::vector<TranscriptRow> rows;
  const SubtitleCue* before = nullptr;
  for (const SubtitleCue& cue : *cues) {
    std::span<const std::string_view> lines = cue.lines;
    const SubtitleCue* last = std::exchange(before, &cue);
    if (last != nullptr && !lines.empty() && !last->lines.empty() && cue.start < last->end + flash) {
      // Whisper's --highlight_words shows the same text once for each of its words.
      if ((underlines_a_word(cue) || underlines_a_word(*last)) &&
          said_in_lines(lines) == said_in_lines(last->lines)) {
        rows.back().end = cue.end;
        continue;
      }
      // Rolling captions keep the line before on the screen.
      if ((lines.size() > 1 || cue.end - cue.start < flash) &&
          said_in_lines(lines.first(1)) == said_in_lines(std::span(last->lines).last(1)))
        lines = lines.subspan(1);
    }
    add_cue_rows(cue, lines, rows);
  }
  return labels_of_transcript(rows);
}

Result<SpeechLabels> read_whisper_tsv(std::string_view text) {
  const auto take_field = [](std::string_view& rest) {
    const std::string_view field = rest.substr(0, rest.find('\t'));
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    return trim(field);
  };
  const auto unquoted = [](std::string_view field) {
    return field.size() > 1 && field.front() == '"' && field.back() == '"' ? field.substr(1, field.size() - 2)
                                                                           : field;
  };
  std::vector<TranscriptRow> rows;
  DataLines lines(text);
  lines.next();
  while (const std::optional<TextLine> line = lines.next()) {
    if (const Result<> fits = check_line_length(*line); !fits) return fits.error();
    std::string_view rest = line->text;
    const std::optional<double> start = parse_number(unquoted(take_field(rest)));
    const std::optional<double> end = parse_number(unquoted(take_field(rest)));
    // A fraction would be seconds, or a spreadsheet's thousands.
    if (!start || !end || *start != std::floor(*start) || *end != std::floor(*end)) {
      return error_at(
          line->number,
          fmt::format("'{}' is not a start and an end in whole milliseconds and a text, with tabs between",
                      excerpt(line->text)));
    }
    rows.push_back({spoken_part_of(unquoted(trim(rest))), *start / 1000, *end / 1000, line->number});
  }
  return labels_of_transcript(rows);
}

}  // namespace troupe
