#pragma once

#include "player/video/palette.h"

namespace troupe {

/// Shows any colour as a fixed pattern of two from a palette. A pixel depends only on its own colour and
/// place, so what is still does not flicker.
class Dither {
 public:
  explicit Dither(std::vector<Rgb> palette);

  std::uint8_t index_of(const Rgb& colour, int x, int y);

 private:
  struct Mix {
    std::uint32_t colour = ~0U;
    std::uint8_t nearest = 0;
    std::uint8_t other = 0;
    std::uint8_t share = 0;  ///< Of the other, in sixteenths.
  };

  Mix mix_for(const Rgb& colour) const;

  std::vector<Rgb> palette_;
  std::vector<Mix> remembered_;
};

}  // namespace troupe
