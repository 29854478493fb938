#include "runtime/stage/gatherings/talk.h"

#include "runtime/speech/formatting.h"
#include "runtime/speech/prompt.h"
#include "runtime/stage/act_emotions.h"

namespace troupe::gatherings {
namespace {

using social::Category;

/// Seconds of a silent turn, at the least; it may be half as long again.
constexpr social::PerCategory<float> turn_lengths = {
    {2.4F, 2.8F, 1.7F, 3.0F, 3.4F, 3.4F, 2.0F, 2.0F, 2.0F, 2.5F, 2.7F, 2.9F}};

/// Syllables in runs, with a breath between them.
SpeechTiming babble(Time length, Dice& dice) {
  using enum Viseme;
  constexpr std::array consonants = {pp, ff, dd, dd, kk, ss, nn, nn, rr, th, ch};
  constexpr std::array vowels = {aa, aa, e, e, ih, oh, ou};
  SpeechTiming timing;
  const auto add = [&](Viseme viseme, float least, float most) {
    const Time start = timing.length;
    timing.length += from_seconds(dice.between(least, most));
    timing.visemes.push_back({viseme, start, timing.length});
  };
  const auto one_of = [&](const auto& visemes) {
    return visemes[static_cast<std::size_t>(dice.roll() * static_cast<float>(visemes.size()))];
  };
  add(sil, 0.1F, 0.15F);
  for (int syllables = 0; timing.length < length; ++syllables) {
    add(one_of(consonants), 0.06F, 0.09F);
    add(one_of(vowels), 0.1F, 0.19F);
    if (syllables < 4 || !dice.chance(0.2F)) continue;
    add(sil, 0.2F, 0.35F);
    syllables = 0;
  }
  add(sil, 0.1F, 0.15F);
  return timing;
}

}  // namespace

Talk::Talk(const Attendees& attendees, const Voices* voices)
    : attendees_(attendees), voices_(voices), uses_(attendees.gathering.phrases.size()) {
  for (std::size_t person = 0; person < attendees.size(); ++person)
    dice_.push_back(attendees.dice(person, "talk"));
}

std::optional<std::string> Talk::phrase_for(std::size_t speaker, Category category,
                                            std::span<const std::size_t> hearers) {
  constexpr std::string_view you = "{you}";
  const std::vector<Phrase>& phrases = attendees_.gathering.phrases;
  std::optional<std::size_t> chosen;
  float least = HUGE_VALF;
  for (std::size_t i = 0; i < phrases.size(); ++i) {
    if (phrases[i].category != category ||
        (hearers.size() > 1 && phrases[i].text.find(you) != std::string::npos))
      continue;
    const float staleness = static_cast<float>(uses_[i]) + dice_[speaker].roll();
    if (staleness < least) std::tie(least, chosen) = std::pair(staleness, i);
  }
  if (!chosen) return std::nullopt;
  ++uses_[*chosen];
  std::string text = phrases[*chosen].text;
  const std::string& name = attendees_.member(hearers.front()).person.name;
  for (std::size_t at = 0; (at = text.find(you, at)) != std::string::npos; at += name.size())
    text.replace(at, you.size(), name);
  return text;
}

SpeechAction Talk::speech_for(std::size_t speaker, Category category, std::span<const std::size_t> hearers) {
  SpeechAction speech{.act = std::string(social::category_names[category])};
  for (const std::size_t hearer : hearers)
    speech.listeners.push_back(attendees_.gathering.cast[hearer].actor);
  const std::string& voice = attendees_.gathering.cast[speaker].voice;
  const std::optional<std::string> text =
      voices_ != nullptr && !voice.empty() && status_ ? phrase_for(speaker, category, hearers) : std::nullopt;
  if (text && has_words(*text, voice, false)) {
    SpeechRequest request = attendees_.actor(speaker).speaker.request_for(*text, voice);
    read_formatting(request);
    if (request.emotions.empty()) request.emotions = emotions_of_act(category);
    Result<SpeechTiming> timing = voices_->time(request);
    if (timing) {
      speech.request = std::move(request);
      speech.timing = std::move(*timing);
      return speech;
    }
    status_ = timing.error();
  }
  speech.timing =
      babble(from_seconds(turn_lengths[category] * dice_[speaker].between(1, 1.5F)), dice_[speaker]);
  return speech;
}

}  // namespace troupe::gatherings
