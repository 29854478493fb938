#include "cli/flags.h"

#include "runtime/base/limits.h"

namespace troupe {

CLI::Option* add_value(CLI::App& command, Text flag, Text type, Text help,
                       const std::function<void(Text)>& take) {
  const auto take_each = [take](const std::vector<std::string>& values) {
    std::ranges::for_each(values, take);
  };
  return command.add_option_function<std::vector<std::string>>(flag, take_each, help)
      ->type_name(type)
      ->allow_extra_args(false);
}

namespace {

void add_rate_flag(CLI::App& command, RenderRequest& request) {
  add_value(command, "--fps", "N", "Frames per second (default: the input's, or 25)", [&](Text text) {
    request.rate =
        FrameRate(checked(number_flag("--fps", text, limits::lowest_frame_rate, limits::highest_frame_rate)));
  });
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

void add_mode_flag(CLI::App& command, social::Mode& mode) {
  add_value(command, "--mode", "control|simulation|evolution",
            "Rates alone, with reactions, or with relationships that grow (the default)",
            [&](Text text) { mode = chosen("--mode", text, social::mode_names); });
}

void add_group_flag(CLI::App& command, std::optional<std::string>& group) {
  add_value(command, "--group", "ID", "The number or name of the group, where there are several",
            [&](Text text) { group = text; });
}

}  // namespace

void add_format_flag(CLI::App& command, CommandLine& line) {
  const bool checks = command.get_name() == "check";
  const std::size_t offered = checks ? report_format_names.size() : index_of(ReportFormat::sarif);
  add_value(
      command, "--format", checks ? "text|json|sarif|github" : "text|json", "How results are printed",
      [&line, offered](Text text) { line.format = chosen("--format", text, report_format_names, offered); });
}

void add_reading_flags(CLI::App& command, CommandLine& line) {
  CompileOptions& options = line.options;
  add_value(command, "--root", "DIR", "Let scripts read and write under this folder, and nowhere else",
            [&](Text text) { line.options.root = text; });
  add_value(command, "--from-dialect", "visage|epfl|greta|vreng",
            "How .bap and .fba files are read; detected by default",
            [&](Text text) { options.from_dialect = chosen("--from-dialect", text, dialect_names); });
  add_value(command, "--bones", "FILE", "Names the bones of --avatar, or else of a lone clip or avatar",
            [&](Text text) { options.bones = text; });
  add_value(command, "--animation", "NAME", "Which animation of a lone glTF or FBX file is played",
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
  add_value(command, "--avatar", "FILE", "A .glb, .gltf, .vrm or .fbx body in place of the built-in figure",
            [&](Text text) { options.avatar = text; });
  add_value(command, "--preset", "NAME", "The group model to start from, in place of a SIML file's",
            [&](Text text) { options.preset = text; });
  add_value(command, "--voices", "natural|basic", "The voices of actors who name none (default natural)",
            [&](Text text) { line.voices = chosen("--voices", text, default_voices_names); });
  if (command.get_name() != "check" && command.get_name() != "mcp" && command.get_name() != "lsp")
    add_value(command, "--scene", "NAME", "Take only this scene of a film, by its name or its number",
              [&](Text text) { options.scene = text; });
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
  add_value(command, "--shapes", "mpeg4|arkit", "The figure's face shapes in a .glb (default mpeg4)",
            [&](Text text) { request.shapes = chosen("--shapes", text, shape_set_names); });
  add_value(command, "--parts", "face|body|both", "What an .fba holds (default: all there is)",
            [&](Text text) { request.fba.parts = chosen("--parts", text, fba::parts_names); });
  add_value(command, "--quantiser,--quantizer", "N|FACE,BODY",
            "How coarse an .fba is, up to 31 (default 4,1)",
            [&](Text text) { request.fba.quantisers = checked(quantiser_flag("--quantiser", text)); });
  add_value(command, "--intra-interval", "T", "The time between an .fba's I planes (default 5s)",
            [&](Text text) { request.fba.intra_interval = checked(time_flag("--intra-interval", text)); });
}

void add_join_flags(CLI::App& command, CommandLine& line) {
  add_value(command, "PIECE", "", "All that --shard made of one video or study, in any order",
            [&](Text text) { line.inputs.emplace_back(text); })
      ->allow_extra_args()
      ->required();
  add_value(command, "-o,--output", "OUT", "The .mp4 or .webm, or the folder for a simulation's files",
            [&](Text text) {
              if (!std::exchange(line.joined, text).empty())
                throw CLI::ValidationError("join writes one output, so give -o once");
            })
      ->required();
  add_format_flag(command, line);
  command.add_flag("--quiet", line.quiet, "Print errors only");
}

void add_render_flags(CLI::App& command, RenderRequest& request) {
  add_writing_flags(command,
                    ".mp4, .webm, .mov, .gif, .png, .wav, .vtt, .srt, .csv, .siml, .glb, .fba, .bap, .fap, "
                    ".arkit.csv or .bvh",
                    request);
  add_value(command, "--size", "WxH", "In pixels (default 1280x720)",
            [&](Text text) { request.size = checked(size_flag("--size", text, limits::picture_side)); });
  const auto add_moment = [&](const std::string& flag, const char* help, std::optional<Time>& time) {
    add_value(command, flag, "T", help, [&time, &request, flag](Text text) {
      // A name's time is known only once the script is compiled.
      const bool is_named = text.find('.') != std::string::npos && text.find_first_of("0123456789.+- ") != 0;
      is_named ? void(request.named_times[flag] = text) : void(request.named_times.erase(flag));
      time = is_named ? Time() : checked(time_flag(flag, text));
    });
  };
  add_moment("--from", "Start at this time, such as 2.5s or hello.start", request.from);
  add_moment("--to", "Stop before this time", request.to);
  add_moment("--at", "Make a .png of this moment, not a contact sheet", request.at);
  command.add_flag("--storyboard", request.is_storyboard,
                   "Make a .png with a picture of each shot and each action");
  add_value(command, "--tiles", "CxR", "Columns and rows of a contact sheet (default 4x3)", [&](Text text) {
    const ImageSize grid = checked(size_flag("--tiles", text, 32));
    request.sheet_columns = grid.width;
    request.sheet_rows = grid.height;
  });
  add_value(command, "--subtitles", "burn|track|none", "How a video carries what is said (default none)",
            [&](Text text) { request.subtitles = chosen("--subtitles", text, subtitle_mode_names); });
  add_shard_flag(command, "Make only piece I of N of a video, for 'troupe join'", request.piece);
  command.add_flag("--verbose", request.names_device,
                   "Name the device that draws, and say how much of a film was drawn anew");
  add_staging_flags(command, request);
}

void add_play_flags(CLI::App& command, CommandLine& line) {
  preview::Options& options = line.playing;
  RenderRequest& request = line.render;
  command.preparse_callback([&](std::size_t) { request.size = {1280, 800}; });
  CLI::Option* connect = add_value(command, "--connect", "[HOST:]PORT",
                                   "Show a running 'troupe serve --port', in place of a file",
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
  // The server has settled these, and its stage has no shots.
  for (const char* flag : {"--camera", "--orbit", "--actor", "--liveliness", "--fps", "--mode", "--group",
                           "-D", "-I", "--map-path", "--avatar", "--preset", "--seed", "--scene",
                           "--from-dialect", "--bones", "--animation"})
    connect->excludes(flag);
}

void add_serve_flags(CLI::App& command, CommandLine& line) {
  live::Settings& settings = line.serving;
  add_value(command, "--port", "N", "Listen on this TCP port; 0 is any that is free", [&](Text text) {
    settings.port = static_cast<std::uint16_t>(checked(number_flag("--port", text, 0, 65535)));
  });
  add_value(command, "--host", "ADDRESS", "Listen here (default 127.0.0.1)",
            [&](Text text) { settings.host = text; });
  CLI::Option* web =
      add_value(command, "--web", "N", "Serve a page and a WebSocket on this port; 0 is any", [&](Text text) {
        settings.web_port = static_cast<std::uint16_t>(checked(number_flag("--web", text, 0, 65535)));
      });
  command
      .add_option("--origin", settings.origins,
                  "Let the pages of this site connect, such as http://localhost:3000")
      ->type_name("URL")
      ->allow_extra_args(false)
      ->needs(web);
  command.parse_complete_callback([&] {
    if (command.count("--host") > 0 && !settings.port && !settings.web_port)
      throw CLI::RequiresError("--host", "--port or --web");
  });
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
            [&](Text text) { request.into = chosen("--into", text, demeanour::profile_level_names); })
      ->needs(save);
}

}  // namespace troupe
