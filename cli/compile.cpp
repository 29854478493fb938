#include <fmt/core.h>

#include "cli/workspace.h"
#include "player/export/outputs.h"
#include "player/export/schedule_notes.h"
#include "runtime/base/output_file.h"
#include "runtime/formats/cue_table.h"
#include "runtime/formats/depfile.h"
#include "runtime/formats/program_file.h"
#include "runtime/program/film.h"
#include "runtime/stage/directors.h"

namespace troupe {

Result<Verdict> compile_command(const CommandLine& line) {
  const std::optional<Path>& output = line.program_output;
  const bool draws = output && extension_of(*output) == ".svg";
  if (output && !draws && extension_of(*output) != ".json") {
    return usage_error(
        fmt::format("compile writes a .json program or an .svg of its schedule, not '{}'; for other formats "
                    "use 'troupe render'",
                    output->string()));
  }
  if (line.depfile && !output) return usage_error("--depfile needs -o, for the rule's target");
  if (const Result<> free =
          line.depfile ? check_replaceable(*line.depfile, "depfile", is_depfile) : Result<>();
      !free)
    return free.error();
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  Compilation compilation = (*workspace)->compile(line.inputs.front());
  if (Result<Verdict> verdict = (*workspace)->judge(compilation); !has_passed(verdict)) return verdict;
  Program& program = *compilation.program;
  if (const Result<> single = draws ? check_one_scene(program, "a schedule is drawn of") : Result<>();
      !single)
    return single.error();
  Result<> baked;
  for_each_scene(program, [&](Program& scene) {
    if (line.bake && baked) baked = direct(scene, (*workspace)->voices());
  });
  if (!baked) return baked.error();
  if (!output)
    return print_result(line.format == ReportFormat::json ? write_program(program, ".") : cue_table(program));

  Result<> written = check_writable(line.depfile ? std::vector{*output, *line.depfile} : std::vector{*output},
                                    compilation.inputs);
  if (written && line.depfile) written = write_file(*line.depfile, depfile_text(*output, compilation.inputs));
  if (written) {
    written = write_file(*output, draws ? schedule_drawing(program, schedule_notes(program))
                                        : write_program(program, output->parent_path()));
  }
  return written ? Result<Verdict>(Verdict::passed) : written.error();
}

}  // namespace troupe
