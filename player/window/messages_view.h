#pragma once

#include <deque>

#include "player/preview/show.h"
#include "player/window/widgets.h"

namespace troupe::window {

/// What is laid over the picture: the source's errors until they are mended, and notices for a few seconds.
class MessagesView {
 public:
  void tell(std::string notice);
  void draw(const preview::ShowState& state, const Area& area);

  /// Errors that are hidden come back with the next version of the source.
  void hide_or_show(const preview::ShowState& state);

  bool shows_warnings = false;

 private:
  void draw_notices(const Area& area);

  std::shared_ptr<const std::vector<Diagnostic>> hidden_;
  std::deque<std::pair<std::string, double>>
      notices_;  ///< With when each came, in seconds of the window's life.
};

std::size_t count_of(const preview::ShowState& state, Severity severity);

/// Such as "2 errors"; empty for none.
std::string tally_of(const preview::ShowState& state, Severity severity);

}  // namespace troupe::window
