#include "player/preview/cue_rows.h"

#include <numeric>

#include "runtime/motion/travel.h"
#include "runtime/stage/perception.h"

namespace troupe::preview {
namespace {

enum class Band : std::uint8_t { speech, deeds, automatic };

/// What is said, where people go and what roles do are the thread of a scene, whoever chose them.
Band band_of(const Cue& cue) {
  if (std::holds_alternative<SpeechAction>(cue.action)) return Band::speech;
  const bool is_deed = !is_automatic(cue) || cue.reason.director == roles_director || is_travel(cue.action);
  return is_deed ? Band::deeds : Band::automatic;
}

}  // namespace

std::vector<CueRow> rows_of(const Program& program) {
  std::vector<CueRow> rows;
  for (Id<Actor> actor; actor.index < program.actors.size(); ++actor.index) {
    const std::vector<Cue>& cues = program.actors[actor.index].cues;
    std::vector<std::uint32_t> order(cues.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](std::uint32_t i) { return std::pair(band_of(cues[i]), cues[i].start); });
    if (order.empty() || band_of(cues[order.front()]) == Band::automatic) rows.push_back({actor});
    std::optional<Band> band;
    std::ptrdiff_t first_of_band = 0;
    for (const std::uint32_t i : order) {
      if (std::exchange(band, band_of(cues[i])) != band_of(cues[i])) first_of_band = std::ssize(rows);
      const auto has_room = [&](const CueRow& row) { return cues[row.cues.back()].end <= cues[i].start; };
      const auto row = std::find_if(rows.begin() + first_of_band, rows.end(), has_room);
      (row != rows.end() ? *row : rows.emplace_back(CueRow{actor, band == Band::automatic}))
          .cues.push_back(i);
    }
  }
  return rows;
}

}  // namespace troupe::preview
