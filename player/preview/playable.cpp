#include "player/preview/playable.h"

#include <set>

#include "player/export/sounds.h"
#include "runtime/base/limits.h"

namespace troupe::preview {
namespace {

Take take_of(const Performance& performance, const RenderRequest& request) {
  const std::vector<Actor>& actors = performance.program().actors;
  const auto chosen = std::ranges::find(actors, request.actor, &Actor::id);
  const bool is_named = chosen != actors.end();
  return {.performance = performance,
          .request = request,
          .actor = is_named ? static_cast<std::size_t>(chosen - actors.begin()) : 0,
          .singled_out = is_named};
}

}  // namespace

OwnCameras::OwnCameras(std::shared_ptr<const Performance> performance, const RenderRequest& request)
    : performance_(std::move(performance)), request_(request), take_(take_of(*performance_, request_)) {
  request_.size = shape;
  // Planned now, so that any thread may read them.
  take_.cameras();
}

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
      user(taken.user),
      groups(std::move(taken.groups)),
      is_endless(taken.is_endless) {}

void Playable::place_in(const Program& film, std::size_t place, const Compiler& compiler) {
  scene = place;
  for (const FilmScene& each : film.film->scenes) scenes.push_back(each.program.name);
  const Time start = film.rate.time_of(first_frames(*film.film, film.rate)[place]);
  for (PlacedSound sound : sounds_of(film, compiler.files(), compiler.voices())) {
    sound.start -= start;
    sound.end -= start;
    sounds.push_back(std::move(sound));
  }
}

std::span<const live::Dial> Playable::dials_at(Id<Actor> actor, Time time) const {
  if (actor.index >= readings.size() || readings[actor.index].empty()) return {};
  const std::vector<DialReading>& own = readings[actor.index];
  return std::ranges::upper_bound(own.begin() + 1, own.end(), time, {}, &DialReading::from)[-1].dials;
}

}  // namespace troupe::preview
