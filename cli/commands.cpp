#include "cli/commands.h"

#include <fmt/core.h>
#include <unistd.h>

#include "cli/workspace.h"
#include "runtime/base/interrupt.h"

namespace troupe {
namespace {

Error become_player(std::span<char* const> arguments) {
  const Path player = program_folder() / "troupe-player";
  execv(player.c_str(), arguments.data());
  return machine_error(fmt::format(
      "pictures and video need '{}', which cannot be run; it is built unless TROUPE_PLAYER is off",
      player.string()));
}

Result<Verdict> dispatch(std::span<char* const> arguments, PictureWriter write_pictures) {
  const Result<CommandLine> line = parse_command_line(arguments);
  if (!line) return line.error();
  switch (line->command) {
    case Command::check: return check_command(*line);
    case Command::compile: return compile_command(*line);
    case Command::convert: return convert_command(*line);
    case Command::list: return list_command(*line);
    case Command::help: return print_result(line->help);
    case Command::render: break;
  }
  if (const Result<> request = check_request(line->render); !request) return request.error();
  if (write_pictures == nullptr && needs_pictures(line->render)) return become_player(arguments);
  return render_command(*line, write_pictures);
}

}  // namespace

int run(std::span<char* const> arguments, PictureWriter write_pictures) {
  handle_interrupts();
  Error error;
  try {
    const Result<Verdict> verdict = dispatch(arguments, write_pictures);
    if (verdict) return *verdict == Verdict::passed ? 0 : static_cast<int>(Fault::input);
    error = verdict.error();
  } catch (const std::bad_alloc&) {
    error = machine_error("out of memory");
  }
  print_message(fmt::format("troupe: error: {}\n", error.message));
  return static_cast<int>(error.fault);
}

}  // namespace troupe
