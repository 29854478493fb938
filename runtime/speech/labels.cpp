#include "runtime/speech/labels.h"

#include <algorithm>
#include <map>

#include "runtime/base/text.h"
#include "runtime/speech/phone_alphabets.h"

namespace troupe {

Time SpeechLabels::spoken_end() const {
  return std::max(words.empty() ? Time() : words.back().end, visemes.empty() ? Time() : visemes.back().end);
}

bool is_silence_label(std::string_view name) {
  constexpr auto silences =
      std::to_array<std::string_view>({"sil", "sp", "pau", "h#", "epi", "ssil", "silb", "sile", "brth",
                                       "<sil>", "[sil]", "!sil", "<p:>", "<p>", "<eps>", "<s>", "</s>"});
  return name.find_first_not_of("_#.") == std::string_view::npos ||
         std::ranges::find(silences, lower_case(name)) != silences.end();
}

bool are_words(std::span<const Label> labels) {
  const auto is_phone = [](const Label& label) {
    return std::ranges::any_of(phone_alphabets, [&](const PhoneAlphabet& alphabet) {
      return alphabet.read(label.name).has_value();
    });
  };
  return 2 * std::ranges::count_if(labels, is_phone) <= std::ssize(labels);
}

LabelledLips lips_of_labels(std::span<const Label> phones) {
  std::map<std::string_view, std::size_t> uses;
  for (const Label& phone : phones) ++uses[phone.name];
  const PhoneAlphabet& alphabet =
      *std::ranges::max_element(phone_alphabets, {}, [&](const PhoneAlphabet& each) {
        std::size_t known = 0;
        for (const auto& [name, count] : uses) known += each.read(name) ? count : 0;
        return static_cast<double>(known) * each.credit;
      });

  LabelledLips lips{alphabet.name};
  std::map<std::string_view, std::string> readings;
  std::vector<TimedPhone> timed;
  for (const Label& phone : phones) {
    const auto [reading, is_new] = readings.try_emplace(phone.name);
    if (is_new) {
      const std::optional<std::string> read = alphabet.read(phone.name);
      if (!read) lips.unknown.push_back(phone);
      reading->second = read.value_or("");
    }
    timed.push_back({reading->second, phone.start, phone.end});
  }
  lips.visemes = visemes_of_phones(timed, alphabet.set);
  return lips;
}

}  // namespace troupe
