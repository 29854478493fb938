#include "compiler/scene/casting.h"

#include <fmt/core.h>

#include "compiler/scene/direction_lowering.h"
#include "compiler/scene/voice_casting.h"
#include "compiler/scene/wardrobe.h"
#include "compiler/xml/listed_words.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

Actor actor_from(const XmlElement& element, Lowering& lowering) {
  Actor actor = figure_of(&element, dressed_by_id(element.text_or("id"), traits_of(element)), lowering);
  actor.id = element.text_or("id");
  actor.name = element.text_or("name");
  if (const XmlValue* gaze = element.value("gaze")) actor.manner.gaze = static_cast<float>(gaze->number());
  actor.manner.friendliness = element.number_or("friendliness", 0);
  read_automatic(element, actor, lowering.diagnostics);
  return actor;
}

const char* what_scene_needs(const XmlElement& scene) {
  const XmlElement* import = scene.child("Import");
  if (import == nullptr) return "a scene needs an <Actor>";
  return extension_of(import->text_or("file")) == ".cast"
             ? "a scene needs an <Actor>, or a line by one of its imported cast"
             : "a scene needs an <Actor>, or a <Simulate> for an imported group";
}

}  // namespace

bool cast_actors(const XmlElement& scene, const CastFiles& casts, Lowering& lowering) {
  std::vector<Actor>& actors = lowering.draft.program.actors;
  std::map<std::string, Span> spans;
  for (const XmlElement& element : scene.children_named("Actor")) {
    if (actors.size() == limits::actors) {
      lowering.diagnostics.report(Code::limit_exceeded, element.name_span,
                                  "the scene is past the limit of 1,000 actors");
      return false;
    }
    const Id<Actor> id{static_cast<std::uint32_t>(actors.size())};
    actors.push_back(actor_from(element, lowering));
    const XmlValue* name = element.value("id");
    if (name == nullptr) {
      lowering.unknown_names.excuse_the_rest();
      continue;
    }
    lowering.unknown_names.declare(name->text, name->span);
    if (lower_case(name->text) == "camera")
      lowering.diagnostics.report(Code::duplicate_id, name->span, "'camera' is the name of the camera");
    if (const auto [first, is_new] = spans.emplace(name->text, name->span); !is_new) {
      lowering.diagnostics
          .report(Code::duplicate_id, name->span, fmt::format("the id '{}' is already taken", name->text))
          .note(first->second, "it is first given here");
      // The id that it was meant to have is most likely in use.
      lowering.unknown_names.excuse_the_rest();
    }
    lowering.names.emplace(name->text, Target{Vector3::Zero(), id, name->text});
  }
  if (actors.empty()) {
    if (!scene.faulty)
      lowering.diagnostics.report(Code::missing_element, scene.name_span, what_scene_needs(scene));
    return false;
  }
  give_voices(scene, casts, lowering);
  return true;
}

}  // namespace troupe
