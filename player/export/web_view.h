#pragma once

#include <nlohmann/json.hpp>

#include "player/export/subtitles.h"
#include "player/export/take.h"

/// What the web player is told of a performance, live or in a file. docs/web.md gives the format.
namespace troupe {

/// The models of a performance, and their poses.
class WebModel {
 public:
  /// `performance` must outlast it. Slides are kept that are shown within `frames` of `first_frame`.
  WebModel(const Performance& performance, FrameRate rate, std::int64_t first_frame, std::int64_t frames);
  ~WebModel();

  Result<nlohmann::ordered_json> description() const;

  /// In base64. The performance may be a later one with the same cast, props and stools.
  std::string row_of(const Performance& performance, std::int64_t frame);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// A camera, with the light that is set for it.
nlohmann::ordered_json web_shot(const Camera& camera, const Program& program);

/// The lines of those subtitles that are due at a time.
nlohmann::ordered_json web_captions(std::span<const Subtitle> subtitles, Time time);

/// One of the player's own files, such as `player.js`.
Result<std::string> web_file(std::string_view name);

}  // namespace troupe
