#include "libtroupe/states.h"
#include "runtime/base/map_to_vector.h"

namespace troupe {
inline namespace v1 {

std::string_view version() { return TROUPE_VERSION; }

Program::Program(std::shared_ptr<const State> state) : state_(std::move(state)) {}

const std::string& Program::name() const { return state_->program->name; }

double Program::duration() const { return to_seconds(state_->program->duration); }

double Program::frame_rate() const { return state_->program->rate.per_second(); }

std::vector<std::string> Program::actors() const {
  return map_to_vector(state_->program->actors, &Actor::id);
}

std::string Program::to_json(const std::filesystem::path& folder) const {
  return write_program(*state_->program, folder);
}

}  // namespace v1
}  // namespace troupe
