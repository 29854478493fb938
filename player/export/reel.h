#pragma once

#include "player/export/take.h"
#include "runtime/program/film.h"
#include "runtime/program/scenery.h"
#include "runtime/speech/voices.h"

namespace troupe {

struct ReelScene {
  Take take;       ///< As much of the scene as the output holds, which may be nothing.
  Portion frames;  ///< All of it, among the film's.
  std::string title;
  Transition transition = Transition::cut;
};

/// The frames of a film that go into one output. Any other program is a film of one scene.
struct Reel {
  const Program& program;
  const RenderRequest& request;
  const FileSystem& files;
  const Voices& voices;
  FrameRate rate;
  std::vector<ReelScene> scenes;
  std::int64_t first_frame = 0;
  std::int64_t frames = 0;

  /// By the film's clock, of the reel's own frame, counted from 0.
  Time time_of(std::int64_t frame) const { return rate.time_of(first_frame + frame); }

  Time start_of(const ReelScene& scene) const { return rate.time_of(scene.frames.first); }

  /// The place of the scene that a frame of the film is in; past the end, the last.
  std::size_t scene_at(std::int64_t frame) const {
    const auto next = std::ranges::upper_bound(scenes.begin() + 1, scenes.end(), frame, {},
                                               [](const ReelScene& each) { return each.frames.first; });
    return static_cast<std::size_t>(next - scenes.begin()) - 1;
  }

  bool is_transparent() const {
    return std::ranges::any_of(scenes, [](const ReelScene& each) {
      const auto& scenery = each.take.performance.program().scenery;
      return scenery && scenery->is_transparent;
    });
  }
};

}  // namespace troupe
