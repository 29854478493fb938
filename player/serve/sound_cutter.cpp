#include "player/serve/sound_cutter.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/base/text.h"

namespace troupe::live {
namespace {

struct PhraseRules {
  static constexpr Time block = std::chrono::milliseconds(10);
  static constexpr std::size_t pause = 12;     ///< Blocks.
  static constexpr std::size_t shortest = 40;  ///< Blocks, with the pause.
  static constexpr std::size_t longest =
      300;                                 ///< Blocks. It is then cut at its quietest, in its second half.
  static constexpr float quiet = 0.03F;    ///< As a share of the phrase's peak.
  static constexpr float silent = 0.003F;  ///< Of full scale.
  static constexpr std::size_t most_text = 8000;  ///< Bytes. More is not the text of one phrase.
};

float peak_of(std::span<const float> samples) {
  float peak = 0;
  for (const float sample : samples) peak = std::max(peak, std::abs(sample));
  return peak;
}

bool closes_clause(std::string_view text) {
  text = trim(text);
  return !text.empty() && std::string_view(".,;:!?").find(text.back()) != std::string_view::npos;
}

}  // namespace

std::size_t SoundCutter::samples_in(Time length) const {
  return static_cast<std::size_t>(length.count() * phrase_.sound.rate / ticks_per_second);
}

Time SoundCutter::time_of(std::size_t samples) const {
  return Time(static_cast<std::int64_t>(samples) * ticks_per_second / phrase_.sound.rate);
}

std::vector<Clause> SoundCutter::add(const StreamPiece& piece) {
  std::vector<float>& samples = phrase_.sound.samples;
  std::string text = piece.text;
  for (const Label& word : piece.words) {
    const Time offset = time_of(samples.size());
    if (piece.text.empty()) text += ' ' + word.name;
    if (phrase_.text.size() + text.size() <= PhraseRules::most_text)
      phrase_.words.push_back({word.name, offset + word.start, offset + word.end});
  }
  if (phrase_.text.size() + text.size() <= PhraseRules::most_text) phrase_.text += text;
  samples.insert(samples.end(), piece.samples.begin(), piece.samples.end());
  if (!text.empty() && !piece.samples.empty()) worded_ = samples.size();
  const bool is_long = samples.size() >= PhraseRules::longest * samples_in(PhraseRules::block);
  const bool is_short = samples.size() < PhraseRules::shortest * samples_in(PhraseRules::block);
  if (worded_ == samples.size() && !is_short && (is_long || closes_clause(text))) cut(worded_);
  while (const std::optional<std::size_t> end = find_end()) cut(*end);
  return std::exchange(whole_, {});
}

std::vector<Clause> SoundCutter::finish() {
  cut(phrase_.sound.samples.size());
  return std::exchange(whole_, {});
}

std::optional<std::size_t> SoundCutter::find_end() {
  const std::span<const float> samples = phrase_.sound.samples;
  const std::size_t block = samples_in(PhraseRules::block);
  while ((peaks_.size() + 1) * block <= samples.size()) {
    peaks_.push_back(peak_of(samples.subspan(peaks_.size() * block, block)));
    if (peaks_.size() < PhraseRules::shortest || peaks_.size() * block < worded_) continue;
    const std::span<const float> peaks = peaks_;
    if (peak_of(peaks.last(PhraseRules::pause)) < PhraseRules::quiet * peak_of(peaks))
      return peaks.size() * block;
    if (peaks.size() < PhraseRules::longest) continue;
    const auto quietest = std::ranges::min_element(peaks.subspan(peaks.size() / 2));
    return std::max(static_cast<std::size_t>(quietest - peaks.begin()) * block, worded_);
  }
  return std::nullopt;
}

void SoundCutter::cut(std::size_t end) {
  std::vector<float>& samples = phrase_.sound.samples;
  Clause next{
      .sound = {phrase_.sound.rate, {samples.begin() + static_cast<std::ptrdiff_t>(end), samples.end()}}};
  samples.resize(end);
  // Levelling would make a roar of the hiss in a silence.
  if (peak_of(samples) < PhraseRules::silent) {
    next.pause = phrase_.pause + time_of(end);
  } else {
    whole_.push_back(std::move(phrase_));
  }
  phrase_ = std::move(next);
  worded_ = 0;
  peaks_.clear();
}

}  // namespace troupe::live
