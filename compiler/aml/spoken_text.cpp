#include "compiler/aml/spoken_text.h"

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/social/demeanour/network.h"

namespace troupe {
namespace {

constexpr Time default_pause = std::chrono::milliseconds(500);

void append_words(std::string_view piece, std::string& text) {
  for (const char c : piece) {
    if (!is_space(c)) {
      text += c;
    } else if (!text.empty() && text.back() != ' ') {
      text += ' ';
    }
  }
}

void take_out(std::span<const std::string> commands, SpokenText& spoken) {
  for (const demeanour::FoundCommand& found : demeanour::take_commands(spoken.request.text, commands)) {
    const auto moved = [&](std::size_t offset) {
      return offset - std::min(offset - std::min(offset, found.offset), found.length);
    };
    for (Pause& pause : spoken.request.pauses) pause.offset = moved(pause.offset);
    for (SpokenTag& tag : spoken.tags) tag.offset = moved(tag.offset);
    for (Alias& alias : spoken.aliases) {
      alias.length = moved(alias.offset + alias.length) - moved(alias.offset);
      alias.offset = moved(alias.offset);
    }
    spoken.commands.emplace_back(commands[found.command], found.offset);
  }
}

}  // namespace

SpokenText read_spoken_text(const XmlElement& text, std::span<const std::string> commands) {
  SpokenText spoken;
  SpeechRequest& request = spoken.request;
  const std::string_view written = text.content.text;
  std::size_t done = 0;
  for (const XmlElement& tag : text.children) {
    append_words(written.substr(done, tag.text_offset - done), request.text);
    done = tag.text_offset;
    if (tag.name == "sub") {
      Alias& alias = spoken.aliases.emplace_back(Alias{request.text.size()});
      append_words(trim(tag.text_or("alias")), request.text);
      alias.length = request.text.size() - alias.offset;
      append_words(trim(tag.content.text), alias.written);
    } else if (tag.name == "break") {
      append_words(" ", request.text);
      for (auto earlier = spoken.tags.rbegin();
           earlier != spoken.tags.rend() && earlier->offset + 1 >= request.text.size(); ++earlier) {
        earlier->before_pause = true;
      }
      request.pauses.push_back({request.text.size(), tag.time("time").value_or(default_pause)});
    } else {
      spoken.tags.push_back({&tag, request.text.size()});
    }
  }
  append_words(written.substr(done), request.text);
  if (request.text.ends_with(' ')) request.text.pop_back();
  for (Pause& pause : request.pauses) pause.offset = std::min(pause.offset, request.text.size());
  if (request.text.size() <= 4 * limits::utterance_characters) take_out(commands, spoken);
  return spoken;
}

}  // namespace troupe
