#pragma once

#include <functional>

#include "player/export/request.h"
#include "runtime/social/groups/model.h"

/// What the window of `troupe play` shows, with no graphics.
namespace troupe::preview {

struct Options {
  RenderRequest picture;  ///< Its size is the window's, and `at` is where to wait at the start.
  std::optional<std::string> group;
  social::Mode mode = social::Mode::evolution;
  std::optional<std::string> server;  ///< Its address, where one is shown in place of a file.
  bool opens_on_group = false;        ///< Where there is one that runs with no bodies.
  bool loops = false;
  bool is_mute = false;
  bool joins = false;
  bool is_verbose = false;
};

class Show;

/// Is called once there is a window, since a show starts threads and may print.
using ShowMaker = std::function<Result<std::unique_ptr<Show>>()>;

}  // namespace troupe::preview
