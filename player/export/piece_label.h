#pragma once

#include <string>
#include <vector>

#include "player/export/shard.h"
#include "runtime/base/enum_array.h"
#include "runtime/base/result.h"
#include "runtime/base/time.h"

namespace troupe {

enum class PieceKind : std::uint8_t { mp4, webm, runs };
inline constexpr EnumNames<PieceKind, 3> piece_kind_names = {{"mp4", "webm", "runs"}};

inline constexpr std::size_t most_label_bytes = std::size_t{16} << 20;

/// One thing that a result depends on, named as a message would: `--seed`, or `program`.
struct PieceSetting {
  std::string name;
  std::string value;

  bool operator==(const PieceSetting&) const = default;
};

struct PieceSubtitle {
  Time start{};  ///< In the whole video.
  Time end{};
  std::string text;
};

/// What a piece says of itself, and of the whole to which it belongs.
struct PieceLabel {
  std::string version;
  PieceKind kind = PieceKind::runs;
  Shard shard;
  std::int64_t total = 1;  ///< The frames or runs of the whole.
  std::vector<PieceSetting> settings;
  FrameRate rate;                        ///< This and what follows are of a video.
  std::int64_t samples = 0;              ///< Of the whole sound.
  std::string language;                  ///< Of the whole, in ISO 639-2, if it is known.
  std::vector<PieceSubtitle> chapters;   ///< Of the whole.
  std::vector<PieceSubtitle> subtitles;  ///< Those of the whole's track that start in this piece, uncut.

  Portion portion() const { return shard.of(total); }
};

/// As one line of JSON.
std::string write_piece_label(const PieceLabel& label);

/// What it accepts is within the limits, and has a portion that is not empty.
Result<PieceLabel> read_piece_label(std::string_view text);

}  // namespace troupe
