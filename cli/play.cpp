#include "cli/workspace.h"
#include "player/preview/file_show.h"
#include "player/preview/server_show.h"

namespace troupe {
namespace {

Result<> check_playable(const CommandLine& line) {
  if (line.inputs.empty() == !line.playing.server)
    return usage_error("name a file to play, or a server with --connect; see 'troupe play --help'");
  if (line.playing.server && (line.render.at || line.playing.joins || line.playing.loops))
    return usage_error("--at, --join and --loop are for a file; a server keeps its own time");
  if (line.inputs.empty() || line.inputs.front() == "-" || Disk().kind(line.inputs.front()) == PathKind::file)
    return {};
  return Disk().read(line.inputs.front(), 0).error();
}

/// A workspace holds a copy of a file that lies outside `--root`, so each version needs a new one.
Compilation compile_anew(const CommandLine& line, const Workspace& first) {
  const Path& input = line.inputs.front();
  const Result<std::unique_ptr<Workspace>> fresh = input != "-" ? Workspace::open(line) : Error();
  Compilation compilation = (fresh ? **fresh : first).compile(input);
  const Result<Verdict> verdict = first.judge(compilation);
  if (!verdict) print_error(verdict.error());
  if (!has_passed(verdict)) compilation.program.reset();
  return compilation;
}

}  // namespace

Result<Verdict> play_command(const CommandLine& line, WindowOpener open_window) {
  if (const Result<> playable = check_playable(line); !playable) return playable.error();
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  const Compiler& compiler = (*workspace)->compiler();
  preview::Options options = line.playing;
  options.picture = line.render;
  options.opens_on_group = options.server || (extension_of(line.inputs.front()) == ".siml" && !options.joins);
  const auto make_show = [&]() -> Result<std::unique_ptr<preview::Show>> {
    if (options.server) return preview::show_server(compiler, options);
    const Path& input = line.inputs.front();
    return preview::show_file(
        input == "-" ? (*workspace)->standard_input_name() : input,
        [&] { return compile_anew(line, **workspace); }, compiler, options);
  };
  const Result<> played = open_window(make_show, compiler, options);
  return played ? Result<Verdict>(Verdict::passed) : played.error();
}

}  // namespace troupe
