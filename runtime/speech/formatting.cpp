#include "runtime/speech/formatting.h"

#include <algorithm>

#include "runtime/speech/prompt.h"

namespace troupe {

std::vector<SpokenEmotion> emotions_of_faces(const Reading& reading) {
  const std::vector<SpokenWord>& words = reading.words;
  const auto ends_sentence = [](const SpokenWord& word) { return word.boundary >= Boundary::statement; };
  std::vector<SpokenEmotion> emotions;
  for (const TextFace& face : reading.faces) {
    auto first = std::ranges::lower_bound(words, face.written.offset, {},
                                          [](const SpokenWord& word) { return word.written.offset; });
    if (first != words.begin()) --first;
    const auto last = std::find_if(first, words.end(), ends_sentence);
    while (first != words.begin() && !ends_sentence(first[-1])) --first;
    const std::size_t offset = words.empty() ? 0 : first->written.offset;
    if (!emotions.empty() && emotions.back().offset == offset && emotions.back().name == "neutral")
      emotions.pop_back();
    // Of several faces for one sentence, the first counts.
    if (!emotions.empty() && emotions.back().offset >= offset) continue;
    emotions.push_back({offset, std::string(face.expression)});
    if (words.end() - last > 1 && last[1].written.offset > offset)
      emotions.push_back({last[1].written.offset, "neutral"});
  }
  return emotions;
}

std::vector<std::size_t> read_formatting(SpeechRequest& request) {
  PlainText plain = read_markdown(request.text);
  request.text = std::move(plain.text);
  request.pauses = std::move(plain.pauses);
  request.emphases = std::move(plain.emphases);
  if (const Result<Reading> reading = reading_of(request)) request.emotions = emotions_of_faces(*reading);
  return std::move(plain.places);
}

}  // namespace troupe
