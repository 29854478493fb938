#pragma once

#include "runtime/stage/story.h"
#include "tests/runtime/stage/talks.h"

namespace troupe::testing {

/// Plays a scene that imports `rules`, as a file of that extension.
inline Story story_of(std::string_view extension, std::string rules, std::string_view content,
                      std::string_view attributes = "",
                      demeanour::ProfileLevel into = demeanour::ProfileLevel::main) {
  const std::string file = fmt::format("own.{}", extension);
  const Program program =
      Stage()
          .with(file, std::move(rules))
          .program(tag("Scene", fmt::format(R"(<Import file="{}"/>{})", file, content), attributes));
  return play_out(program, MetronomeVoices(), {.keeps_trace = true, .saves_into = into});
}

inline roles::Trace entries_of(const Story& story, roles::Happening kind, std::string_view actor = "ana") {
  roles::Trace found;
  std::ranges::copy_if(story.trace, std::back_inserter(found), [&](const roles::TraceEntry& entry) {
    return entry.kind == kind && entry.actor == actor;
  });
  return found;
}

inline std::vector<std::string> told(const Story& story, roles::Happening kind,
                                     std::string_view actor = "ana") {
  std::vector<std::string> names;
  for (const roles::TraceEntry& entry : entries_of(story, kind, actor)) names.push_back(entry.what);
  return names;
}

inline std::vector<std::string> lines_said(const Program& program, std::size_t actor) {
  std::vector<std::string> lines;
  for (const Cue& cue : program.actors[actor].cues) {
    if (const auto* speech = std::get_if<SpeechAction>(&cue.action))
      lines.push_back(speech->request ? speech->request->text : "");
  }
  return lines;
}

}  // namespace troupe::testing
