#include "libtroupe/states.h"
#include "runtime/base/map_to_vector.h"

namespace troupe {
inline namespace v1 {

std::string_view version() { return TROUPE_VERSION; }

Program::Program(std::shared_ptr<const State> state) : state_(std::move(state)) {}

const std::string& Program::name() const { return state_->program->name; }

double Program::duration() const { return to_seconds(state_->program->duration); }

double Program::frame_rate() const { return state_->program->rate.per_second(); }

std::vector<std::string> Program::scenes() const {
  const auto& film = state_->program->film;
  return film ? map_to_vector(film->scenes, [](const FilmScene& scene) { return scene.program.name; })
              : std::vector<std::string>();
}

std::vector<std::string> Program::actors() const {
  const inner::Program& program = *state_->program;
  return map_to_vector(cast_of(program), [&](Id<Actor> actor) { return program.actors[actor.index].id; });
}

std::string Program::to_json(const std::filesystem::path& folder) const {
  return write_program(*state_->program, folder);
}

}  // namespace v1
}  // namespace troupe
