#pragma once

#include "libtroupe/inner.h"

namespace troupe {
inline namespace v1 {

struct Program::State {
  std::shared_ptr<const inner::Program> program;
  std::shared_ptr<const Voices> voices;  ///< The directors speak lines of their own.
};

/// Lets the library, and no user of it, make programs and see into them.
struct Access {
  static Program program(std::shared_ptr<const inner::Program> program,
                         std::shared_ptr<const Voices> voices) {
    return Program(std::make_shared<Program::State>(Program::State{std::move(program), std::move(voices)}));
  }

  static const Program::State& state(const Program& program) { return *program.state_; }
};

struct Performance::State {
  std::shared_ptr<const inner::Performance> performance;
  Program directed;

  std::size_t actor_named(std::string_view id) const;
};

}  // namespace v1
}  // namespace troupe
