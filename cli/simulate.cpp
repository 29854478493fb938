#include <unistd.h>

#include "cli/workspace.h"
#include "player/simulation/simulation.h"

namespace troupe {

Result<Verdict> simulate_command(const CommandLine& line) {
  SimulationRequest request = line.simulation;
  if (const Result<> checked = check_request(request); !checked) return checked.error();
  const auto is_compiled = [](const Path& input) { return extension_of(input) == ".json"; };
  if (line.inputs.size() > 1 && std::ranges::any_of(line.inputs, is_compiled))
    return usage_error("a compiled program cannot be merged with other files; merge its sources");
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  std::vector<Path> inputs = line.inputs;
  std::ranges::replace(inputs, Path("-"), (*workspace)->standard_input_name());
  const Compiler& compiler = (*workspace)->compiler();
  const Compilation compilation = compiler.compile_society(inputs);
  if (Result<Verdict> verdict = (*workspace)->judge(compilation); !has_passed(verdict)) return verdict;
  request.jobs = line.options.jobs;
  request.show_progress = !line.quiet && isatty(STDERR_FILENO) != 0;
  if (request.piece) {
    const Result<> made =
        simulate_piece(*compilation.program, request, compilation.inputs, compiler.schemas());
    return made ? Result<Verdict>(Verdict::passed) : made.error();
  }
  const Result<SimulationSummary> summary =
      simulate(*compilation.program, request, compilation.inputs, compiler.schemas());
  return summary ? print_summary(line, *summary) : summary.error();
}

Result<Verdict> print_summary(const CommandLine& line, const SimulationSummary& summary) {
  if (line.format == ReportFormat::json) return print_result(summary_json(summary));
  return print_result(line.quiet ? "" : summary_text(summary));
}

}  // namespace troupe
