#include "runtime/program/manner.h"

#include <algorithm>

#include "runtime/base/unicode.h"

namespace troupe {
namespace {

std::u32string folded_letters(std::string_view text) {
  std::u32string letters = code_points_of(text);
  std::erase_if(letters, [](char32_t c) { return c <= U' ' || c == U'\'' || c == U'’'; });
  std::ranges::transform(letters, letters.begin(), small_letter);
  return letters;
}

}  // namespace

SpeechRequest Speaker::request_for(std::string text, std::string voice_name) const {
  SpeechRequest request{.text = std::move(text), .voice = std::move(voice_name), .delivery = delivery};
  const std::u32string letters = pronunciations.empty() ? U"" : folded_letters(request.text);
  for (const Pronunciation& each : pronunciations) {
    if (letters.find(folded_letters(each.text)) != std::u32string::npos)
      request.pronunciations.push_back(each);
  }
  return request;
}

}  // namespace troupe
