#pragma once

#include <map>

#include "player/export/shard.h"
#include "runtime/base/image_size.h"
#include "runtime/camera/camera_choice.h"
#include "runtime/fba/options.h"
#include "runtime/gltf_out/shape_set.h"
#include "runtime/motion/performance.h"

namespace troupe {

/// How a video carries what is said.
enum class SubtitleMode : std::uint8_t { burn, track, none };
inline constexpr EnumNames<SubtitleMode, 3> subtitle_mode_names = {{"burn", "track", "none"}};

/// What to make of a program.
struct RenderRequest {
  std::vector<Path> outputs;  ///< The extension chooses the format; `{actor}` gives one file for each.
  std::optional<FrameRate> rate;
  std::optional<Time> from;
  std::optional<Time> to;
  std::optional<Time> at;  ///< One picture, in place of a contact sheet.
  std::optional<std::string> actor;
  std::map<std::string, std::string>
      named_times;  ///< Such as `hello.start`, by flag. They replace those three.
  PerformanceOptions performance;
  std::optional<float> liveliness;
  Dialect dialect = Dialect::visage;
  fba::Options fba;
  ImageSize size;
  std::optional<ShotKind> shot;  ///< Wide, medium or close, in place of a scene's own shots.
  std::optional<float> orbit;    ///< Radians by which the camera goes round from the front, toward +X.
  SubtitleMode subtitles = SubtitleMode::none;
  bool overlay = false;  ///< Names each act, and shows a sociogram.
  int sheet_columns = 4;
  int sheet_rows = 3;
  bool is_storyboard =
      false;  ///< A sheet has a picture for each shot and each action, in as many rows as that takes.
  std::optional<PieceOrder> piece;  ///< Of each video, in place of the whole.
  bool show_progress = false;
  bool names_own_outputs = false;     ///< On standard error: the files that the script has had written.
  ShapeSet shapes = ShapeSet::mpeg4;  ///< Of a `.glb`.
  bool names_device = false;          ///< On standard error: what draws the pictures.
};

inline CameraChoice camera_choice(const RenderRequest& request, std::size_t actor, bool singled_out) {
  return {request.shot, request.orbit, actor, singled_out, request.performance.in_place};
}

/// Whether any output must be drawn.
bool needs_pictures(const RenderRequest& request);

/// Refuses a request that is wrong whatever the program.
Result<> check_request(const RenderRequest& request);

}  // namespace troupe
