#include "player/preview/reel.h"

#include <set>

#include "player/export/speech_sounds.h"
#include "runtime/base/limits.h"

namespace troupe::preview {
namespace {

Take whole_take(const Performance& performance, const RenderRequest& request,
                const std::vector<PlacedSound>& sounds) {
  const Program& program = performance.program();
  Take take{performance, request, sounds, request.rate.value_or(program.rate)};
  take.frames = take.rate.frames_in(program.duration);
  const auto chosen = std::ranges::find(program.actors, request.actor, &Actor::id);
  take.singled_out = chosen != program.actors.end();
  if (take.singled_out) take.actor = static_cast<std::size_t>(chosen - program.actors.begin());
  return take;
}

}  // namespace

OwnCameras::OwnCameras(std::shared_ptr<const Performance> performance, RenderRequest request)
    : performance_(std::move(performance)),
      request_(std::move(request)),
      take_(whole_take(*performance_, request_, no_sounds_)),
      framing_(take_, shape) {}

SourceTexts source_texts_of(const Program& program, const FileSystem& files) {
  std::set<Path> paths;
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) paths.insert(cue.reason.file);
  }
  SourceTexts texts;
  for (const Path& path : paths) {
    if (files.kind(path) != PathKind::file) continue;
    if (Result<std::string> bytes = files.read(path, limits::source_bytes))
      texts.try_emplace(path, path, std::move(*bytes));
  }
  return texts;
}

Reel::Reel(Retake taken, const RenderRequest& request, const Compiler& compiler)
    : performance(std::make_shared<const Performance>(std::move(taken.program), request.performance)),
      rate(request.rate.value_or(program().rate)),
      subtitles(without_overlaps(subtitles_of(program(), Time(), Time::max()))),
      rows(rows_of(program())),
      readings(std::move(taken.readings)),
      members(std::move(taken.members)),
      user(taken.user) {
  for (const Actor& actor : program().actors) {
    for (const Cue& cue : actor.cues) {
      if (is_audible(cue))
        sounds.push_back(sound_of(cue, program().library, compiler.files(), compiler.voices()));
    }
  }
}

std::span<const live::Dial> Reel::dials_at(Id<Actor> actor, Time time) const {
  if (actor.index >= readings.size() || readings[actor.index].empty()) return {};
  const std::vector<DialReading>& own = readings[actor.index];
  return std::ranges::upper_bound(own.begin() + 1, own.end(), time, {}, &DialReading::from)[-1].dials;
}

}  // namespace troupe::preview
