#include <fmt/core.h>

#include "cli/workspace.h"
#include "player/export/outputs.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/formats/trace_text.h"
#include "runtime/stage/story.h"

namespace troupe {
namespace {

Result<> check_traceable(const Program& program, const TraceRequest& request) {
  const Characters* characters = characters_of(program);
  if (!has_deciders(program))
    return Error{
        "there is nothing to trace: no actor has roles or a demeanour or is in a gathering, or the program "
        "is baked"};
  const std::span<const Character> cast =
      characters != nullptr ? std::span(characters->cast) : std::span<const Character>();
  const auto has_profile = [](const Character& character) { return character.profile.has_value(); };
  if (request.profiles && std::ranges::none_of(cast, has_profile))
    return usage_error("--save writes profiles, and no actor has a demeanour");
  std::set<Id<Actor>> deciders;
  for (const Character& each : cast) deciders.insert(each.actor);
  for (const auto& gathering : program.direction->gatherings) {
    for (const CastMember& part : gathering->cast) deciders.insert(part.actor);
  }
  const auto ids = map_to_vector(deciders, [&](Id<Actor> each) { return program.actors[each.index].id; });
  if (request.actor && std::ranges::count(ids, *request.actor) == 0)
    return usage_error(fmt::format("--actor takes one who decides for itself: {}", list_words(ids)));
  return {};
}

}  // namespace

Result<Verdict> trace_command(const CommandLine& line) {
  const TraceRequest& request = line.trace;
  if (request.profiles && extension_of(*request.profiles) != ".demeanour")
    return usage_error("--save writes a .demeanour file");
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  const Compilation compilation = (*workspace)->compile(line.inputs.front());
  if (Result<Verdict> verdict = (*workspace)->judge(compilation); !has_passed(verdict)) return verdict;
  Result<> ready = check_one_scene(*compilation.program, "a trace is of");
  if (ready) ready = check_traceable(*compilation.program, request);
  if (ready && request.profiles) ready = check_writable({*request.profiles}, compilation.inputs);
  if (!ready) return ready.error();

  Story story = play_out(*compilation.program, (*workspace)->voices(),
                         {.keeps_trace = true, .saves_into = request.into});
  std::erase_if(story.trace, [&](const roles::TraceEntry& entry) {
    return entry.actor != request.actor.value_or(entry.actor);
  });
  Result<Verdict> printed = print_result(
      line.format == ReportFormat::json ? trace_json(story.trace) : trace_text(story.trace, line.quiet));
  if (story.fault) return story.fault->error;
  if (!printed || !request.profiles) return printed;
  const Result<> saved = write_file(*request.profiles, story.profiles);
  return saved ? printed : saved.error();
}

}  // namespace troupe
