#include "compiler/driver/compiler.h"

#include <fmt/core.h>

#include "compiler/bml/bml_lowering.h"
#include "compiler/driver/avatar_checks.h"
#include "compiler/driver/film_compiling.h"
#include "compiler/driver/lone_assets.h"
#include "compiler/driver/own_outputs.h"
#include "compiler/driver/redaction.h"
#include "compiler/driver/text_allowances.h"
#include "compiler/optimiser/optimiser.h"
#include "compiler/scene/character_lowering.h"
#include "compiler/scene/direction_lowering.h"
#include "compiler/scene/lone_designs.h"
#include "compiler/scene/lone_society.h"
#include "compiler/scene/scene_lowering.h"
#include "compiler/sedml/sedml_lowering.h"
#include "compiler/siml/society_lowering.h"
#include "compiler/source/allowance_comments.h"
#include "compiler/xml/root_name.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/formats/asset_loading.h"
#include "runtime/formats/program_file.h"
#include "runtime/program/film.h"
#include "runtime/program/scenery.h"

namespace troupe {
namespace {

void add_files_read(const Program& program, std::vector<Path>& inputs) {
  const auto add = [&](const auto& asset) {
    inputs.push_back(asset.file.path);
    if constexpr (requires { asset.companions; }) {
      for (const AssetFile& companion : asset.companions) inputs.push_back(companion.path);
    }
  };
  std::ranges::for_each(program.library.clips, add);
  std::ranges::for_each(program.library.avatars, add);
  std::ranges::for_each(program.library.recordings, add);
  for_each_picture(program, add);
  if (!program.scenery) return;
  if (program.scenery->set_model) add(*program.scenery->set_model);
  for (const Prop& prop : program.scenery->props) {
    if (prop.model) add(*prop.model);
  }
}

std::optional<Program> load_compiled(const SourceFile& file, const FrontEnd& front_end,
                                     std::vector<Path>& inputs) {
  Result<Program> program = read_program(file.text(), file.path().parent_path(), front_end.assets.files());
  if (!program) {
    const Error& error = program.error();
    error.line > 0 ? front_end.diagnostics.report(Code::malformed_file, file.line(error.line), error.message)
                   : front_end.diagnostics.report(Code::malformed_file, file.path(), error.message);
    return std::nullopt;
  }
  if (front_end.options.avatar) {
    front_end.diagnostics.report(
        Code::conflicting_values, file.path(),
        "a compiled program's motion is timed for its own bodies; give --avatar to 'troupe compile'");
  }
  if (front_end.options.preset) {
    front_end.diagnostics.report(
        Code::conflicting_values, file.path(),
        "a compiled program holds its own group model; give --preset to 'troupe compile'");
  }
  if (program->film) add_files_read(*program, inputs);
  for_each_scene(*program, [&](Program& scene) {
    add_library_shapes(scene, file.line(1), front_end);
    drop_outside_outputs(scene, file.path(), front_end);
    add_files_read(scene, inputs);
  });
  return std::move(*program);
}

std::optional<Program> finish_draft(std::optional<Draft> draft, const Path& path, const FrontEnd& front_end) {
  if (!draft) return std::nullopt;
  if (const std::optional<Path>& avatar = front_end.options.avatar) {
    for (Actor& actor : draft->program.actors)
      actor.avatar = front_end.assets.avatar_at(*avatar, front_end.options.bones, {});
  }
  draft->program.library = std::move(front_end.assets.library());
  check_lips(*draft, front_end.diagnostics);
  check_own_outputs(*draft, path, front_end);
  Program program = optimise(std::move(*draft), front_end.options, front_end.fits, front_end.diagnostics);
  if (front_end.diagnostics.error_count() == 0) front_end.documents.validate();
  return program;
}

std::optional<Program> compile_file(const Path& path, const Compiler& compiler, const FrontEnd& front_end,
                                    Compilation& result) {
  const bool compiled = extension_of(path) == ".json";
  std::optional<std::string> bytes = front_end.assets.read(
      path, compiled || is_lone_asset(path) ? limits::asset_bytes : limits::source_bytes, {});
  if (!bytes) return std::nullopt;
  const auto finish = [&](std::optional<Draft> draft) {
    return finish_draft(std::move(draft), path, front_end);
  };
  if (is_lone_asset(path)) {
    // Messages quote no line of a file that is not text.
    const SourceFile file(path, is_gltf_file(path) || extension_of(path) == ".fba" ? "" : std::move(*bytes));
    return finish(draft_of_asset(file.line(1), front_end));
  }
  if (is_design_file(path)) {
    const SourceFile file(path, std::move(*bytes));
    return finish(lower_lone_design(file.line(1), front_end));
  }
  if (is_rule_file(path)) return finish(draft_of_rule_file(path, std::move(*bytes), front_end));
  if (extension_of(path) == ".fountain")
    return compile_screenplay(path, std::move(*bytes), compiler, front_end, result);
  if (compiled || trim(*bytes).starts_with('{'))
    return load_compiled(SourceFile(path, std::move(*bytes)), front_end, result.inputs);
  if (const std::optional<std::string_view> advice = advice_for_other_kind(path, *bytes)) {
    front_end.diagnostics
        .report(Code::unknown_language, path, "this is not a script, and cannot be played alone")
        .hint(std::string(*advice));
    return std::nullopt;
  }
  if (is_bml(*bytes)) return finish(lower_bml(path, std::move(*bytes), front_end));
  if (const std::string root = root_name(*bytes);
      root == "film" || (extension_of(path) == ".film" && root != "scene")) {
    const XmlElement* film =
        front_end.documents.read(path, std::move(*bytes), {"Film"}, &front_end.parameters);
    return film != nullptr ? compile_film(*film, compiler, front_end, result) : std::nullopt;
  }
  if (extension_of(path) == ".cast" || root_name(*bytes) == "cast") {
    const XmlElement* cast =
        front_end.documents.read(path, std::move(*bytes), {"Cast"}, &front_end.parameters);
    return cast != nullptr ? finish(lower_lone_cast(*cast, front_end)) : std::nullopt;
  }
  const XmlElement* root = front_end.documents.read(
      path, std::move(*bytes), {"AML", "AFML", "ABML", "Scene", "Gesture", "SIML", "SEDML"},
      &front_end.parameters);
  if (root == nullptr) return std::nullopt;
  if (root->name == "Scene") return finish(lower_scene(*root, front_end));
  if (root->name == "SEDML") return finish(sedml::draft_of_catalogue(*root, front_end));
  if (root->name == "SIML") return finish(lower_lone_society(*root, front_end));
  return finish(root->name == "Gesture" ? draft_of_gesture(*root, front_end.assets)
                                        : lower_lone_script(*root, front_end));
}

std::optional<Program> merge_society(std::span<const Path> paths, const FrontEnd& front_end) {
  siml::SimlFiles files(front_end);
  for (const Path& path : paths) files.read(path, {});
  Program program{.name = paths.front().stem(), .society = siml::lower_society(files, front_end)};
  if (front_end.diagnostics.error_count() == 0) front_end.documents.validate();
  return program;
}

}  // namespace

Compilation Compiler::compile(const Path& path) const {
  return run(path, [&](const FrontEnd& front_end, Compilation& result) {
    std::optional<Program> program = compile_file(path, *this, front_end, result);
    if (!program || !options_.scene || front_end.diagnostics.error_count() > 0) return program;
    return scene_of_film(*program, *options_.scene, path, front_end.diagnostics);
  });
}

Compilation Compiler::compile_part(const Path& path,
                                   const std::function<std::optional<Draft>(const FrontEnd&)>& lower) const {
  return run(path, [&](const FrontEnd& front_end, Compilation& /*result*/) {
    return finish_draft(lower(front_end), path, front_end);
  });
}

Compilation Compiler::compile_society(std::span<const Path> paths) const {
  const std::string extension = extension_of(paths.front());
  if (paths.size() == 1 && (extension == ".json" || extension == ".scene")) return compile(paths.front());
  return run(paths.front(), [&](const FrontEnd& front_end, Compilation& /*result*/) {
    return merge_society(paths, front_end);
  });
}

Compilation Compiler::run(const Path& path, const Pass& pass) const {
  SpeechFits fits;
  Compilation result = run_once(path, pass, fits);
  while (fits.next_pass()) result = run_once(path, pass, fits);
  return result;
}

Compilation Compiler::run_once(const Path& path, const Pass& pass, SpeechFits& fits) const {
  Diagnostics diagnostics;
  diagnostics.allowances().add_everywhere(allowed_);
  Documents documents(schemas_, diagnostics);
  Assets assets(options_, files_, documents, diagnostics);
  Parameters parameters(options_.defines);
  Compilation result;
  result.program = pass({options_, voices_, assets, documents, parameters, diagnostics, fits}, result);
  // A file that could not be read through may well use them.
  for (const auto& [name, value] : options_.defines) {
    if (result.program && !parameters.was_used(name)) result.unused_defines.push_back(name);
  }
  if (diagnostics.error_count() > 0) result.program.reset();
  if (result.program && options_.seed) {
    result.program->seed = *options_.seed;
    for_each_scene(*result.program, [&](Program& scene) { scene.seed = *options_.seed; });
  }
  std::deque<SourceFile> text_files;
  read_text_allowances(files_, documents, diagnostics, text_files);
  diagnostics.drop_allowed();
  // After an error, or on estimated speech, the check that gives a warning may not have run.
  if (options_.reports_unused && !options_.estimated_speech && result.program)
    warn_of_unused_allowances(path, diagnostics);
  for (const Allowance& allowance : diagnostics.allowances().all()) {
    const SourceFile& file = *allowance.name.file;
    if (allowance.used && file.path() != path)
      result.used_allowances.emplace_back(file.path(), file.position_at(allowance.name.begin));
  }
  result.diagnostics = diagnostics.sorted();
  result.inputs.insert(result.inputs.end(), assets.inputs().begin(), assets.inputs().end());
  redact(result.diagnostics, result.inputs, options_, files_);
  return result;
}

std::vector<Diagnostic> unused_define_warnings(std::span<const Compilation> compilations, const Path& file) {
  std::map<std::string, std::size_t> unused_by;
  for (const Compilation& compilation : compilations) {
    for (const std::string& name : compilation.unused_defines) ++unused_by[name];
  }
  std::vector<Diagnostic> warnings;
  for (const auto& [name, count] : unused_by) {
    if (count < compilations.size()) continue;
    warnings.push_back(
        {Code::unused_define, fmt::format("-D {0} is not used: no value holds ${{{0}}}", name), {file}});
  }
  return warnings;
}

}  // namespace troupe
