#include "compiler/driver/film_compiling.h"

#include <fmt/core.h>

#include "compiler/draft/settled_files.h"
#include "compiler/scene/film_outline.h"
#include "compiler/screenplay/adaptation.h"
#include "compiler/screenplay/retraction.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/stage/directors.h"
#include "runtime/stage/relationships.h"

namespace troupe {
namespace {

CompileOptions options_for_scenes(const FrontEnd& film) {
  CompileOptions options = film.options;
  options.defines = film.parameters.values();
  return options;
}

class FilmCompiler {
 public:
  FilmCompiler(const XmlElement& root, const Compiler& compiler, const FrontEnd& front_end,
               Compilation& result)
      : outline(outline_of(root, front_end)),
        root_(root),
        front_end_(front_end),
        result_(result),
        files_(compiler.files()),
        compiler_(options_for_scenes(front_end), files_, compiler.voices(), compiler.allowed()) {
    std::set<std::string> ids;
    for (const OutlinedScene& each : outline) {
      for (const XmlElement& actor : each.scene.children_named("Actor")) {
        if (ids.insert(actor.text_or("id")).second) actors_.push_back(actor);
      }
    }
  }

  Compilation try_scene(const XmlElement& scene) const {
    return compiler_.compile_part(scene.name_span.file->path(), [&](const FrontEnd& own) {
      return lower_film_scene(scene, root_, actors_, own);
    });
  }

  void add(const OutlinedScene& outlined, Compilation compiled) {
    // What is wrong with the cast is found again in every scene.
    for (const Diagnostic& found : compiled.diagnostics) {
      if (said_.emplace(found.location.file, found.location.begin, found.message).second)
        front_end_.diagnostics.adopt(found);
    }
    for (const auto& [name, value] : compiler_.options().defines) {
      if (std::ranges::count(compiled.unused_defines, name) == 0) front_end_.parameters.note_use(name);
    }
    inputs_.insert(compiled.inputs.begin(), compiled.inputs.end());
    result_.used_allowances.insert(result_.used_allowances.end(), compiled.used_allowances.begin(),
                                   compiled.used_allowances.end());
    if (!compiled.program) return;
    if (compiled.program->society) take_up_relationships(*compiled.program);
    film_.scenes.push_back({std::move(*compiled.program), outlined.title, outlined.transition});
  }

  std::optional<Program> finish() {
    std::erase_if(inputs_, [&](const Path& path) { return front_end_.assets.inputs().contains(path); });
    result_.inputs.assign(inputs_.begin(), inputs_.end());
    if (film_.scenes.empty() || front_end_.diagnostics.error_count() > 0) return std::nullopt;
    Program program = assemble_film(root_, std::move(film_), front_end_);
    if (front_end_.diagnostics.error_count() == 0) front_end_.documents.validate();
    return program;
  }

  std::vector<OutlinedScene> outline;

 private:
  /// They are known only once the scenes before have been acted out.
  void take_up_relationships(Program& scene) {
    for (; acted_ < film_.scenes.size(); ++acted_) {
      Program earlier = film_.scenes[acted_].program;
      earlier.seed = front_end_.options.seed.value_or(0);
      if (earlier.society && direct(earlier, compiler_.voices())) societies_.push_back(earlier.society);
    }
    for (const auto& society : societies_) carry_relationships(*society, scene);
  }

  const XmlElement& root_;
  const FrontEnd& front_end_;
  Compilation& result_;
  SettledFiles files_;
  Compiler compiler_;
  std::vector<XmlElement> actors_;
  std::set<std::tuple<Path, Position, std::string>> said_;
  std::set<Path> inputs_;
  Film film_;
  std::size_t acted_ = 0;
  std::vector<std::shared_ptr<const social::Society>> societies_;  ///< As those scenes have left them.
};

}  // namespace

std::optional<Program> compile_film(const XmlElement& film, const Compiler& compiler,
                                    const FrontEnd& front_end, Compilation& result) {
  FilmCompiler parts(film, compiler, front_end, result);
  for (const OutlinedScene& each : parts.outline) {
    if (!front_end.diagnostics.is_full()) parts.add(each, parts.try_scene(each.scene));
  }
  return parts.finish();
}

std::optional<Program> compile_screenplay(const Path& path, std::string bytes, const Compiler& compiler,
                                          const FrontEnd& front_end, Compilation& result) {
  const SourceFile& file = front_end.documents.keep(path, std::move(bytes));
  std::optional<XmlElement> adapted = screenplay::adapt(file, front_end);
  if (!adapted) return std::nullopt;
  const auto performed = std::make_shared<XmlElement>(*adapted);
  const XmlElement& root = front_end.documents.check(std::move(*adapted));
  if (front_end.diagnostics.error_count() > 0) return std::nullopt;
  FilmCompiler parts(root, compiler, front_end, result);
  auto outlined = parts.outline.begin();
  for (XmlElement& written : performed->children) {
    if ((written.name != "Scene" && written.name != "Card") || outlined == parts.outline.end()) continue;
    Compilation compiled = parts.try_scene(outlined->scene);
    for (screenplay::Retraction retraction(front_end.diagnostics);
         !compiled.program && retraction.leave_out(compiled.diagnostics, outlined->scene, written);)
      compiled = parts.try_scene(outlined->scene);
    screenplay::reword_for_screenplay(compiled.diagnostics, path);
    parts.add(*outlined++, std::move(compiled));
  }
  result.film = performed;
  return parts.finish();
}

std::optional<Program> scene_of_film(const Program& film, const std::string& wanted, const Path& path,
                                     Diagnostics& diagnostics) {
  const std::vector<std::string> names =
      film.film ? map_to_vector(film.film->scenes, [](const FilmScene& scene) { return scene.program.name; })
                : std::vector{film.name};
  auto place = static_cast<std::size_t>(std::ranges::find(names, wanted) - names.begin());
  for (std::size_t i = 0; i < names.size() && place == names.size(); ++i) {
    if (wanted == std::to_string(i + 1)) place = i;
  }
  if (place < names.size()) return film.film ? film.film->scenes[place].program : film;
  constexpr std::size_t most_listed = 20;
  diagnostics.report(
      Code::unknown_name, path,
      fmt::format("there is no scene '{}'{}", excerpt(wanted),
                  suggestion(wanted, names, names.size() > most_listed ? "" : "write " + list_words(names))));
  return std::nullopt;
}

}  // namespace troupe
