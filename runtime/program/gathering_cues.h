#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/program/program.h"

namespace troupe {

inline constexpr std::string_view gatherings_director = "encounters";

/// The tracks of a gathering's cues. The first three hold what people do, and the rest their body language.
enum class GatheringTrack : std::uint8_t { steps, talk, errands, attitude, posture, displays, face, gaze };
inline constexpr EnumNames<GatheringTrack, 8> gathering_track_names = {
    {"steps", "talk", "errands", "attitude", "posture", "displays", "mood", "observation"}};

inline bool is_of_gathering(const Cue& cue) { return cue.reason.director == gatherings_director; }

/// Nothing for a cue that is not a gathering's.
inline std::optional<GatheringTrack> gathering_track_of(const Cue& cue) {
  constexpr std::string_view prefix = "auto ";
  if (!is_of_gathering(cue) || !cue.track.starts_with(prefix)) return std::nullopt;
  return find_name(gathering_track_names, std::string_view(cue.track).substr(prefix.size()));
}

inline bool is_gathering_body_language(const Cue& cue) {
  return gathering_track_of(cue) > GatheringTrack::errands;
}

/// When the lines of authors, clients and roles are spoken. A gathering's talk is then only background, which
/// is neither cut to nor subtitled.
class Foreground {
 public:
  explicit Foreground(const Program& program);

  bool drowns(const Cue& cue) const;

 private:
  IntervalIndex lines_;
};

}  // namespace troupe
