#include "compiler/scene/narration.h"

#include <fmt/core.h>

#include "compiler/aml/voice_lowering.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/program/cast.h"

namespace troupe {
namespace {

/// Leaves the present actor with the first voice of its kind that none of the cast has. With no kind asked
/// for, men's voices follow women's.
void find_free_voice(const CastVoices& shared, Lowering& lowering) {
  const XmlElement plain;
  const Id<Actor> narrator = lowering.actor;
  std::set<std::string> taken;
  for (const auto& [id, each] : shared) taken.insert(identity_of_voice(each.voice));
  for (const Id<Actor> other : cast_of(lowering.draft.program)) {
    lowering.actor = other;
    taken.insert(identity_of_voice(voice_of(plain, lowering)));
  }
  lowering.actor = narrator;
  Speaker& speaker = lowering.performer().speaker;
  const Speaker asked = speaker;
  for (const std::string& kind : {asked.voice, asked.voice.empty() ? "man" : asked.voice}) {
    speaker.voice = kind;
    for (speaker.rank = 0; speaker.rank < most_distinct_voices; ++speaker.rank) {
      if (!taken.contains(identity_of_voice(voice_of(plain, lowering)))) return;
    }
  }
  speaker = asked;
}

void voice_narrator(const XmlElement& element, const XmlElement& scene, const CastVoices& shared,
                    Lowering& lowering) {
  std::vector<Actor>& actors = lowering.draft.program.actors;
  const bool is_alone = actors.size() == 1;
  // What is wrong with the scene's own language and pronunciations is reported once, with the cast if any.
  const bool is_spoken =
      is_alone ? !voice_of(scene, lowering).empty()
               : static_cast<bool>(choose_voice("", scene.text_or("lang"), {}, lowering.options.voices));
  const bool is_named = names_voice(element);
  const std::string voice = voice_of(element, lowering);
  Speaker& speaker = lowering.performer().speaker;
  if (!voice.empty() && is_named) {
    speaker.voice = voice;
  } else if (!voice.empty()) {
    speaker.voice = lower_case(element.text_or("voice"));
    speaker.language = lower_case(element.text_or("lang", is_spoken ? scene.text_or("lang") : ""));
    find_free_voice(shared, lowering);
  }
  speaker.delivery = delivery_of(element);
  speaker.pronunciations =
      is_alone ? pronunciations_in(scene, lowering.diagnostics) : actors.front().speaker.pronunciations;
}

void refuse_acting(const XmlElement& line, Diagnostics& diagnostics) {
  for (const char* name : {"to", "act"}) {
    if (const XmlAttribute* attribute = line.attribute(name))
      diagnostics.report(Code::conflicting_values, attribute->name_span,
                         fmt::format("only the viewer hears the narrator, so its line takes no '{}'", name));
  }
  for (const XmlElement& tag : line.children) {
    if (tag.name == "gesture" || tag.name == "gaze")
      diagnostics.report(Code::conflicting_values, tag.name_span,
                         fmt::format("the narrator has no body, so its line takes no <{}>", tag.name));
  }
}

}  // namespace

bool is_narrated(const XmlElement& scene) {
  const auto is_told = [](const XmlElement& line) { return line.text_or("by") == narrator_id; };
  return scene.child("Narrator") != nullptr ||
         std::ranges::any_of(scene.children_named("Dialogue"), [&](const XmlElement& dialogue) {
           return std::ranges::any_of(dialogue.children_named("Line"), is_told);
         });
}

void cast_narrator(const XmlElement& scene, const CastVoices& shared, Lowering& lowering) {
  if (!is_narrated(scene)) return;
  std::vector<Actor>& actors = lowering.draft.program.actors;
  const XmlElement unwritten{.name_span = scene.name_span};
  const XmlElement* written = scene.child("Narrator");
  const XmlElement& element = written != nullptr ? *written : unwritten;
  if (std::ranges::count(actors, narrator_id, &Actor::id) > 0) {
    if (written != nullptr)
      lowering.diagnostics
          .report(Code::duplicate_id, written->name_span,
                  "an actor has the id 'narrator', and says those lines")
          .hint("give the voice on that <Actor>, or give it another id");
    return;
  }
  if (actors.size() == limits::actors)
    lowering.diagnostics.report(Code::limit_exceeded, element.name_span,
                                "with its narrator, the scene is past the limit of 1,000 actors");
  lowering.actor = {static_cast<std::uint32_t>(actors.size())};
  actors.push_back({.id = std::string(narrator_id),
                    .appearance = *appearance_from({}),
                    .liveliness = 0,
                    .name = element.text_or("name"),
                    .is_present = false,
                    .has_body = false});
  actors.back().manner.dials.fill(0);
  voice_narrator(element, scene, shared, lowering);
}

std::optional<Id<Actor>> speaker_of(const XmlElement& line, Lowering& lowering) {
  const XmlValue* by = line.value("by");
  if (by == nullptr) return std::nullopt;
  if (by->text != narrator_id) return lowering.find_actor(*by);
  const std::vector<Actor>& actors = lowering.draft.program.actors;
  const auto found = std::ranges::find(actors, narrator_id, &Actor::id);
  if (found == actors.end()) {
    lowering.diagnostics.report(Code::unknown_actor, by->span, "this stage has no narrator")
        .hint("add <Narrator/> to the scene that it begins with");
    return std::nullopt;
  }
  if (!found->has_body) refuse_acting(line, lowering.diagnostics);
  return Id<Actor>{static_cast<std::uint32_t>(found - actors.begin())};
}

}  // namespace troupe
