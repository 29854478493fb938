#pragma once

#include "player/export/reel.h"
#include "runtime/base/output_file.h"
#include "runtime/formats/motion_frames.h"

namespace troupe {

enum class Content : std::uint8_t {
  video,       ///< Moving pictures, with sound and a subtitle track.
  animation,   ///< Moving pictures alone.
  picture,     ///< One picture, or a contact sheet.
  whole_cast,  ///< Data about all the actors.
  one_actor,   ///< Data about one.
};

/// A kind of file that `render` writes. One that is drawn has no writer here: `player/film` draws it.
struct OutputFormat {
  std::string_view extension;
  Content content;
  Result<> (*write_reel)(const Reel&, OutputFile&) = nullptr;
  Result<> (*write_take)(const Take&, OutputFile&) = nullptr;  ///< For a format that holds one scene.
  /// Writes one body and face. `convert` offers the formats that have it, and `render` uses it where there is
  /// no `write_take`.
  Result<> (*write_motion)(const MotionFrames&, const RenderRequest&, OutputFile&) = nullptr;
  std::optional<fba::Parts> part;  ///< For a format that holds only the face or only the body.

  bool is_drawn() const { return write_reel == nullptr && write_take == nullptr && write_motion == nullptr; }
};

std::span<const OutputFormat> output_formats();

/// By the name's extension, or by its last two as in `.arkit.csv`; null where that is not known.
const OutputFormat* format_of(const Path& output);

}  // namespace troupe
