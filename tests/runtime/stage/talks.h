#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "runtime/stage/directors.h"
#include "tests/staging/staging.h"

namespace troupe::testing {

inline constexpr std::string_view long_talk = R"(<Dialogue>
  <Line by="ana" to="ben" emotion="happy">Hello, Ben! I have big news, and you will like it.</Line>
  <Line by="ben" to="ana">Did you finally buy that boat?</Line>
  <Line by="ana" to="ben">No, something much better. I am opening a small bakery near the harbour.</Line>
  <Line by="ben" to="ana" act="Disagree">You have never baked a thing, and mornings make you cross.</Line>
  <Line by="ana" to="ben">Maybe not. But I know someone who makes the best bread in town.</Line>
  <Line by="ben" to="ana">Yes, people keep saying that. When do we start?</Line>
</Dialogue>)";

/// Ana and Ben stand at right angles, a little over a metre apart, with `more` after them.
inline std::string two_talk(std::string_view more = long_talk, std::string_view ana = "",
                            std::string_view ben = "") {
  return fmt::format(R"(<Scene><Actor id="ana" x="-0.6" z="0" heading="50" {}/>
    <Actor id="ben" gender="male" x="0.6" z="0" heading="-50" {}/>{}</Scene>)",
                     ana, ben, more);
}

inline std::string script_of(std::string_view actor, std::string_view actions) {
  return tag("AML", body(track(actions)), fmt::format("body_id=\"{}\"", actor));
}

inline Program directed(const std::string& scene, std::uint64_t seed = 0, Stage&& stage = Stage()) {
  Program program = stage.program(scene);
  program.seed = seed;
  direct(program);
  return program;
}

/// With no director named, the author's cues.
inline std::vector<Cue> cues_by(const Program& program, std::size_t actor, std::string_view director) {
  std::vector<Cue> cues = program.actors[actor].cues;
  std::erase_if(cues, [&](const Cue& cue) { return cue.reason.director != director; });
  return cues;
}

inline std::vector<Cue> speeches_of(const Program& program, std::size_t actor) {
  std::vector<Cue> cues = program.actors[actor].cues;
  std::erase_if(cues, [](const Cue& cue) { return !std::holds_alternative<SpeechAction>(cue.action); });
  return cues;
}

/// Each gesture and face, as its rule and its name.
inline std::vector<std::string> choices_of(const Program& program, std::size_t actor) {
  std::vector<std::string> choices;
  for (const Cue& cue : program.actors[actor].cues) {
    if (const GestureAction* gesture = as_gesture(cue.action))
      choices.push_back(cue.reason.rule + ": " + program.library.gestures[gesture->gesture].name);
    if (const auto* shown = std::get_if<ExpressionAction>(&cue.action))
      choices.push_back(cue.reason.rule + ": " + program.library.expressions[shown->expression].name);
  }
  return choices;
}

}  // namespace troupe::testing
