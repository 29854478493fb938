#include "compiler/editor/findings.h"

#include <fmt/core.h>

#include "runtime/base/map_to_vector.h"
#include "runtime/program/film.h"

namespace troupe::editor {
namespace {

/// Turns the compiler's places into the editor's, reading each file once.
class Locator {
 public:
  Locator(const Document& checked, const Project& project) : project_(project) {
    texts_.emplace(checked.path, static_cast<const FileText&>(checked));
  }

  FileRange place_of(const Path& path, Position begin, Position end) {
    const FileText& file = text(path);
    const TextBuffer& buffer = *file.buffer;
    return {file.uri, buffer.range_of({buffer.offset_of_source(begin), buffer.offset_of_source(end)})};
  }

  FileRange place_of(const Location& location) {
    return place_of(location.file, location.begin, location.end);
  }

 private:
  const FileText& text(const Path& path) {
    const auto found = texts_.find(path);
    return found != texts_.end() ? found->second
                                 : texts_.emplace(path, project_.text_of_file(path)).first->second;
  }

  const Project& project_;
  std::map<Path, FileText> texts_;
};

Problem problem_of(const Diagnostic& diagnostic, const Document& checked, Locator& locator) {
  Problem problem{diagnostic.code, {checked.uri}, diagnostic.message};
  for (const Note& note : diagnostic.notes) {
    if (note.location.file.empty()) {
      problem.message.append("\n").append(note.message);
    } else {
      problem.related.push_back({locator.place_of(note.location), note.message});
    }
  }
  if (diagnostic.location.begin.line > 0) {
    problem.place = locator.place_of(diagnostic.location);
  } else if (!diagnostic.location.file.empty() && diagnostic.location.file != checked.path) {
    problem.message = fmt::format("{}: {}", diagnostic.location.file.filename().string(), problem.message);
    if (!problem.related.empty()) problem.place = problem.related.front().place;
  }
  for (const Fix& fix : diagnostic.fixes) {
    QuickFix& quick = problem.fixes.emplace_back(QuickFix{fix.title, fix.certain});
    for (const Edit& edit : fix.edits)
      quick.edits.push_back({locator.place_of(edit.file, edit.begin, edit.end), edit.text});
  }
  return problem;
}

std::vector<std::pair<std::string, Time>> inner_points(const Cue& cue) {
  std::vector<std::pair<std::string, Time>> points;
  for (const Point point : {Point::ready, Point::stroke, Point::relax})
    points.emplace_back(point_names[point], time_of(cue, point));
  if (const auto* speech = std::get_if<SpeechAction>(&cue.action)) {
    for (const Mark& mark : speech->marks) points.emplace_back(mark.name, cue.start + mark.time);
  }
  return points;
}

}  // namespace

std::vector<Problem> problems_of(std::span<const Diagnostic> diagnostics, const Document& checked,
                                 const Project& project) {
  Locator locator(checked, project);
  return map_to_vector(diagnostics,
                       [&](const Diagnostic& each) { return problem_of(each, checked, locator); });
}

std::vector<TimedCue> timed_cues(const Program& program) {
  std::vector<TimedCue> timed;
  if (program.film) {
    for (const FilmScene& scene : program.film->scenes)
      std::ranges::move(timed_cues(scene.program), std::back_inserter(timed));
  }
  std::map<Path, Path> real_paths;
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) {
      const auto [real, is_new] = real_paths.try_emplace(cue.reason.file);
      if (is_new) real->second = real_path(cue.reason.file);
      const std::string what = describe(cue, program.library);
      timed.push_back(
          {cue.id, real->second, cue.reason.line, std::holds_alternative<SpeechAction>(cue.action),
           fmt::format("{}: {}{}{}", actor.id, name_of(cue.action), what.empty() ? "" : " ", what), cue.start,
           cue.end, inner_points(cue)});
    }
  }
  return timed;
}

}  // namespace troupe::editor
