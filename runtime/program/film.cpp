#include "runtime/program/film.h"

#include <fmt/core.h>

#include "runtime/program/scenery.h"

namespace troupe {

std::vector<std::int64_t> first_frames(const Film& film, FrameRate rate) {
  std::vector<std::int64_t> frames(1);
  for (const FilmScene& scene : film.scenes)
    frames.push_back(frames.back() + std::max<std::int64_t>(rate.frames_in(scene.program.duration), 1));
  return frames;
}

Result<> check_one_scene(const Program& program, std::string_view needs) {
  if (!program.film) return {};
  const std::vector<FilmScene>& scenes = program.film->scenes;
  const auto staged = std::find_if(scenes.begin(), scenes.end() - 1, [](const FilmScene& each) {
    return !each.program.finishing || !each.program.finishing->card;
  });
  return usage_error(fmt::format("{} one scene, and this is a film; choose one, as with --scene '{}'", needs,
                                 staged->program.name));
}

void for_each_scene(Program& program, const std::function<void(Program&)>& visit) {
  if (!program.film) return visit(program);
  Film film = *program.film;
  for (FilmScene& scene : film.scenes) visit(scene.program);
  program.film = std::make_shared<const Film>(std::move(film));
}

void for_each_picture(const Program& program, const std::function<void(const PictureAsset&)>& visit) {
  for (const Prop& prop : props_of(program.scenery.get())) {
    for (const Showing& showing : prop.showings) {
      if (showing.image) visit(*showing.image);
    }
  }
  if (!program.finishing) return;
  const Finishing& finishing = *program.finishing;
  if (finishing.logo) visit(*finishing.logo);
  if (finishing.card && finishing.card->image) visit(*finishing.card->image);
}

}  // namespace troupe
