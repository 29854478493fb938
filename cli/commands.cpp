#include "cli/commands.h"

#include <fmt/core.h>
#include <unistd.h>

#include "cli/workspace.h"
#include "runtime/base/interrupt.h"
#include "runtime/formats/asset_loading.h"

namespace troupe {
namespace {

Error become_player(std::span<char* const> arguments) {
  const Path player = program_folder() / "troupe-player";
  execv(player.c_str(), arguments.data());
  return machine_error(
      fmt::format("pictures, video and the window need '{}', which cannot be run; it is built unless "
                  "TROUPE_PLAYER is off",
                  player.string()));
}

/// `--bones` and `--animation` would otherwise be passed over in silence.
Result<> check_rig_flags(const CommandLine& line) {
  const bool has_gltf = std::ranges::any_of(line.inputs, is_gltf_file);
  const bool has_bvh =
      std::ranges::any_of(line.inputs, [](const Path& input) { return extension_of(input) == ".bvh"; });
  if (line.options.animation && !has_gltf)
    return usage_error(
        R"(--animation is for a glTF or FBX file that is played alone; a script has <FileName animation="...">)");
  if (line.options.bones && !line.options.avatar && !has_gltf && !has_bvh)
    return usage_error(
        R"(--bones is for --avatar, or for a BVH, glTF or FBX file that is played alone; a script has bones="...")");
  return {};
}

Result<Verdict> dispatch(std::span<char* const> arguments, PictureWriter write_pictures,
                         PieceJoiner join_video, WindowOpener open_window) {
  const Result<CommandLine> line = parse_command_line(arguments);
  if (!line) return line.error();
  if (const Result<> flags = check_rig_flags(*line); !flags) return flags.error();
  switch (line->command) {
    case Command::check: return check_command(*line);
    case Command::compile: return compile_command(*line);
    case Command::convert: return convert_command(*line);
    case Command::simulate: return simulate_command(*line);
    case Command::trace: return trace_command(*line);
    case Command::list: return list_command(*line);
    case Command::voices: return voices_command(*line);
    case Command::start: return new_command(*line);
    case Command::doctor: return doctor_command(*line);
    case Command::explain: return explain_command(*line);
    case Command::lsp: return lsp_command(*line);
    case Command::serve: return serve_command(*line);
    case Command::mcp:
      // Without the player, all tools but the one that draws are still of use.
      if (write_pictures == nullptr) become_player(arguments);
      return mcp_command(*line, write_pictures);
    case Command::play:
      return open_window != nullptr ? play_command(*line, open_window) : become_player(arguments);
    case Command::join:
      if (join_video == nullptr && joins_video(*line)) return become_player(arguments);
      return join_command(*line, join_video);
    case Command::help: return print_result(line->help);
    case Command::render: break;
  }
  if (const Result<> request = check_request(line->render); !request) return request.error();
  if (write_pictures == nullptr && needs_pictures(line->render)) return become_player(arguments);
  if (line->watch) return watch_command(*line, write_pictures);
  return line->table ? render_each_command(*line, write_pictures) : render_command(*line, write_pictures);
}

}  // namespace

int run(std::span<char* const> arguments, PictureWriter write_pictures, PieceJoiner join_video,
        WindowOpener open_window) {
  handle_interrupts();
  Error error;
  try {
    const Result<Verdict> verdict = dispatch(arguments, write_pictures, join_video, open_window);
    if (verdict) return *verdict == Verdict::passed ? 0 : static_cast<int>(Fault::input);
    error = verdict.error();
  } catch (const std::bad_alloc&) {
    error = machine_error("out of memory");
  }
  print_error(error);
  return static_cast<int>(error.fault);
}

}  // namespace troupe
