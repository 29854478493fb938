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

Result<> write_vtt(const Reel& reel, OutputFile& file) {
  file.write("WEBVTT\n\n");
  for (const Subtitle& subtitle : subtitles_of(reel)) {
    const std::string& name = subtitle.speaker;
    const std::string speaker = name.empty() ? "" : fmt::format("<v {}>", vtt_escaped(name));
    file.write(fmt::format("{} --> {}\n{}{}\n\n", subtitle_clock(subtitle.start, '.'),
                           subtitle_clock(subtitle.end, '.'), speaker, vtt_escaped(subtitle.text)));
  }
  return file.status();
}

Result<> write_srt(const Reel& reel, OutputFile& file) {
  std::string last_speaker;
  for (int number = 1; const Subtitle& subtitle : subtitles_of(reel)) {
    // SubRip has no field for the name, so it is written out, where the speaker changes.
    const std::string& name = subtitle.speaker;
    const bool is_named = (std::exchange(last_speaker, name) != name || subtitle.needs_name) && !name.empty();
    file.write(fmt::format("{}\n{} --> {}\n{}\n\n", number++, subtitle_clock(subtitle.start, ','),
                           subtitle_clock(subtitle.end, ','),
                           srt_escaped((is_named ? name + ": " : "") + subtitle.text)));
  }
  return file.status();
}

}  // namespace troupe
