#include "libtroupe/states.h"

namespace troupe {
inline namespace v1 {

std::string_view version() { return TROUPE_VERSION; }

Program::Program(std::shared_ptr<const State> state) : state_(std::move(state)) {}

const std::string& Program::name() const { return state_->program->name; }

double Program::duration() const { return to_seconds(state_->program->duration); }

double Program::frame_rate() const { return state_->program->rate.per_second(); }

std::vector<std::string> Program::actors() const {
  std::vector<std::string> ids;
  ids.reserve(state_->program->actors.size());
  for (const Actor& actor : state_->program->actors) ids.push_back(actor.id);
  return ids;
}

std::string Program::to_json(const std::filesystem::path& folder) const {
  return write_program(*state_->program, folder);
}

}  // namespace v1
}  // namespace troupe
