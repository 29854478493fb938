#include "cli/command_line.h"

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "cli/flag_values.h"
#include "compiler/driver/vocabulary.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// Stops the parse where a flag's value is wrong.
template <class T>
T checked(Result<T> value) {
  if (!value) throw CLI::ValidationError(value.error().message);
  return std::move(*value);
}

template <class Enum, std::size_t Size>
Enum chosen(std::string_view flag, std::string_view text, const EnumNames<Enum, Size>& names,
            std::size_t offered = Size) {
  return static_cast<Enum>(checked(choice_flag(flag, text, std::span(names).first(offered))));
}

using Text = const std::string&;

CLI::Option* add_value(CLI::App& command, Text flag, Text type, Text help,
                       const std::function<void(Text)>& take) {
  const auto take_each = [take](const std::vector<std::string>& values) {
    std::ranges::for_each(values, take);
  };
  return command.add_option_function<std::vector<std::string>>(flag, take_each, help)
      ->type_name(type)
      ->allow_extra_args(false);
}

void add_format_flag(CLI::App& command, CommandLine& line) {
  const bool checks = command.get_name() == "check";
  const std::size_t offered = checks ? report_format_names.size() : index_of(ReportFormat::sarif);
  add_value(
      command, "--format", checks ? "text|json|sarif|github" : "text|json", "How results are printed",
      [&line, offered](Text text) { line.format = chosen("--format", text, report_format_names, offered); });
}

void add_reading_flags(CLI::App& command, CommandLine& line) {
  CompileOptions& options = line.options;
  add_value(command, "--root", "DIR", "Let scripts read and write only under this folder",
            [&](Text text) { line.root = text; });
  add_value(command, "--from-dialect", "visage|epfl|greta|vreng",
            "How .bap and .fba files are read; detected by default",
            [&](Text text) { options.from_dialect = chosen("--from-dialect", text, dialect_names); });
  add_value(command, "--bones", "FILE", "Names the bones of --avatar, or else of a lone clip or avatar",
            [&](Text text) { options.bones = text; });
  add_value(command, "--animation", "NAME", "Which animation of a lone glTF file is played",
            [&](Text text) { options.animation = text; });
  add_format_flag(command, line);
  command.add_flag("--quiet", line.quiet, "Print errors and results only");
  command.add_flag("--strict", line.strict, "Fail on warnings too");
  add_value(command, "--allow", "CODE[,CODE...]", "Do not report these warnings", [&](Text text) {
    std::ranges::copy(checked(warnings_flag("--allow", text)), std::back_inserter(line.allowed));
  });
}

void add_compiling_flags(CLI::App& command, CommandLine& line) {
  CompileOptions& options = line.options;
  add_value(command, "-I", "DIR", "Also look for files in this folder",
            [&](Text text) { options.include_folders.emplace_back(text); });
  add_value(command, "-D", "NAME=VALUE", "Set ${NAME}", [&](Text text) {
    auto [name, value] = checked(pair_flag("-D", text));
    options.defines[name] = value;
  });
  add_value(command, "--map-path", "OLD=NEW", "Replace the beginning of paths in scripts",
            [&](Text text) { options.path_maps.push_back(checked(pair_flag("--map-path", text))); });
  add_value(command, "--avatar", "FILE", "A .glb, .gltf or .vrm body in place of the built-in figure",
            [&](Text text) { options.avatar = text; });
  add_value(command, "--preset", "NAME", "The group model to start from, in place of a SIML file's",
            [&](Text text) { options.preset = text; });
  add_value(command, "--seed", "N", "Chooses all that is left to chance (default 0)",
            [&](Text text) { options.seed = checked(whole_flag("--seed", text)); });
  add_value(command, "--jobs", "N", "How many files or speeches are worked on at once", [&](Text text) {
    options.jobs = static_cast<unsigned>(checked(number_flag("--jobs", text, 1, 1024)));
  });
  add_reading_flags(command, line);
}

void add_check_flags(CLI::App& command, CommandLine& line) {
  CheckRequest& request = line.check;
  command.add_flag("--quick", line.options.estimated_speech,
                   "Estimate the length of speech instead of synthesising it");
  command.add_flag("--fix", request.fix, "Apply the fixes that are certain");
  command.add_flag("--diff", request.diff, "Print what --fix would change, and change nothing");
  add_value(command, "--exclude", "PATTERN", "Leave out the files and folders that match",
            [&](Text text) { request.excludes.push_back(text); });
  add_value(command, "--baseline", "F", "Report only what this file does not list",
            [&](Text text) { request.baseline = text; });
  add_value(command, "--write-baseline", "F", "List all that is found in this file, for --baseline",
            [&](Text text) { request.new_baseline = text; });
  add_value(command, "--depfile", "F", "Write a Make rule that names every file read",
            [&](Text text) { line.depfile = text; });
}

void add_rate_flag(CLI::App& command, RenderRequest& request) {
  add_value(command, "--fps", "N", "Frames per second (default: the input's, or 25)", [&](Text text) {
    request.rate =
        FrameRate(checked(number_flag("--fps", text, limits::lowest_frame_rate, limits::highest_frame_rate)));
  });
}

void add_writing_flags(CLI::App& command, Text extensions, RenderRequest& request) {
  add_value(command, "-o,--output", "OUT", "A " + extensions + " file; may be repeated", [&](Text text) {
    request.outputs.emplace_back(text);
  })->required();
  add_rate_flag(command, request);
  add_value(command, "--dialect", "visage|epfl|greta",
            "Of the .bap, .fap and .fba files written (default visage)", [&](Text text) {
              request.dialect = chosen("--dialect", text, dialect_names, index_of(Dialect::vreng));
            });
  command.add_flag("--in-place", request.performance.in_place, "Leave position and heading out");
  add_value(command, "--parts", "face|body|both", "What an .fba holds (default: all there is)",
            [&](Text text) { request.fba.parts = chosen("--parts", text, fba::parts_names); });
  add_value(command, "--quantiser,--quantizer", "N|FACE,BODY",
            "How coarse an .fba is, up to 31 (default 4,1)",
            [&](Text text) { request.fba.quantisers = checked(quantiser_flag("--quantiser", text)); });
  add_value(command, "--intra-interval", "T", "The time between an .fba's I planes (default 5s)",
            [&](Text text) { request.fba.intra_interval = checked(time_flag("--intra-interval", text)); });
}

void add_staging_flags(CLI::App& command, RenderRequest& request) {
  add_value(
      command, "--camera", "wide|medium|close", "One shot, in place of a scene's own (default wide)",
      [&](Text text) { request.shot = chosen("--camera", text, shot_names, index_of(ShotKind::two_shot)); });
  add_value(command, "--orbit", "DEGREES", "Move the camera round from the front; 90 looks from +X",
            [&](Text text) {
              request.orbit = radians(static_cast<float>(checked(number_flag("--orbit", text, -360, 360))));
            });
  command.add_flag("--overlay", request.overlay, "Name each act in the pictures, and show a sociogram");
  add_value(command, "--actor", "ID", "The actor to write or to follow",
            [&](Text text) { request.actor = text; });
  add_value(command, "--liveliness", "0..1", "Idle life, from still to lively (default 0.5)", [&](Text text) {
    request.liveliness = static_cast<float>(checked(number_flag("--liveliness", text, 0, 1)));
  });
  command.add_flag_callback(
      "--no-idle", [&] { request.performance.idle = false; }, "Leave what no cue drives in the neutral pose");
}

void add_shard_flag(CLI::App& command, Text help, std::optional<PieceOrder>& piece) {
  add_value(command, "--shard", "I/N", help, [&](Text text) {
    piece = PieceOrder{checked(shard_flag("--shard", text)), program_version()};
  });
}

void add_join_flags(CLI::App& command, CommandLine& line) {
  add_value(command, "PIECE", "", "All that --shard made of one video or study, in any order",
            [&](Text text) { line.inputs.emplace_back(text); })
      ->allow_extra_args()
      ->required();
  add_value(command, "-o,--output", "OUT", "The .mp4 or .webm, or the folder for a simulation's files",
            [&](Text text) { line.joined = text; })
      ->required();
  add_format_flag(command, line);
  command.add_flag("--quiet", line.quiet, "Print errors only");
}

void add_render_flags(CLI::App& command, RenderRequest& request) {
  add_writing_flags(
      command, ".mp4, .webm, .gif, .png, .wav, .vtt, .srt, .csv, .glb, .fba, .bap, .fap or .bvh", request);
  add_value(command, "--size", "WxH", "In pixels (default 1280x720)",
            [&](Text text) { request.size = checked(size_flag("--size", text, limits::picture_side)); });
  add_value(command, "--from", "T", "Start at this time",
            [&](Text text) { request.from = checked(time_flag("--from", text)); });
  add_value(command, "--to", "T", "Stop before this time",
            [&](Text text) { request.to = checked(time_flag("--to", text)); });
  add_value(command, "--at", "T", "Make a .png of this moment, not a contact sheet",
            [&](Text text) { request.at = checked(time_flag("--at", text)); });
  add_value(command, "--tiles", "CxR", "Columns and rows of a contact sheet (default 6x2)", [&](Text text) {
    const ImageSize grid = checked(size_flag("--tiles", text, 32));
    request.sheet_columns = grid.width;
    request.sheet_rows = grid.height;
  });
  add_value(command, "--subtitles", "burn|track|none", "How a video carries what is said (default none)",
            [&](Text text) { request.subtitles = chosen("--subtitles", text, subtitle_mode_names); });
  add_shard_flag(command, "Make only piece I of N of a video, for 'troupe join'", request.piece);
  command.add_flag("--verbose", request.names_device, "Name the device that draws");
  add_staging_flags(command, request);
}

void add_mode_flag(CLI::App& command, social::Mode& mode) {
  add_value(command, "--mode", "control|simulation|evolution",
            "Rates alone, with reactions, or with relationships that grow (the default)",
            [&](Text text) { mode = chosen("--mode", text, social::mode_names); });
}

void add_group_flag(CLI::App& command, std::optional<std::string>& group) {
  add_value(command, "--group", "ID", "The number or name of the group, where there are several",
            [&](Text text) { group = text; });
}

void add_play_flags(CLI::App& command, CommandLine& line) {
  preview::Options& options = line.playing;
  RenderRequest& request = line.render;
  command.preparse_callback([&](std::size_t) { request.size = {1280, 800}; });
  add_value(command, "--connect", "[HOST:]PORT", "Show a running 'troupe serve --port', in place of a file",
            [&](Text text) { options.server = text; });
  add_value(command, "--size", "WxH", "Of the window, in pixels (default 1280x800)",
            [&](Text text) { request.size = checked(size_flag("--size", text, limits::picture_side)); });
  add_value(command, "--at", "T", "Open paused at this time",
            [&](Text text) { request.at = checked(time_flag("--at", text)); });
  command.add_flag("--loop", options.loops, "Start again at the end");
  command.add_flag("--mute", options.is_mute, "Play with no sound");
  command.add_flag("--join", options.joins, "Take part in the scene's gathering, as one more member");
  command.add_flag("--verbose", options.is_verbose, "Print each notice, and at the end the frames dropped");
  add_rate_flag(command, request);
  add_staging_flags(command, request);
  add_mode_flag(command, options.mode);
  add_group_flag(command, options.group);
}

void add_serve_flags(CLI::App& command, CommandLine& line) {
  live::Settings& settings = line.serving;
  CLI::Option* port =
      add_value(command, "--port", "N", "Listen on this TCP port; 0 is any that is free", [&](Text text) {
        settings.port = static_cast<std::uint16_t>(checked(number_flag("--port", text, 0, 65535)));
      });
  add_value(command, "--host", "ADDRESS", "Listen here (default 127.0.0.1)", [&](Text text) {
    settings.host = text;
  })->needs(port);
  add_value(command, "--clock", "real|manual", "A manual clock moves only when a client asks",
            [&](Text text) { settings.clock = chosen("--clock", text, live::clock_names); });
  add_rate_flag(command, line.render);
  add_mode_flag(command, settings.mode);
  add_group_flag(command, settings.group);
  add_value(command, "-o,--output", "OUT", "Save the run to this .json file at the end",
            [&](Text text) { settings.output = text; });
}

void add_simulate_flags(CLI::App& command, SimulationRequest& request) {
  add_value(command, "-o,--output", "DIR", "The folder for the tables, final.siml and report.html",
            [&](Text text) { request.output = text; })
      ->required();
  add_value(command, "--duration", "T", "How long the group runs, such as 90min or 12h", [&](Text text) {
    request.duration = checked(time_flag("--duration", text, limits::simulation));
  })->required();
  add_mode_flag(command, request.mode);
  add_value(command, "--runs", "N", "Run with this many seeds, and report means with intervals",
            [&](Text text) {
              checked(number_flag("--runs", text, 1, most_simulation_runs));
              request.runs = checked(whole_flag("--runs", text));
            });
  add_shard_flag(command, "Do only part I of N of the runs, into the file that -o names, for 'troupe join'",
                 request.piece);
  add_group_flag(command, request.group);
  add_value(command, "--theory", "NAME", "Switch on one of 'troupe list theories'; may be repeated",
            [&](Text text) { request.theories.push_back(chosen("--theory", text, social::theory_names)); });
  add_value(
      command, "--interval", "T", "Between the rows of relationships.csv and indicators.csv (default 1min)",
      [&](Text text) { request.interval = checked(time_flag("--interval", text, limits::simulation)); });
}

void add_trace_flags(CLI::App& command, TraceRequest& request) {
  add_value(command, "--actor", "ID", "Only this actor's entries", [&](Text text) { request.actor = text; });
  CLI::Option* save =
      add_value(command, "--save", "F.demeanour", "Write everyone's profile as commands have left it",
                [&](Text text) { request.profiles = text; });
  add_value(command, "--into", "main|situation|role|person",
            "The part of a profile that keeps the changes (default main)",
            [&](Text text) { request.into = chosen("--into", text, demeanour::layer_names); })
      ->needs(save);
}

CLI::App& add_command(CLI::App& app, CommandLine& line, Command command, Text name, Text help) {
  CLI::App& added = *app.add_subcommand(name, help)->callback([&line, command] { line.command = command; });
  if (command == Command::list || command == Command::explain || command == Command::lsp ||
      command == Command::mcp || command == Command::join)
    return added;
  const auto take_input = [&line](Text text) { line.inputs.emplace_back(text); };
  if (command == Command::convert) {
    add_value(added, "IN", "", "A .fap, .bap, .fba, .bvh or .glb clip, or a face and a body to join",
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
        .add_option_function<std::string>("FILE", take_input,
                                          "A script or scene, a compiled .json, a lone clip or gesture, or -")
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

  add_writing_flags(
      add_command(app, line, Command::convert, "convert", "Write a clip in another format, with no mixing"),
      ".fap, .bap, .fba, .bvh or .glb", line.render);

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

}  // namespace

std::string_view program_version() { return TROUPE_VERSION; }

Result<CommandLine> parse_command_line(std::span<char* const> arguments) {
  CommandLine line;
  CLI::App app("Troupe compiles and performs scripts for virtual actors.", "troupe");
  app.set_version_flag("--version", "troupe " TROUPE_VERSION);
  app.require_subcommand(1);
  add_commands(app, line);
  const std::vector<std::string> commands = {"check",   "compile",  "render",  "join", "play",
                                             "convert", "list",     "explain", "lsp",  "serve",
                                             "mcp",     "simulate", "trace"};
  const std::string first = arguments.size() > 1 ? arguments[1] : "";
  const bool known = std::ranges::find(commands, first) != commands.end();
  try {
    app.parse(static_cast<int>(arguments.size()), arguments.data());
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
  // Scripts that come from a client are always confined.
  if (!line.root && (line.command == Command::serve || line.command == Command::mcp)) {
    const Path folder = line.inputs.empty() ? Path() : line.inputs.front().parent_path();
    line.root = folder.empty() ? "." : folder;
  }
  return line;
}

}  // namespace troupe
