#include "player/serve/prepared_voices.h"

#include <algorithm>

namespace troupe::live {
namespace {

constexpr std::size_t most_prepared_lines = 64;

/// A line that is in the cache should not cost its speaker a whole tick.
constexpr std::chrono::milliseconds patience_for_line(20);

}  // namespace

bool PreparedVoices::is_ready(const SpeechRequest& request) {
  if (const auto line = std::ranges::find(lines_, request, &Line::request); line != lines_.end())
    return line->is_ready();
  if (lines_.size() == most_prepared_lines) {
    if (!lines_.front().is_ready()) return false;
    lines_.pop_front();
  }
  // The sound is made too, so that it is in the cache before any client's stream needs it. If no thread
  // can be had, the director waits after all.
  const auto synthesise = [&voices = voices_, request] {
    return StoppableVoices(voices, {}, SpeechNeed::sound).time(request);
  };
  lines_.push_back({request, std::async(std::launch::async | std::launch::deferred, synthesise)});
  return lines_.back().timing.wait_for(patience_for_line) != std::future_status::timeout;
}

Result<Utterance> PreparedVoices::utter(const SpeechRequest& request, SpeechNeed need,
                                        const std::stop_token& stop) const {
  const auto line = std::ranges::find(lines_, request, &Line::request);
  if (line == lines_.end() || need == SpeechNeed::sound) return voices_.utter(request, need, stop);
  const Result<SpeechTiming>& timing = line->timing.get();
  return timing ? Result<Utterance>(Utterance{*timing}) : timing.error();
}

}  // namespace troupe::live
