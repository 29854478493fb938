#pragma once

#include <fmt/core.h>

#include "compiler/source/printing.h"
#include "tests/staging/staging.h"

namespace troupe::testing {

inline std::string actor(std::string_view id, float x, float z, float heading = 0,
                         std::string_view more = "") {
  return fmt::format(R"(<Actor id="{}" x="{}" z="{}" heading="{}" {}/>)", id, x, z, heading, more);
}

inline std::string does(std::string_view id, std::string_view actions) {
  return tag("AML", body(track(actions)), fmt::format(R"(body_id="{}")", id));
}

inline std::string block(std::string_view id, float x, float z, float width, float depth,
                         float height = 0.9F) {
  return fmt::format(R"(<Prop id="{}" kind="counter" x="{}" z="{}" width="{}" depth="{}" height="{}"/>)", id,
                     x, z, width, depth, height);
}

inline std::string walk_to(std::string_view target, std::string_view more = "") {
  return tag("WalkingAction", tag("Target", target) + std::string(more));
}

inline Compilation compile_scene(std::string_view content) {
  return Stage().with("main.scene", tag("Scene", content)).compile_file("main.scene");
}

/// Of a scene that must compile without a word.
inline Performance perform_scene(std::string_view content) {
  Compilation compilation = compile_scene(content);
  if (!compilation.diagnostics.empty()) throw std::runtime_error(diagnostics_text(compilation.diagnostics));
  return Performance(std::move(*compilation.program));
}

inline std::vector<Time> frames_between(Time from, Time to) {
  std::vector<Time> times;
  for (Time time = from; time <= to; time += std::chrono::milliseconds(40)) times.push_back(time);
  return times;
}

inline Placement last_place(const Performance& performance, std::size_t who) {
  return performance.place_at(who, performance.program().duration);
}

}  // namespace troupe::testing
