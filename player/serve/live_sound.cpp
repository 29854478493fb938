#include "player/serve/live_sound.h"

#include "player/export/sounds.h"

namespace troupe::live {

Result<std::vector<float>> LiveSound::up_to(const StageFrame& frame, std::span<const Actor> actors) {
  const Time from = StageFrame{frame.number - 1, frame.revision}.time();
  std::vector<const Cue*> cues;
  std::set<std::pair<Arrival, Time>> speeches;
  for (const Actor& actor : actors) {
    for (const Cue& cue : actor.cues) {
      if (!is_audible(cue) || cue.end <= from || cue.start >= frame.time()) continue;
      cues.push_back(&cue);
      speeches.emplace(cue.arrival, cue.end);
    }
  }
  if (!sound_ || speeches != speeches_) {
    std::vector<PlacedSound> sounds;
    sounds.reserve(cues.size());
    for (const Cue* cue : cues) sounds.push_back(sound_of(*cue, frame.program().library, *files_, *voices_));
    sound_ = std::make_unique<Soundtrack>(std::move(sounds));
    speeches_ = std::move(speeches);
  }
  std::vector<float> samples(static_cast<std::size_t>(sample_at(frame.time()) - sample_at(from)));
  if (const Result<> read = sound_->read(sample_at(from), samples); !read) {
    sound_ = std::make_unique<Soundtrack>(std::vector<PlacedSound>());
    return read.error();
  }
  return samples;
}

}  // namespace troupe::live
