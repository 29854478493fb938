#include "player/preview/playable.h"

#include <set>

#include "player/export/speech_sounds.h"
#include "runtime/base/limits.h"

namespace troupe::preview {
namespace {

CameraChoice choice_for(const Program& program, const RenderRequest& request) {
  const auto chosen = std::ranges::find(program.actors, request.actor, &Actor::id);
  const bool is_named = chosen != program.actors.end();
  return camera_choice(request, is_named ? static_cast<std::size_t>(chosen - program.actors.begin()) : 0,
                       is_named);
}

}  // namespace

OwnCameras::OwnCameras(std::shared_ptr<const Performance> performance, const RenderRequest& request)
    : performance_(std::move(performance)),
      plan_(*performance_, choice_for(performance_->program(), request), aspect_of(shape)) {}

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

Playable::Playable(Retake taken, const RenderRequest& request, const Compiler& compiler)
    : performance(std::make_shared<const Performance>(std::move(taken.program), request.performance)),
      rate(request.rate.value_or(program().rate)),
      sounds(sounds_of(program(), compiler.files(), compiler.voices())),
      subtitles(without_overlaps(subtitles_of(program(), Time(), Time::max()))),
      rows(rows_of(program())),
      readings(std::move(taken.readings)),
      members(std::move(taken.members)),
      user(taken.user) {}

std::span<const live::Dial> Playable::dials_at(Id<Actor> actor, Time time) const {
  if (actor.index >= readings.size() || readings[actor.index].empty()) return {};
  const std::vector<DialReading>& own = readings[actor.index];
  return std::ranges::upper_bound(own.begin() + 1, own.end(), time, {}, &DialReading::from)[-1].dials;
}

}  // namespace troupe::preview
