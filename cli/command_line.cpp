#include "cli/command_line.h"

#include <fmt/core.h>

#include "cli/flags.h"
#include "compiler/driver/script_search.h"
#include "compiler/driver/vocabulary.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

CLI::App& add_command(CLI::App& app, CommandLine& line, Command command, Text name, Text help) {
  CLI::App& added = *app.add_subcommand(name, help)->callback([&line, command] { line.command = command; });
  if (command == Command::list || command == Command::explain || command == Command::lsp ||
      command == Command::mcp || command == Command::join || command == Command::voices ||
      command == Command::start || command == Command::doctor)
    return added;
  const auto take_input = [&line](Text text) { line.inputs.emplace_back(text); };
  if (command == Command::convert) {
    add_value(added, "IN", "", "A .fap, .bap, .fba, .bvh, .glb or .fbx clip, or a face and a body to join",
              take_input)
        ->allow_extra_args()
        ->required();
    add_reading_flags(added, line);
    return added;
  }
  if (command == Command::serve) {
    added.add_option_function<std::string>("FILE", take_input,
                                           "The scene to begin with; by default, one actor");
  } else if (command == Command::play) {
    added
        .add_option_function<std::string>("FILE", take_input,
                                          "A script, scene, group, clip or compiled .json")
        ->type_name("");
  } else if (command == Command::simulate) {
    add_value(added, "FILE", "", "SIML files, which are merged; or a compiled .json, or -", take_input)
        ->allow_extra_args()
        ->required();
  } else if (command == Command::check) {
    add_value(added, "PATH", "", "Files, folders, or - for standard input", take_input)
        ->allow_extra_args()
        ->required();
  } else {
    added
        .add_option_function<std::string>(
            "FILE", take_input,
            "A script, scene, film or screenplay, a compiled .json, a lone clip or gesture, or -")
        ->type_name("")
        ->required();
  }
  add_compiling_flags(added, line);
  return added;
}

void add_commands(CLI::App& app, CommandLine& line) {
  add_check_flags(add_command(app, line, Command::check, "check", "Report every error and warning"), line);

  CLI::App& compile =
      add_command(app, line, Command::compile, "compile", "Print a table of cues, or write the program");
  add_value(compile, "-o,--output", "OUT", "The program as .json, or a drawing of it as .svg",
            [&](Text text) { line.program_output = text; });
  compile.add_flag("--bake", line.bake, "Run the directors, and keep the cues that they add");
  add_value(compile, "--depfile", "F", "Also write a Make rule that names every file read",
            [&](Text text) { line.depfile = text; });

  CLI::App& render = add_command(app, line, Command::render, "render",
                                 "Perform a script as video, pictures, sound or motion");
  add_render_flags(render, line.render);
  add_value(render, "--each", "TABLE.csv",
            "Render once for each row; its columns are -D values, and {column} in OUT",
            [&](Text text) { line.table = text; });
  render.add_flag("--watch", line.watch, "Render again each time a file that was read is saved")
      ->excludes("--shard");

  add_join_flags(add_command(app, line, Command::join, "join", "Assemble the pieces that --shard made"),
                 line);

  add_play_flags(
      add_command(app, line, Command::play, "play", "Show a script, a group or a server in a window"), line);

  add_writing_flags(add_command(app, line, Command::convert, "convert",
                                "Write a clip in another format, or a screenplay as a film"),
                    ".fap, .bap, .fba, .bvh, .glb, .arkit.csv or .film", line.render);

  add_simulate_flags(
      add_command(app, line, Command::simulate, "simulate", "Run a group with no bodies, and report on it"),
      line.simulation);

  add_trace_flags(
      add_command(app, line, Command::trace, "trace", "Tell what actors with roles or attitudes do, and why"),
      line.trace);

  CLI::App& list = add_command(app, line, Command::list, "list",
                               "Name the gestures, expressions, visemes, voices, masks and sets");
  add_value(list, "KIND", "", "Only this kind", [&](Text text) {
    line.list_kind = vocabulary_kinds[checked(choice_flag("list", text, vocabulary_kinds))];
  });
  add_format_flag(list, line);

  CLI::App& voices = add_command(app, line, Command::voices, "voices", "Install the natural voices");
  add_value(voices, "ACTION", "", "install",
            [&](Text text) {
              constexpr std::array<std::string_view, 1> actions = {"install"};
              checked(choice_flag("voices", text, actions));
            })
      ->expected(1)
      ->required();
  add_value(voices, "NAME", "", "A voice, a language or a Piper .onnx file; by default, Kokoro's voices",
            [&](Text text) { line.voices_to_install.push_back(text); })
      ->allow_extra_args();

  CLI::App& start = add_command(app, line, Command::start, "new", "Start a screenplay, a lesson or a group");
  add_value(start, "KIND", "", "screenplay, lesson or group",
            [&](Text text) { line.starter = chosen("new", text, starter_names); })
      ->expected(1)
      ->required();
  add_value(start, "NAME", "", "Of its file; by default, the kind", [&](Text text) {
    line.inputs.emplace_back(text);
  })->expected(1);

  add_command(app, line, Command::doctor, "doctor",
              "Tell what is installed, what is missing and how to get it");

  CLI::App& explain =
      add_command(app, line, Command::explain, "explain", "Tell what a diagnostic means, with an example");
  add_value(explain, "CODE", "", "Such as unknown-gesture; with none, every code is listed",
            [&](Text text) { line.explained = checked(code_flag("explain", text)); });
  add_format_flag(explain, line);

  CLI::App& lsp =
      add_command(app, line, Command::lsp, "lsp", "Serve an editor, on standard input and output");
  add_compiling_flags(lsp, line);
  // Client libraries add these by themselves.
  lsp.add_flag("--stdio")->group("");
  lsp.add_option("--clientProcessId")->group("");

  add_serve_flags(
      add_command(app, line, Command::serve, "serve", "Let programs drive actors live, in JSON Lines"), line);
  add_compiling_flags(add_command(app, line, Command::mcp, "mcp",
                                  "Offer tools to an assistant, by the Model Context Protocol"),
                      line);
}

/// In the reverse order, as CLI11 takes them. A wildcard or a hook may pass a stranger's file that is named
/// like a flag, such as `--depfile=a.aml`, and it must stay a file.
std::vector<std::string> reversed_words(std::span<char* const> arguments) {
  std::vector<std::string> words(arguments.rbegin(), arguments.rend() - (arguments.empty() ? 0 : 1));
  for (std::string& word : words) {
    std::error_code absent;
    if (word.starts_with('-') && has_script_extension(word) &&
        std::filesystem::exists(std::filesystem::symlink_status(word, absent)))
      word.insert(0, "./");
  }
  return words;
}

}  // namespace

std::string_view program_version() { return TROUPE_VERSION; }

Result<CommandLine> parse_command_line(std::span<char* const> arguments) {
  CommandLine line;
  CLI::App app("Troupe compiles and performs scripts for virtual actors.", "troupe");
  app.set_version_flag("--version", "troupe " TROUPE_VERSION);
  app.require_subcommand(1);
  add_commands(app, line);
  const std::vector<std::string> commands = {"check", "compile", "render", "join",  "play", "convert",
                                             "list",  "explain", "lsp",    "serve", "mcp",  "simulate",
                                             "trace", "voices",  "new",    "doctor"};
  const std::string first = arguments.size() > 1 ? arguments[1] : "";
  const bool known = std::ranges::find(commands, first) != commands.end();
  try {
    app.parse(reversed_words(arguments));
  } catch (const CLI::CallForHelp&) {
    return CommandLine{.help = app.help()};
  } catch (const CLI::CallForVersion& version) {
    return CommandLine{.help = fmt::format("{}\n", version.what())};
  } catch (const CLI::ParseError& error) {
    if (known) return usage_error(fmt::format("{}; see 'troupe {} --help'", error.what(), first));
    const std::optional<std::string> nearest = nearest_name(first, commands);
    return usage_error(
        nearest ? fmt::format("there is no command '{}'; did you mean '{}'?", first, *nearest)
                : fmt::format("begin with a command: {}; see 'troupe --help'", list_words(commands)));
  }
  line.options.reports_unused = line.command == Command::check || line.command == Command::lsp;
  Result<VoiceSettings> voices = voice_settings_of_user(line.voices);
  if (!voices) return voices.error();
  line.options.voices = std::move(*voices);
  // Scripts that come from a client are always confined.
  if (!line.options.root && (line.command == Command::serve || line.command == Command::mcp)) {
    const Path folder = line.inputs.empty() ? Path() : line.inputs.front().parent_path();
    line.options.root = folder.empty() ? "." : folder;
  }
  return line;
}

}  // namespace troupe
