#include "player/export/subtitle_export.h"

#include <fmt/core.h>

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
    if (opens_tag || rest.starts_with("{\\") || rest.starts_with("-->")) escaped += "\u2060";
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

Result<> write_subtitles(const Take& take, OutputFormat format, OutputFile& file) {
  const Program& program = take.performance.program();
  if (format == OutputFormat::vtt) file.write("WEBVTT\n\n");
  for (int number = 1;
       const Subtitle& subtitle : subtitles_of(program, take.time_of(0), take.time_of(take.frames))) {
    if (format == OutputFormat::srt) {
      file.write(fmt::format("{}\n{} --> {}\n{}\n\n", number++, subtitle_clock(subtitle.start, ','),
                             subtitle_clock(subtitle.end, ','), srt_escaped(subtitle.text)));
      continue;
    }
    const std::string speaker = program.actors.size() > 1
                                    ? fmt::format("<v {}>", vtt_escaped(program.actors[subtitle.actor].id))
                                    : "";
    file.write(fmt::format("{} --> {}\n{}{}\n\n", subtitle_clock(subtitle.start, '.'),
                           subtitle_clock(subtitle.end, '.'), speaker, vtt_escaped(subtitle.text)));
  }
  return file.status();
}

}  // namespace troupe
