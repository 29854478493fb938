#include "runtime/formats/cue_table.h"

#include <fmt/core.h>

#include "runtime/base/time_text.h"
#include "runtime/base/unicode.h"
#include "runtime/program/direction.h"
#include "runtime/program/film.h"

namespace troupe {
namespace {

using Row = std::array<std::string, 9>;
constexpr std::size_t numeric_columns = 4;

std::string aligned(const std::vector<Row>& rows) {
  std::array<std::size_t, std::tuple_size_v<Row>> widths{};
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], count_code_points(row[i]));
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - count_code_points(row[i]), ' ');
      text += (i < numeric_columns ? padding + row[i] : row[i] + padding) + "  ";
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

Row row_of(const Cue& cue, const Library& library) {
  const auto seconds = [](Time time) { return fmt::format("{:.3f}", to_seconds(time)); };
  return {seconds(cue.start),
          time_of(cue, Point::stroke) <= cue.end ? seconds(time_of(cue, Point::stroke)) : "",
          seconds(cue.end),
          fmt::format("{:g}", cue.priority),
          cue.track,
          std::string(name_of(cue.action)),
          cue.id,
          describe(cue, library) + (is_cut(cue) ? " (cut)" : ""),
          cue.reason.director.empty()
              ? fmt::format("{}:{}", cue.reason.file.filename().string(), cue.reason.line)
              : fmt::format("{}: {}", cue.reason.director, cue.reason.rule)};
}

}  // namespace

std::string cue_table(const Program& program) {
  std::string text =
      fmt::format("{}: {}, {} frames at {:g} frames/s\n", program.name, format_time(program.duration),
                  program.rate.frames_in(program.duration), program.rate.per_second());
  if (program.film) {
    const std::vector<std::int64_t> firsts = first_frames(*program.film, program.rate);
    for (std::size_t i = 0; const FilmScene& scene : program.film->scenes)
      text += fmt::format("\nFrom {}, scene {}", format_time(program.rate.time_of(firsts[i++])),
                          cue_table(scene.program));
  }
  for (const Actor& actor : program.actors) {
    std::vector<const Cue*> cues;
    cues.reserve(actor.cues.size());
    for (const Cue& cue : actor.cues) cues.push_back(&cue);
    std::ranges::stable_sort(cues, {}, &Cue::start);
    std::vector<Row> rows = {{"start", "stroke", "end", "priority", "track", "kind", "id", "what", "source"}};
    for (const Cue* cue : cues) rows.push_back(row_of(*cue, program.library));
    text += fmt::format("\n{}\n{}", actor.id, aligned(rows));
  }
  if (program.direction && program.direction->characters)
    text += "\nWhat roles and attitudes add is not shown; use --bake, or 'troupe trace'.\n";
  return text;
}

}  // namespace troupe
