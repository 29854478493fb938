#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "runtime/stage/directors.h"
#include "runtime/stage/story.h"
#include "tests/staging/societies.h"

namespace troupe::testing {

/// A scene with what its directors decided.
struct Acted {
  explicit Acted(Program scheduled, std::uint64_t seed = 0)
      : program(seeded(std::move(scheduled), seed)),
        story(play_out(program, MetronomeVoices(), {.keeps_trace = true})),
        log(story.logs.at(0)),
        performance(directed(story.program)) {}

  static Program seeded(Program program, std::uint64_t seed) {
    program.seed = seed;
    return program;
  }

  static Program directed(Program program) {
    direct(program);
    return program;
  }

  Placement place(std::size_t actor, Time time) const { return performance.ground(actor).place_at(time); }
  float apart(std::size_t a, std::size_t b, Time time) const {
    return (place(a, time).position - place(b, time).position).norm();
  }
  const std::vector<Cue>& cues(std::size_t actor) const { return performance.program().actors[actor].cues; }

  std::vector<const Cue*> cues_by_rule(std::size_t actor, std::string_view rule) const {
    std::vector<const Cue*> found;
    for (const Cue& cue : cues(actor)) {
      if (cue.reason.rule == rule) found.push_back(&cue);
    }
    return found;
  }

  /// Whether two are in a touch, or still stepping back from it.
  bool are_touching(std::size_t a, std::size_t b, Time time) const {
    return std::ranges::any_of(cues(a), [&](const Cue& cue) {
      const auto* touch = std::get_if<TouchAction>(&cue.action);
      return touch != nullptr && touch->partner.index == b && cue.start <= time &&
             time < cue.end + std::chrono::seconds(2);
    });
  }

  /// Root to root, but for a touch.
  float closest() const {
    float least = HUGE_VALF;
    const std::size_t count = program.actors.size();
    for (Time time{}; time < program.duration; time += std::chrono::milliseconds(40)) {
      for (std::size_t a = 0; a < count; ++a) {
        for (std::size_t b = 0; b < a; ++b) {
          const bool are_there =
              performance.ground(a).is_present_at(time) && performance.ground(b).is_present_at(time);
          if (are_there && apart(a, b, time) < least && !are_touching(a, b, time)) least = apart(a, b, time);
        }
      }
    }
    return least;
  }

  Program program;
  Story story;
  gatherings::Log log;
  Performance performance;
};

inline const std::string fond = "<Liking>0.9</Liking><Familiarity>0.9</Familiarity>";

inline Program scene_of(const std::string& people, const std::string& more = "<Simulate/>",
                        std::string_view duration = "2min", Stage stage = {}) {
  return stage.with("people.siml", tag("SIML", people))
      .program(fmt::format("<Scene duration='{}'><Import file='people.siml'/>{}</Scene>", duration, more));
}

inline std::string strangers(int count) {
  std::string people;
  for (int i = 0; i < count; ++i)
    people +=
        agent(fmt::format("p{}", i), fmt::format("<Extraversion>0.{}</Extraversion>", 2 + i * 3 % 7), "");
  return people;
}

inline double figure(std::string_view name, double value) {
  fmt::print("    {}: {:.3f}\n", name, value);
  return value;
}

}  // namespace troupe::testing
