#include "compiler/scene/film_outline.h"

#include <fmt/core.h>

#include "compiler/scene/finishing_lowering.h"
#include "compiler/scene/narration.h"
#include "compiler/scene/scene_lowering.h"
#include "compiler/scene/spelling_out.h"
#include "runtime/base/limits.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::size_t most_film_scenes = 1000;

Time reading_time(const XmlElement& card) {
  constexpr double least_seconds = 3;
  constexpr double words_a_second = 2.8;
  const std::size_t words =
      split_words(card.text_or("title")).size() + split_words(card.text_or("text")).size();
  return from_seconds(std::max(least_seconds, std::round(1 + static_cast<double>(words) / words_a_second)));
}

/// A scene with nobody in it, which the card hides.
XmlElement scene_for_card(const XmlElement& card) {
  XmlElement scene{.name = "Scene", .name_span = card.name_span, .faulty = card.faulty};
  for (const char* name : {"name", "duration"}) {
    if (const XmlAttribute* attribute = card.attribute(name)) scene.attributes.push_back(*attribute);
  }
  if (card.children.empty() && card.attribute("duration") == nullptr)
    scene.set("duration", fmt::format("{}s", to_seconds(reading_time(card))));
  scene.children = {{.name = "Card", .name_span = card.name_span, .attributes = card.attributes},
                    {.name = "Dialogue", .name_span = card.name_span, .children = card.children}};
  return scene;
}

std::optional<XmlElement> scene_in_file(const XmlElement& element, const FrontEnd& front_end) {
  const XmlValue* file = element.value("file");
  if (file == nullptr) return std::nullopt;
  if (!element.children.empty())
    front_end.diagnostics.report(Code::conflicting_values, element.children.front().name_span,
                                 "a scene that names a 'file' holds nothing; write this in that file");
  const std::optional<Path> path =
      front_end.assets.find(*file, {element.name_span.file->path().parent_path()});
  std::optional<std::string> bytes =
      path ? front_end.assets.read(*path, limits::source_bytes, file->span) : std::nullopt;
  std::map<std::string, std::string> films_own = front_end.parameters.values();
  const XmlElement* root =
      bytes ? front_end.documents.read(*path, std::move(*bytes), {"Scene"}, &front_end.parameters) : nullptr;
  front_end.parameters.return_to(std::move(films_own));
  if (root == nullptr) return std::nullopt;
  XmlElement scene = *root;
  if (scene.attribute("name") == nullptr) scene.set("name", path->stem());
  for (const XmlAttribute& attribute : element.attributes) {
    scene.remove(attribute.name);
    scene.attributes.push_back(attribute);
  }
  return scene;
}

void inherit(XmlElement& scene, const XmlElement& film) {
  const bool is_card = scene.child("Card") != nullptr;
  std::erase_if(scene.children, [](const XmlElement& child) { return child.name == "Param"; });
  for (const char* name : {"lang", "foley"}) {
    if (scene.attribute(name) == nullptr && film.attribute(name) != nullptr)
      scene.attributes.push_back(*film.attribute(name));
  }
  const bool needs_narrator = (is_card || is_narrated(scene)) && scene.child("Narrator") == nullptr;
  const bool needs_logo = !is_card && scene.child("Logo") == nullptr;
  for (const XmlElement& child : film.children) {
    const bool is_imported =
        child.name == "Import" && (!is_card || extension_of(child.text_or("file")) == ".cast");
    if (is_imported || (child.name == "Narrator" && needs_narrator) || (child.name == "Logo" && needs_logo))
      scene.children.push_back(child);
  }
  if (is_card && scene.child("Narrator") == nullptr)
    scene.children.push_back({.name = "Narrator", .name_span = scene.name_span});
}

std::string title_from_name(std::string name) {
  std::ranges::replace(name, '_', ' ');
  if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

/// A time of the film is seconds from its start, or the start or the end of a scene.
std::optional<Time> film_time(const XmlValue* value, const Film& film, FrameRate rate,
                              Diagnostics& diagnostics) {
  const std::optional<TimeExpression> written =
      value != nullptr ? read_time_expression(*value, diagnostics) : std::nullopt;
  if (!written || written->base == TimeExpression::Base::part_start)
    return written ? std::optional(std::max(written->offset, Time())) : std::nullopt;
  const std::vector<std::string> names =
      map_to_vector(film.scenes, [](const FilmScene& scene) { return scene.program.name; });
  const auto scene = static_cast<std::size_t>(std::ranges::find(names, written->id) - names.begin());
  const std::string& point = written->point.name;
  if (scene < names.size() && (point == "start" || point == "end"))
    return std::max(
        rate.time_of(first_frames(film, rate)[scene + (point == "end" ? 1 : 0)]) + written->offset, Time());
  diagnostics.report(Code::bad_value, value->span,
                     "a time in a film is seconds from its start, or a scene's start or end, such as " +
                         names.back() + ".start" +
                         (scene < names.size() ? "" : suggestion(written->id, names)));
  return std::nullopt;
}

}  // namespace

std::vector<OutlinedScene> outline_of(const XmlElement& film, const FrontEnd& front_end) {
  std::vector<OutlinedScene> outline;
  std::set<std::string> names;
  bool has_any = false;
  for (const XmlElement& element : film.children) {
    if (element.name != "Scene" && element.name != "Card") continue;
    has_any = true;
    if (outline.size() == most_film_scenes) {
      front_end.diagnostics.report(Code::limit_exceeded, element.name_span,
                                   "the film is past the limit of 1,000 scenes and cards");
      return {};
    }
    const bool is_card = element.name == "Card";
    std::optional<XmlElement> scene = is_card ? scene_for_card(element)
                                      : element.attribute("file") != nullptr
                                          ? scene_in_file(element, front_end)
                                          : element;
    if (!scene) continue;
    const std::string plain = scene->text_or("name", lower_case(element.name));
    if (const XmlValue* own = element.value("name"); own != nullptr && names.contains(plain))
      front_end.diagnostics.report(Code::duplicate_id, own->span,
                                   fmt::format("another scene is called '{}'", excerpt(plain)));
    std::string name = plain;
    for (int number = 2; !names.insert(name).second; ++number) name = plain + std::to_string(number);
    const std::string usual_title = is_card ? ""
                                    : scene->attribute("name") != nullptr
                                        ? title_from_name(plain)
                                        : fmt::format("Scene {}", outline.size() + 1);
    inherit(scene->set("name", name), film);
    outline.push_back({std::move(*scene), element.text_or("title", usual_title),
                       find_name(transition_names, element.text_or("transition")).value_or(Transition::cut)});
  }
  if (!has_any && !film.faulty)
    front_end.diagnostics.report(Code::missing_element, film.name_span, "a film needs a <Scene> or a <Card>");
  return outline;
}

std::optional<Draft> lower_film_scene(const XmlElement& scene, const XmlElement& film,
                                      std::span<const XmlElement> actors, const FrontEnd& front_end) {
  Imports imports = read_imports(scene, front_end);
  imports.casts.add(film, front_end.diagnostics);
  for (const XmlElement& actor : actors) imports.casts.add_voice(actor);
  return lower_scene(scene, imports, front_end);
}

Program assemble_film(const XmlElement& root, Film film, const FrontEnd& front_end) {
  const XmlValue* fps = root.value("fps");
  const auto staged = std::ranges::find_if(
      film.scenes, [](const FilmScene& scene) { return !scene.program.finishing->card; });
  Program program{.name = root.text_or("name", root.name_span.file->path().stem().string()),
                  .rate = fps != nullptr                ? FrameRate(fps->number())
                          : staged != film.scenes.end() ? staged->program.rate
                                                        : FrameRate()};
  for (FilmScene& scene : film.scenes) scene.program.rate = program.rate;
  film.fades_out = root.text_or("ending") == "fade";
  program.duration = program.rate.time_of(first_frames(film, program.rate).back());
  // A scene whose timing rests on estimates has no length to go by.
  if (program.duration > limits::performance && !front_end.options.estimated_speech)
    front_end.diagnostics.report(Code::limit_exceeded, root.name_span,
                                 "the film is past the limit of 24 hours");
  Finishing finishing;
  for (const XmlElement& element : root.children) {
    std::optional<SoundCue> sound = element.name == "Music" || element.name == "Sound"
                                        ? read_sound_cue(element, front_end.assets)
                                        : std::nullopt;
    if (!sound) continue;
    refuse_timing_by_lines(element, front_end.diagnostics);
    const auto time_of = [&](const char* name) {
      return film_time(element.value(name), film, program.rate, front_end.diagnostics);
    };
    time_sound_cue(finishing.sounds.emplace_back(*sound), element, time_of("start").value_or(Time()),
                   time_of("end"), program.duration, front_end);
  }
  program.library.recordings = front_end.assets.library().recordings;
  program.finishing = std::make_shared<const Finishing>(std::move(finishing));
  program.film = std::make_shared<const Film>(std::move(film));
  return program;
}

}  // namespace troupe
