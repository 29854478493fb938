#pragma once

#include "runtime/stage/society_director.h"

namespace troupe {

/// A scene with no duration must come to rest by this, or by the end of what is written.
inline constexpr Time longest_open_scene = std::chrono::minutes(10);

struct StoryOptions {
  Time until = Time::max();  ///< Where the scene is written to be longer, only so much is played.
  bool keeps_trace = false;
  demeanour::ProfileLevel saves_into = demeanour::ProfileLevel::main;
  bool is_live = false;  ///< These three are as in `SocietyOptions`.
  bool is_mute = false;
  social::GroupEngine* engine = nullptr;
  std::function<void(Time, Venue&, SocietyDirector&)> before_tick;  ///< Lets a user step in.
};

/// What the characters and the gatherings of a scene do.
struct Story {
  Program program;  ///< With their cues. Only the directors of dialogue are left in its direction.
  roles::Trace trace;
  std::vector<characters::Failure> failures;  ///< The first of each line.
  std::vector<std::string> unperformed;       ///< Tells of each written action for which there was no way.
  std::vector<gatherings::Log> logs;          ///< By gathering.
  std::string profiles;                       ///< As they stand at the end.
  std::optional<characters::RuleFault> fault;
};

/// Runs them through the whole scene, ahead of a render. The program must have deciders.
Story play_out(const Program& program, const Voices& voices, const StoryOptions& options = {});

}  // namespace troupe
