#pragma once

#include "player/serve/clause.h"

namespace troupe::live {

/// What one `say` adds to a stream.
struct StreamPiece {
  std::string text;
  std::vector<float> samples;
  std::vector<Label> words;  ///< Timed from the first of `samples`.
};

/// Gathers a client's sound into phrases that end in a pause. Each is levelled and aligned as a whole, which
/// a piece of a few milliseconds could not be.
class SoundCutter {
 public:
  explicit SoundCutter(int rate) : phrase_{.sound = {.rate = rate}} {}

  /// Gives the phrases that are now whole.
  std::vector<Clause> add(const StreamPiece& piece);

  /// Gives the rest.
  std::vector<Clause> finish();

 private:
  std::size_t samples_in(Time length) const;
  Time time_of(std::size_t samples) const;
  std::optional<std::size_t> find_end();
  void cut(std::size_t end);

  Clause phrase_;
  std::size_t worded_ = 0;    ///< Samples that the phrase's text is known to cover, and that stay together.
  std::vector<float> peaks_;  ///< Of each block of the phrase that has been looked at.
  std::vector<Clause> whole_;
};

}  // namespace troupe::live
