#include "player/export/subtitle_export.h"

#include <fmt/core.h>
#include <utility>

#include "player/export/subtitles.h"

namespace troupe {
namespace {

std::string subtitle_clock(Time time, char point) {
  const std::int64_t count = std::chrono::round<std::chrono::milliseconds>(time).count();
  return fmt::format("{:02}:{:02}:{:02}{}{:03}", count / 3'600'000, count / 60'000 % 60, count / 1000 % 60,
                     point, count % 1000);
}

/// SubRip has no escapes, so an invisible word joiner breaks up what a player would take for markup or a
/// time.
std::string srt_escaped(std::string_view text) {
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    escaped += text[i];
    const bool opens_tag = text[i] == '<' && rest.find('>') != std::string_view::npos;
    // Players that go by way of ASS obey its \N and \h, and MicroDVD's {y:i}.
    const bool opens_code = text[i] == '\\' || (text[i] == '{' && rest.find('}') != std::string_view::npos);
    const bool opens_entity = text[i] == '&' && rest.find(';') < rest.find(' ');
    if (opens_tag || opens_code || opens_entity || rest.starts_with("-->")) escaped += "\u2060";
  }
  return escaped;
}

/// On one line. A lone actor with no name has none.
std::string speaker_name(const Program& program, const Subtitle& subtitle) {
  const Actor& actor = program.actors[subtitle.actor];
  if (program.actors.size() == 1 && actor.name.empty()) return "";
  std::string name = actor.name.empty() ? actor.id : actor.name;
  std::ranges::replace_if(
      name, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return name;
}

}  // namespace

std::string vtt_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

Result<> write_vtt(const Take& take, OutputFile& file) {
  const Program& program = take.performance.program();
  file.write("WEBVTT\n\n");
  for (const Subtitle& subtitle : subtitles_of(program, take.time_of(0), take.time_of(take.frames))) {
    const std::string name = speaker_name(program, subtitle);
    const std::string speaker = name.empty() ? "" : fmt::format("<v {}>", vtt_escaped(name));
    file.write(fmt::format("{} --> {}\n{}{}\n\n", subtitle_clock(subtitle.start, '.'),
                           subtitle_clock(subtitle.end, '.'), speaker, vtt_escaped(subtitle.text)));
  }
  return file.status();
}

Result<> write_srt(const Take& take, OutputFile& file) {
  const Program& program = take.performance.program();
  std::optional<std::size_t> last_speaker;
  for (int number = 1;
       const Subtitle& subtitle : subtitles_of(program, take.time_of(0), take.time_of(take.frames))) {
    // SubRip has no field for the name, so it is written out, where the speaker changes.
    const std::string name = speaker_name(program, subtitle);
    const bool is_named = std::exchange(last_speaker, subtitle.actor) != subtitle.actor && !name.empty();
    file.write(fmt::format("{}\n{} --> {}\n{}\n\n", number++, subtitle_clock(subtitle.start, ','),
                           subtitle_clock(subtitle.end, ','),
                           srt_escaped((is_named ? name + ": " : "") + subtitle.text)));
  }
  return file.status();
}

}  // namespace troupe
