#pragma once

#include <map>
#include <span>

#include "compiler/source/diagnostics.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// The lengths to which natural voices' speeches are shortened, so that they keep to slots that were written
/// for other voices. One pass of the compiler finds them, and the next uses them.
class SpeechFits {
 public:
  struct Speech {
    Span element;
    std::uint32_t actor = 0;
    const SpeechRequest* request = nullptr;
    Time length{};
  };

  std::optional<Time> length_of(const Span& element, std::uint32_t actor) const;

  /// `speeches` are those on which the time rests that `diagnostic` finds `excess` too late. Those of natural
  /// voices are shortened if a little will do, and otherwise the diagnostic says what else can be done.
  void absorb(std::span<const Speech> speeches, Time excess, Diagnostic& diagnostic);

  /// Whether the pass that has just ended has found more to shorten, so that another should follow.
  bool next_pass();

 private:
  using Key = std::tuple<Path, std::size_t, std::uint32_t>;
  struct Fit {
    Time own{};
    Time fitted{};
  };

  std::map<Key, Fit> fits_;
  bool has_changed_ = false;
  int passes_ = 0;
};

}  // namespace troupe
