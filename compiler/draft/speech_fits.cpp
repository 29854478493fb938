#include "compiler/draft/speech_fits.h"

#include <algorithm>

#include "runtime/speech/prompt.h"

namespace troupe {
namespace {

struct FitLimits {
  static constexpr double most_share = 0.2;  ///< Of the words' time. More would be heard as haste.
  static constexpr int passes = 8;
};

}  // namespace

std::optional<Time> SpeechFits::length_of(const Span& element, std::uint32_t actor) const {
  const auto found = fits_.empty() ? fits_.end() : fits_.find({element.file->path(), element.begin, actor});
  return found == fits_.end() ? std::nullopt : std::optional(found->second.fitted);
}

void SpeechFits::absorb(std::span<const Speech> speeches, Time excess, Diagnostic& diagnostic) {
  struct Slack {
    Key key;
    Time own{};
    Time now{};
    Time spare{};
  };
  std::vector<Slack> slacks;
  Time spare{};
  for (const Speech& speech : speeches) {
    if (!is_natural_voice(speech.request->voice)) continue;
    const Key key{speech.element.file->path(), speech.element.begin, speech.actor};
    const auto fit = fits_.find(key);
    const Result<Prompt> prompt = make_prompt(*speech.request);
    // A duration that is not a fit is the author's.
    if (!prompt || (speech.request->duration && fit == fits_.end())) continue;
    const Time own = fit == fits_.end() ? speech.length : fit->second.own;
    const Time least = own - scaled(own - prompt->fixed_time(), FitLimits::most_share);
    spare +=
        slacks.emplace_back(Slack{key, own, speech.length, std::max(speech.length - least, Time())}).spare;
  }
  if (slacks.empty()) return;
  diagnostic.hint(
      "give the speech more time, or a 'rate'; a script that was timed for the basic voices runs with "
      "--voices basic");
  if (excess > spare || excess <= Time()) return;
  for (const Slack& slack : slacks) {
    // The last takes all that is left, so that the sum is exact.
    const Time share =
        slack.spare == spare ? excess : scaled(excess, to_seconds(slack.spare) / to_seconds(spare));
    excess -= share;
    spare -= slack.spare;
    const Time fitted = slack.now - share;
    Fit& fit = fits_.try_emplace(slack.key, Fit{slack.own, fitted}).first->second;
    fit.fitted = std::min(fit.fitted, fitted);
  }
  has_changed_ = true;
}

bool SpeechFits::next_pass() { return std::exchange(has_changed_, false) && ++passes_ < FitLimits::passes; }

}  // namespace troupe
