#include "player/export/speech_sounds.h"

#include "runtime/formats/program_file.h"
#include "runtime/sound/sound_file.h"
#include "runtime/speech/refitting.h"

namespace troupe {

bool is_audible(const Cue& cue) {
  const auto* speech = std::get_if<SpeechAction>(&cue.action);
  return speech != nullptr && (speech->request || speech->recording);
}

PlacedSound sound_of(const Cue& cue, const Library& library, const FileSystem& files, const Voices& voices) {
  const auto& speech = std::get<SpeechAction>(cue.action);
  // An interrupted voice stops before the lips have closed.
  const Time end =
      cue.interruption ? cue.interruption->time + (cue.end - cue.interruption->time) / 3 : cue.end;
  if (speech.recording) {
    return {cue.start, end,
            [file = library.recordings[*speech.recording].file, &files,
             volume = speech.request ? speech.request->delivery.volume : 0.0F]() -> Result<Sound> {
              const Result<std::string> bytes = read_asset(file, files);
              Result<Sound> sound = bytes ? read_sound(*bytes) : bytes.error();
              if (sound) sound->decibels = volume;
              return sound;
            }};
  }
  return {cue.start, end,
          [request = *speech.request, timing = SpeechTiming{speech.timing.length, {}, speech.timing.words},
           &voices]() -> Result<Sound> {
            Result<Utterance> utterance = voices.speak(request);
            if (!utterance) return utterance.error();
            return sound_in_step(std::move(*utterance), timing);
          }};
}

std::vector<PlacedSound> sounds_of(const Program& program, const FileSystem& files, const Voices& voices) {
  std::vector<PlacedSound> sounds;
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      if (is_audible(cue)) sounds.push_back(sound_of(cue, program.library, files, voices));
    }
  }
  return sounds;
}

}  // namespace troupe
