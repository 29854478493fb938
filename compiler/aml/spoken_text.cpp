#include "compiler/aml/spoken_text.h"

#include <fmt/format.h>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/reading/markdown.h"
#include "runtime/social/demeanour/network.h"
#include "runtime/speech/laughter.h"

namespace troupe {
namespace {

constexpr Time default_pause = std::chrono::milliseconds(500);

/// How many bytes of punctuation a text opens with, counting any spaces before it.
std::size_t opening_punctuation(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t");
  const std::size_t end = std::min(text.find_first_not_of(".,;:!?", start), text.size());
  // The stop of ".5" is not punctuation.
  return start < end && (end == text.size() || is_space(text[end])) ? end : 0;
}

/// A laugh is a word of its own, which no reader sees. `punctuation` was written after it, and goes to the
/// word before unless that has some.
void add_laugh(const XmlElement& tag, std::string_view punctuation, SpokenText& spoken) {
  std::string& text = spoken.request.text;
  const std::size_t words_end = text.find_last_not_of(" \t\r\n") + 1;
  if (!punctuation.empty() && words_end > 0 && opening_punctuation(text.substr(words_end - 1, 1)) == 0)
    text.insert(words_end, punctuation);
  if (!text.empty() && !is_space(text.back())) text += ' ';
  spoken.tags.push_back({&tag, text.size()});
  spoken.aliases.push_back({text.size(), laugh_syllable.size(), ""});
  (text += laugh_syllable) += ' ';
}

/// Appends an element's text, with its tags at their places.
void gather_text(const XmlElement& element, SpokenText& spoken) {
  SpeechRequest& request = spoken.request;
  const std::string_view written = element.content.text;
  std::size_t done = 0;
  for (const XmlElement& tag : element.children) {
    request.text += written.substr(done, tag.text_offset - done);
    done = tag.text_offset;
    const std::size_t offset = request.text.size();
    const std::size_t next_tag = &tag == &element.children.back() ? written.size() : (&tag + 1)->text_offset;
    if (tag.name == "sub") {
      request.text += trim(tag.text_or("alias"));
      spoken.aliases.push_back({offset, request.text.size() - offset,
                                fmt::to_string(fmt::join(split_words(tag.content.text), " "))});
    } else if (tag.name == "emphasis") {
      gather_text(tag, spoken);
      request.emphases.push_back({offset, request.text.size() - offset});
    } else if (tag.name == "break") {
      const std::size_t words_end = request.text.find_last_not_of(" \t\r\n") + 1;
      for (auto earlier = spoken.tags.rbegin(); earlier != spoken.tags.rend() && earlier->offset >= words_end;
           ++earlier)
        earlier->before_pause = true;
      request.text += ' ';
      request.pauses.push_back({request.text.size(), tag.time("time").value_or(default_pause)});
    } else if (tag.name == "laugh") {
      const std::size_t punctuation = opening_punctuation(written.substr(done, next_tag - done));
      add_laugh(tag, trim(written.substr(done, punctuation)), spoken);
      done += punctuation;
    } else {
      spoken.tags.push_back({&tag, offset});
    }
    // A line that holds only a tag must not become a blank one, which would end a paragraph.
    const std::size_t before = request.text.find_last_not_of(" \t");
    const std::size_t after = written.find_first_not_of(" \t", done);
    if (before != std::string::npos && request.text[before] == '\n' && after < next_tag &&
        written[after] == '\n')
      done = after + 1;
  }
  request.text += written.substr(done);
}

/// For a text that has changed. `moved` gives each old offset's new one.
void move_offsets(SpokenText& spoken, const auto& moved) {
  const auto move_run = [&](auto& run) {
    run.length = moved(run.offset + run.length) - moved(run.offset);
    run.offset = moved(run.offset);
  };
  for (Pause& pause : spoken.request.pauses) pause.offset = moved(pause.offset);
  for (SpokenTag& tag : spoken.tags) tag.offset = moved(tag.offset);
  for (auto& [command, offset] : spoken.commands) offset = moved(offset);
  std::ranges::for_each(spoken.aliases, move_run);
  std::ranges::for_each(spoken.request.emphases, move_run);
}

void take_out(std::span<const std::string> commands, SpokenText& spoken) {
  for (const demeanour::FoundCommand& found : demeanour::take_commands(spoken.request.text, commands)) {
    move_offsets(spoken, [&](std::size_t offset) {
      return offset - std::min(offset - std::min(offset, found.offset), found.length);
    });
    spoken.commands.emplace_back(commands[found.command], found.offset);
  }
}

std::vector<TextRange> without_overlaps(std::vector<TextRange> runs) {
  std::ranges::sort(runs, {}, &TextRange::offset);
  std::vector<TextRange> apart;
  for (const TextRange& run : runs) {
    if (!apart.empty() && run.offset <= apart.back().end()) {
      apart.back().length = std::max(apart.back().end(), run.end()) - apart.back().offset;
    } else if (run.length > 0) {
      apart.push_back(run);
    }
  }
  return apart;
}

void take_out_markdown(SpokenText& spoken) {
  SpeechRequest& request = spoken.request;
  PlainText plain = read_markdown(request.text);
  move_offsets(spoken, [&](std::size_t offset) { return std::min(plain.places[offset], plain.text.size()); });
  request.text = std::move(plain.text);
  request.pauses.insert(request.pauses.end(), plain.pauses.begin(), plain.pauses.end());
  std::ranges::stable_sort(request.pauses, {}, &Pause::offset);
  request.emphases.insert(request.emphases.end(), plain.emphases.begin(), plain.emphases.end());
  request.emphases = without_overlaps(std::move(request.emphases));
}

}  // namespace

SpokenText read_spoken_text(const XmlElement& text, std::span<const std::string> commands) {
  SpokenText spoken;
  gather_text(text, spoken);
  // A text that is far past the limit is left for the voices to refuse.
  if (spoken.request.text.size() > 16 * limits::utterance_characters) return spoken;
  // A command such as *grins* would be taken for an emphasis.
  take_out(commands, spoken);
  take_out_markdown(spoken);
  return spoken;
}

}  // namespace troupe
