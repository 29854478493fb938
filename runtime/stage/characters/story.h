#pragma once

#include "runtime/stage/characters/director.h"

namespace troupe::characters {

/// A scene with no duration must come to rest by this, or by the end of what is written.
inline constexpr Time longest_open_scene = std::chrono::minutes(10);

struct StoryOptions {
  Time until = Time::max();  ///< Where the scene is written to be longer, only so much is played.
  bool keeps_trace = false;
  demeanour::ProfileLevel saves_into = demeanour::ProfileLevel::main;
  std::function<void(Time, Venue&, Director&)> before_tick;  ///< Lets a user step in.
};

/// What the characters of a scene do.
struct Story {
  Program program;  ///< With their cues. Its direction has no characters any more.
  roles::Trace trace;
  std::vector<Failure> failures;  ///< The first of each line.
  std::string profiles;           ///< As they stand at the end.
  std::optional<RuleFault> fault;
};

/// Null where the program has no characters.
const Characters* characters_of(const Program& program);
Program without_characters(Program program);

/// Runs the characters through the whole scene, ahead of a render. The program must have characters.
Story play_out(const Program& program, const Voices& voices, const StoryOptions& options = {});

}  // namespace troupe::characters
