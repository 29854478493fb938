#include "player/export/sounds.h"

#include "player/export/acoustics.h"
#include "runtime/formats/program_file.h"
#include "runtime/sound/sound_file.h"
#include "runtime/speech/refitting.h"

namespace troupe {
namespace {

void add_sound_cues(const Program& program, const FileSystem& files, std::vector<PlacedSound>& sounds) {
  if (!program.finishing) return;
  for (const SoundCue& cue : program.finishing->sounds) {
    const auto load = [file = program.library.recordings[cue.recording].file, &files,
                       volume = cue.decibels]() -> Result<Sound> {
      const Result<std::string> bytes = read_asset(file, files);
      Result<Sound> sound = bytes ? read_sound(*bytes, Channels::stereo) : bytes.error();
      if (sound) sound->decibels = volume;
      return sound;
    };
    sounds.push_back({cue.start, cue.end, load, cue.is_music ? SoundKind::music : SoundKind::effect});
  }
}

}  // namespace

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
  add_sound_cues(program, files, sounds);
  return sounds;
}

Soundtrack soundtrack_of(const Reel& reel) {
  if (!reel.program.finishing) return Soundtrack(sounds_of(reel.program, reel.files, reel.voices));
  std::vector<PlacedSound> sounds;
  for (const ReelScene& scene : reel.scenes) {
    const Program& program = scene.take.performance.program();
    std::vector<PlacedSound> own = foley_of(scene.take);
    for (std::size_t actor = 0; actor < program.actors.size(); ++actor) {
      for (const Cue& cue : program.actors[actor].cues) {
        if (is_audible(cue))
          own.push_back(
              heard_from_camera(sound_of(cue, program.library, reel.files, reel.voices), scene.take, actor));
      }
    }
    add_sound_cues(program, reel.files, own);
    for (PlacedSound& sound : own) {
      sound.start += reel.start_of(scene);
      sound.end += reel.start_of(scene);
      sounds.push_back(std::move(sound));
    }
  }
  if (reel.program.film) add_sound_cues(reel.program, reel.files, sounds);
  return Soundtrack(std::move(sounds), Channels::stereo);
}

}  // namespace troupe
