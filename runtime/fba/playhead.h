#pragma once

#include "runtime/fba/decoder.h"

namespace troupe::fba {

/// A decoder that puts back the whole turns which I planes take off rotations, so that a spin goes on.
class Playhead {
 public:
  Playhead(std::string_view bytes, BodySteps steps) : decoder_(bytes, steps), steps_(steps) {}

  /// As `Decoder::next`.
  Result<bool> next();

  const Decoder& decoder() const { return decoder_; }
  Values values() const;

  /// The frame that `next` will read.
  std::size_t position() const { return position_; }

 private:
  Decoder decoder_;
  BodySteps steps_;
  std::size_t position_ = 0;
  Values added_{};
};

}  // namespace troupe::fba
