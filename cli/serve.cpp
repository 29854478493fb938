#include "cli/workspace.h"
#include "player/export/outputs.h"
#include "player/serve/server.h"

namespace troupe {

Result<Verdict> serve_command(const CommandLine& line) {
  live::Settings settings = line.serving;
  settings.root = line.options.root.value_or(".");
  if (settings.output && extension_of(*settings.output) != ".json")
    return usage_error("a run is saved as a .json file, which 'troupe render' then performs");
  const bool listens = settings.port || settings.web_port;
  for (std::string& origin : settings.origins) {
    origin = lower_case(origin.ends_with('/') ? origin.substr(0, origin.size() - 1) : origin);
    const std::size_t scheme = origin.find("://");
    if (origin != "null" &&
        (scheme == std::string::npos || origin.find('/', scheme + 3) != std::string::npos))
      return usage_error(
          "--origin takes a site with no path, such as http://localhost:3000, or null for a page in a file");
  }
  if (!listens && !line.inputs.empty() && line.inputs.front() == "-")
    return usage_error("standard input is the client's; name a file, or give --port");
  settings.runs_group = !line.inputs.empty() && extension_of(line.inputs.front()) == ".siml";
  if (!settings.runs_group && (settings.group || settings.mode != live::Settings().mode))
    return usage_error("--group and --mode are for a .siml file; a scene gives them on <Simulate>");
  std::map<std::string, std::string> values;
  // It is that group's members who stand on the stage.
  if (settings.group) values["group"] = *settings.group;
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  Compilation opening = line.inputs.empty() ? (*workspace)->compile_text(live::bare_scene)
                                            : (*workspace)->compile(line.inputs.front(), values);
  // A -D may be meant for the scripts that are still to come.
  if (Result<Verdict> verdict = (*workspace)->report(opening.diagnostics, false); !has_passed(verdict))
    return verdict;
  if (settings.output) {
    if (const Result<> writable = check_writable({*settings.output}, opening.inputs); !writable)
      return writable.error();
  }
  Program& program = *opening.program;
  if (const Result<> single = check_one_scene(program, "a live stage is"); !single) return single.error();
  program.rate = line.render.rate.value_or(program.rate);
  const Result<> served = live::serve(std::move(program), (*workspace)->compiler(), settings);
  return served ? Result<Verdict>(Verdict::passed) : served.error();
}

}  // namespace troupe
