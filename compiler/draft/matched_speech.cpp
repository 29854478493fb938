#include "compiler/draft/matched_speech.h"

#include "runtime/program/program.h"

namespace troupe {
namespace {

SpeechRequest wording_of(SpeechRequest request) {
  request.voice.clear();
  request.delivery = {.rate = request.delivery.rate};
  return request;
}

auto find_line(auto& lines, const std::string& actor, const SpeechRequest& wording) {
  const auto [first, last] = lines.equal_range({actor, wording.text});
  const auto found =
      std::find_if(first, last, [&](const auto& line) { return line.second.wording == wording; });
  return found != last ? found : lines.end();
}

}  // namespace

void MatchedSpeech::add(const Program& variant) {
  for (const Actor& actor : variant.actors) {
    for (const Cue& cue : actor.cues) {
      const auto* speech = std::get_if<SpeechAction>(&cue.action);
      if (speech == nullptr || !speech->request || speech->recording) continue;
      const SpeechRequest wording = wording_of(*speech->request);
      auto line = find_line(lines_, actor.id, wording);
      if (line == lines_.end()) line = lines_.insert({{actor.id, wording.text}, {wording}});
      line->second.lengths[{speech->request->voice, speech->request->delivery.pitch}] = speech->timing.length;
      is_needed_ |= line->second.lengths.size() > 1;
    }
  }
}

std::optional<Time> MatchedSpeech::length_of(const std::string& actor, const SpeechRequest& request) const {
  const auto line = find_line(lines_, actor, wording_of(request));
  if (line == lines_.end() || line->second.lengths.size() < 2) return std::nullopt;
  Time total{};
  for (const auto& [voice, length] : line->second.lengths) total += length;
  // A whole number of samples at any voice's rate.
  using Fiftieths = std::chrono::duration<std::int64_t, std::ratio<1, 50>>;
  return std::chrono::round<Fiftieths>(total / std::ssize(line->second.lengths));
}

}  // namespace troupe
