#include "player/assistant/tools.h"

#include <fmt/core.h>
#include <unistd.h>
#include <cstdlib>

#include "compiler/driver/vocabulary.h"
#include "compiler/source/explanations.h"
#include "compiler/source/printing.h"
#include "runtime/base/base64.h"
#include "runtime/base/descriptors.h"
#include "runtime/base/limits.h"
#include "runtime/formats/cue_table.h"
#include "runtime/json/fields.h"
#include "runtime/program/film.h"

namespace troupe::assistant {
namespace {

using Json = nlohmann::json;

constexpr std::string_view guide_text =
#include "guide.inc"
    ;

/// Large enough to judge a pose by, and small enough for a model to take in. Both have the shape of the
/// default video, and so its shots.
constexpr ImageSize sheet_size{1536, 864};
constexpr ImageSize moment_size{1024, 576};
constexpr std::size_t longest_table = 8'000;

Json text_part(std::string_view text) { return {{"type", "text"}, {"text", text}}; }

Json result_of(std::vector<Json> parts, bool failed = false) {
  return {{"content", std::move(parts)}, {"isError", failed}};
}

Json property(std::string_view type, std::string_view description) {
  return {{"type", type}, {"description", description}};
}

Json choice(std::span<const std::string_view> names, std::string_view description) {
  Json made = property("string", description);
  for (const std::string_view name : names) made["enum"].push_back(name);
  return made;
}

Json time_property(std::string_view description) {
  return property("number", fmt::format("Seconds. {}", description));
}

Json source_properties() {
  return {{"script", property("string", "The text of a scene or a film, or of an AML or BML script")},
          {"file", property("string", "In place of 'script': a file under the server's root folder")},
          {"scene", property("string", "Take only this scene of a film, by its name or its number")},
          {"params", property("object", "The values of ${name} in the script")}};
}

struct Source {
  explicit Source(Fields& fields)
      : text(fields.text("script")),
        file(fields.text("file")),
        scene(fields.text("scene")),
        values(fields.values("params")) {
    if (text.has_value() == file.has_value()) fields.fail("give either 'script' or 'file'");
  }

  Compilation compile(const Workbench& bench, bool reports_unused) const {
    const Path name = (bench.root / file.value_or("<script>")).lexically_normal();
    OverlayFiles files(bench.compiler.files());
    if (text) files.add(name, *text);
    CompileOptions options = bench.compiler.options();
    options.reports_unused = reports_unused;
    options.scene = scene;
    for (const auto& [key, value] : values) options.defines[key] = value;
    return Compiler(std::move(options), files, bench.compiler.voices(), bench.compiler.allowed())
        .compile(name);
  }

  std::optional<std::string> text;
  std::optional<std::string> file;
  std::optional<std::string> scene;
  std::map<std::string, std::string> values;
};

Result<Json> check_tool(Fields& fields, const Workbench& bench) {
  const Source source(fields);
  if (const Result<> read = fields.finish(); !read) return read.error();
  const Compilation compilation = source.compile(bench, true);
  std::string report = diagnostics_text(compilation.diagnostics);
  Json structured = Json::parse(diagnostics_json(compilation.diagnostics));
  structured["valid"] = compilation.program.has_value();
  if (compilation.program) {
    structured["duration"] = to_seconds(compilation.program->duration);
    const std::string table = cue_table(*compilation.program);
    report += "The script is valid. Its cues:\n" +
              (table.size() > longest_table ? table.substr(0, table.rfind('\n', longest_table)) + "\n...\n"
                                            : table);
  }
  Json result = result_of({text_part(report)});
  result["structuredContent"] = std::move(structured);
  return result;
}

Result<Json> list_tool(Fields& fields, const Workbench& bench) {
  const std::vector<std::string> kinds(vocabulary_kinds.begin(), vocabulary_kinds.end());
  const std::optional<std::string> word = fields.text("kind");
  const std::optional<std::size_t> wanted = word ? fields.place_of("kind", *word, kinds) : std::nullopt;
  if (const Result<> read = fields.finish(); !read) return read.error();
  std::vector<WordList> lists;
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    if (wanted.value_or(kind) == kind)
      lists.push_back(words_of_kind(vocabulary_kinds[kind], bench.compiler, bench.compiler.files()));
  }
  return result_of({text_part(vocabulary_text(lists))});
}

Result<std::string> picture_of(Program program, RenderRequest request, const Workbench& bench) {
  // Looking at a script must write none of the files that it names.
  for_each_scene(program, [](Program& scene) {
    for (Actor& actor : scene.actors) {
      for (Cue& cue : actor.cues) {
        if (auto* speech = std::get_if<SpeechAction>(&cue.action))
          speech->output_fap = speech->output_wav = std::nullopt;
      }
    }
  });
  std::error_code ignored;
  std::string folder = std::filesystem::temp_directory_path(ignored) / "troupe-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return system_error("make a temporary folder");
  request.outputs = {Path(folder) / "picture.png"};
  Result<> rendered = check_request(request);
  if (rendered) {
    rendered = render(std::move(program), request,
                      {bench.compiler.files(), bench.compiler.voices(), {}, bench.write_pictures});
  }
  Result<std::string> bytes =
      rendered ? Disk().read(request.outputs.front(), limits::asset_bytes) : rendered.error();
  std::filesystem::remove_all(folder, ignored);
  return bytes;
}

/// The tool's arguments are named as the flags are.
Error without_dashes(Error error) {
  for (const std::string_view flag : {"--at", "--from", "--to", "--actor"}) {
    if (const std::size_t at = error.message.find(flag); at != std::string::npos) error.message.erase(at, 2);
  }
  return error;
}

Result<Json> render_tool(Fields& fields, const Workbench& bench) {
  const Source source(fields);
  RenderRequest request{.from = fields.time("from"),
                        .to = fields.time("to"),
                        .at = fields.time("at"),
                        .actor = fields.text("actor")};
  request.size = request.at ? moment_size : sheet_size;
  request.is_storyboard = fields.flag("storyboard").value_or(false);
  request.sheet_columns = static_cast<int>(fields.number("columns", 1, 8).value_or(4));
  request.sheet_rows = static_cast<int>(fields.number("rows", 1, 6).value_or(3));
  if (const auto orbit = fields.number("orbit", -360, 360))
    request.orbit = radians(static_cast<float>(*orbit));
  const EnumNames<ShotKind, 3> cameras = {{shot_names[0], shot_names[1], shot_names[2]}};
  request.shot = fields.choice_of("camera", fields.text("camera"), cameras);
  if (const Result<> read = fields.finish(); !read) return read.error();
  if (bench.write_pictures == nullptr)
    return Error{"this Troupe cannot draw; it was built with TROUPE_PLAYER off"};
  Compilation compilation = source.compile(bench, false);
  const std::string report = diagnostics_text(compilation.diagnostics);
  if (!compilation.program) return result_of({text_part(report)}, true);
  const std::string caption =
      fmt::format("{}The performance lasts {:.2f} s.", report, to_seconds(compilation.program->duration));
  const Result<std::string> picture = picture_of(std::move(*compilation.program), request, bench);
  if (!picture) return without_dashes(picture.error());
  return result_of(
      {{{"type", "image"}, {"mimeType", "image/png"}, {"data", to_base64(*picture)}}, text_part(caption)});
}

Result<Json> explain_tool(Fields& fields, const Workbench& /*bench*/) {
  std::vector<std::string> names;
  for (const Code code : all_values<Code, code_count>()) names.emplace_back(info_of(code).name);
  const std::optional<std::string> word = fields.text("code");
  const std::optional<std::size_t> place = word ? fields.place_of("code", *word, names) : std::nullopt;
  if (const Result<> read = fields.finish(); !read) return read.error();
  return result_of(
      {text_part(explanation_text(place ? std::optional(static_cast<Code>(*place)) : std::nullopt))});
}

Result<Json> guide_tool(Fields& fields, const Workbench& /*bench*/) {
  if (const Result<> read = fields.finish(); !read) return read.error();
  // What comes before the first section is for whoever sets a model up.
  return result_of({text_part(guide_text.substr(guide_text.find("## ")))});
}

struct Tool {
  std::string_view name;
  std::string_view description;
  Json properties;
  Result<Json> (*call)(Fields&, const Workbench&);
};

std::vector<Tool> all_tools() {
  Json drawing = source_properties();
  drawing.update(
      {{"at", time_property("One picture of this moment, in place of a contact sheet")},
       {"from", time_property("Where the sheet begins")},
       {"to", time_property("Where the sheet ends")},
       {"storyboard",
        property("boolean", "A picture of each shot and each action, in place of a contact sheet")},
       {"columns", property("integer", "Of the sheet, up to 8; 4 by default")},
       {"rows", property("integer", "Of the sheet, up to 6; 3 by default")},
       {"camera", choice(std::span(shot_names).first(3), "One shot, in place of the scene's own")},
       {"actor", property("string", "The actor whom the camera follows")},
       {"orbit", property("number", "Degrees by which the camera goes round; 90 looks from the side")}});
  return {
      {"guide", "How to write a scene for Troupe's virtual actors. Read it before writing one.",
       Json::object(), guide_tool},
      {"list",
       "The names that scripts can use: gestures, expressions, voices, sets and more, with their meanings.",
       {{"kind", choice(vocabulary_kinds, "Only this kind")}},
       list_tool},
      {"check",
       "Checks a script. Gives each fault with its place and a fix or, for a valid script, the time of each "
       "cue.",
       source_properties(), check_tool},
      {"render",
       "Draws a script as a labelled contact sheet, or one moment of it, so that you can see what it does.",
       std::move(drawing), render_tool},
      {"explain",
       "Tells what a diagnostic's code means, with an example and its repair.",
       {{"code", property("string", "Such as unknown-gesture; with none, every code is listed")}},
       explain_tool},
  };
}

}  // namespace

Json tool_list() {
  Json list = Json::array();
  for (const Tool& tool : all_tools()) {
    list.push_back({{"name", tool.name},
                    {"description", tool.description},
                    {"inputSchema",
                     {{"type", "object"}, {"properties", tool.properties}, {"additionalProperties", false}}},
                    {"annotations", {{"readOnlyHint", true}, {"openWorldHint", false}}}});
  }
  return list;
}

std::optional<Json> call_tool(const std::string& name, const Json& arguments, const Workbench& bench) {
  for (const Tool& tool : all_tools()) {
    if (tool.name != name) continue;
    Fields fields(arguments);
    const Result<Json> result = tool.call(fields, bench);
    return result ? *result : result_of({text_part(result.error().message)}, true);
  }
  return std::nullopt;
}

}  // namespace troupe::assistant
