#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "runtime/speech/utterance.h"

namespace troupe {

/// Flite names phones in ARPAbet, and eSpeak NG in IPA.
enum class PhoneSet { arpabet, ipa };

/// The shapes that the mouth takes for one phone, in order: two for a diphthong. None for a phone with no
/// shape of its own, such as `h`, or one that is not known.
std::vector<Viseme> visemes_of_phone(std::string_view phone, PhoneSet set);

struct TimedPhone {
  std::string_view name;
  Time start{};
  Time end{};
};

/// Phones in order, without silences, as visemes. A phone with no shape takes that of its neighbour, so the
/// lips move for every sound.
std::vector<TimedViseme> visemes_of_phones(std::span<const TimedPhone> phones, PhoneSet set);

}  // namespace troupe
