#include "voice/engines.h"

#include <algorithm>
#include <cmath>

#include "runtime/base/text.h"

namespace troupe {

std::string_view mark_of(Boundary boundary) {
  constexpr EnumNames<Boundary, 6> marks = {{"", ",", ";", ".", "!", "?"}};
  return marks[boundary];
}

std::string engine_text(std::span<const PromptToken> tokens, const Language& language) {
  const bool is_english = without_region(language.tag) == "en";
  std::string text;
  for (const PromptToken& token : tokens) {
    // Both engines would take the letter for the article.
    text += is_english && token.is_letter && lower_case(token.text) == "a" ? "eigh" : token.text;
    (text += mark_of(token.boundary)) += ' ';
  }
  return text;
}

void append_samples(std::span<const float> samples, Synthesis& synthesis) {
  for (const float sample : samples)
    synthesis.samples.push_back(
        static_cast<std::int16_t>(std::clamp(std::lrint(sample * 32768), -32768L, 32767L)));
}

}  // namespace troupe
