#include "compiler/scene/gathering_lowering.h"

#include <fmt/core.h>

#include "compiler/aml/voice_lowering.h"
#include "compiler/sedml/sedml_lowering.h"
#include "compiler/siml/profiles.h"
#include "compiler/siml/values.h"
#include "compiler/siml/words.h"
#include "compiler/xml/listed_words.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/program/gathering.h"

namespace troupe {
namespace {

constexpr Time usual_gathering = std::chrono::minutes(1);

std::string language_of(const XmlElement& scene) {
  const std::string tag = lower_case(scene.text_or("lang", "en"));
  return tag.substr(0, tag.find_first_of("-_"));
}

std::vector<Phrase> phrases_in(const siml::Roots& roots, bool is_meeting, Diagnostics& diagnostics) {
  std::vector<Phrase> phrases;
  for (const XmlElement* table : siml::gather(roots, "Phrases")) {
    if (table->text_or("InMeetings") == (is_meeting ? "false" : "true")) continue;
    for (const XmlElement& element : table->children) {
      Phrase& phrase = phrases.emplace_back(Phrase{.topic = lower_case(element.text_or("Topic"))});
      if (const XmlValue* after = element.value("After"))
        phrase.after = siml::categories_in(after, diagnostics);
      siml::read_keyword(element, "Category", social::category_names, phrase.category);
      for (const std::string_view word : split_words(element.content.text))
        phrase.text.append(phrase.text.empty() ? "" : " ").append(word);
      if (phrase.text.empty()) phrases.pop_back();
    }
  }
  return phrases;
}

void check_placeholders(const siml::Roots& roots, Diagnostics& diagnostics) {
  constexpr std::string_view you = "{you}";
  for (const XmlElement* table : siml::gather(roots, "Phrases")) {
    for (const XmlElement& phrase : table->children) {
      const std::string& text = phrase.content.text;
      std::size_t open = text.find('{');
      while (open != std::string::npos && text.compare(open, you.size(), you) == 0)
        open = text.find('{', open + 1);
      const std::size_t close = text.find('}', open);
      if (close == std::string::npos) continue;
      const std::string_view typed = std::string_view(text).substr(open, close + 1 - open);
      diagnostics
          .report(Code::bad_value, phrase.content.part(open, typed.size()),
                  fmt::format("nothing takes the place of '{}'", excerpt(typed)))
          .hint("{you} is the receiver's name");
    }
  }
}

std::vector<social::Display> displays_for(const XmlElement& simulate, const Imports& imports,
                                          std::uint32_t group, Lowering& lowering) {
  std::vector<const XmlElement*> catalogues = imports.catalogues;
  if (catalogues.empty() && imports.is_whole && simulate.text_or("displays") == "own")
    lowering.diagnostics
        .report(Code::missing_element, simulate.value("displays")->span, "no SEDML is imported")
        .hint(R"(add <Import file="mine.sedml"/>)");
  const Path path = lowering.options.stdlib / "displays/library.sedml";
  std::optional<std::string> bytes =
      simulate.text_or("displays") != "own"
          ? lowering.assets.read(path, limits::source_bytes, simulate.name_span)
          : std::nullopt;
  if (const XmlElement* root =
          bytes ? lowering.documents.read(path, std::move(*bytes), {"SEDML"}, nullptr) : nullptr)
    catalogues.insert(catalogues.begin(), root);
  return sedml::lower_displays(catalogues, group, lowering);
}

/// A scene with no duration lasts until its gathering is over.
void wait_for_the_end(const XmlElement& simulate, Time length, Lowering& lowering) {
  XmlElement wait{.name_span = simulate.name_span};
  if (const XmlValue* start = simulate.value("start"))
    wait.attributes.push_back({"start_time", start->span, *start});
  lowering.draft.parts.emplace_back();
  Track(lowering, "gathering").add(wait, WaitAction{length});
}

/// Where the language has no phrases, there are none.
std::vector<Phrase> known_phrases(const XmlElement& scene, const Span& asked, const Imports& imports,
                                  Lowering& lowering) {
  const bool is_meeting = imports.society && imports.society->model.parameters.one_floor;
  std::vector<Phrase> phrases = phrases_in(imports.identities, is_meeting, lowering.diagnostics);
  siml::SimlFiles built_in(lowering);
  if (const auto path = lowering.assets.search().find_in_library("phrases", language_of(scene), ".siml"))
    built_in.read(*path, asked);
  const std::vector<Phrase> own = phrases;
  for (const Phrase& phrase : phrases_in(built_in.roots(), is_meeting, lowering.diagnostics)) {
    // Where a file has only replies for an act, something must still be said unasked.
    const auto displaces_it = [&](const Phrase& each) {
      return each.category == phrase.category && (!is_reply(each) || is_reply(phrase));
    };
    if (std::ranges::none_of(own, displaces_it)) phrases.push_back(phrase);
  }
  return phrases;
}

EnumArray<Pastime, bool, 3> pastimes_in(const XmlElement& simulate, Diagnostics& diagnostics) {
  EnumArray<Pastime, bool, 3> pastimes{};
  pastimes.fill(simulate.value("pastimes") == nullptr);
  std::vector<std::string> names(pastime_names.begin(), pastime_names.end());
  names.emplace_back("none");
  for (const XmlValue& word : listed_words(simulate.value("pastimes"))) {
    if (const auto place = siml::word_among(word, names, "pastime", diagnostics);
        place && *place < pastimes.size())
      pastimes[*place] = true;
  }
  return pastimes;
}

std::shared_ptr<Gathering> lower_simulation(const XmlElement& simulate, std::uint32_t group,
                                            const AgentCast& cast, const Imports& imports,
                                            Lowering& lowering) {
  const Program& program = lowering.draft.program;
  auto gathering = std::make_shared<Gathering>(Gathering{group});
  siml::read_keyword(simulate, "mode", social::mode_names, gathering->mode);
  siml::read_keyword(simulate, "distances", social::spacing_names, gathering->spacing);
  siml::read_number(simulate, "tempo", gathering->tempo);
  gathering->length = simulate.time("duration");
  gathering->pastimes = pastimes_in(simulate, lowering.diagnostics);
  const std::string speech = simulate.text_or("speech", "live");
  gathering->is_aloud_only_live = speech == "live";
  if (speech != "false") {
    gathering->phrases = speech == "live"
                             ? known_phrases(*cast.scene, simulate.name_span, imports, lowering)
                             : phrases_for(*cast.scene, simulate.value("speech")->span, imports, lowering);
  }
  for (std::uint32_t actor = 0; actor < cast.members.size(); ++actor) {
    const std::optional<Id<social::Member>> member = part_of(cast, actor, program.society->groups[group]);
    if (!member) continue;
    lowering.actor = {actor};
    const XmlElement bare{.name_span = simulate.name_span};
    gathering->cast.push_back({*member,
                               {actor},
                               gathering->phrases.empty() ? ""
                               : speech == "live"         ? voice_of(bare, lowering)
                                                          : speaking_voice_of(bare, lowering)});
  }
  const auto is_never_there = [&](const CastMember& part) {
    return !program.actors[part.actor.index].is_present && lowering.absent.contains(part.actor);
  };
  if (!gathering->cast.empty() && std::ranges::all_of(gathering->cast, is_never_there))
    lowering.diagnostics
        .report(Code::not_present, simulate.name_span, "no member of the group is present for the gathering")
        .hint("a member takes part while it is on the stage");
  gathering->displays =
      displays_for(simulate, imports, program.society->groups[gathering->group].number, lowering);
  lowering.assets.need_standard_faces(simulate.name_span);
  for (const Mood mood : all_values<Mood, 5>())
    gathering->faces[mood] =
        lowering.assets
            .expression({std::string(mood_faces[mood]), simulate.name_span}, lowering.search_path(simulate))
            .value_or(Id<Expression>());
  if (const XmlValue* start = simulate.value("start"))
    lowering.add_moment(*start, [gathering, end = lowering.draft.duration, span = start->span,
                                 &diagnostics = lowering.diagnostics](Time time) {
      gathering->start = time;
      if (end && time >= *end)
        diagnostics.report(Code::hidden_cue, span, "the scene is over before the gathering starts");
    });
  if (!lowering.draft.duration)
    wait_for_the_end(simulate, gathering->length.value_or(usual_gathering), lowering);
  return gathering;
}

}  // namespace

std::vector<Phrase> phrases_for(const XmlElement& scene, const Span& asked, const Imports& imports,
                                Lowering& lowering) {
  std::vector<Phrase> phrases = known_phrases(scene, asked, imports, lowering);
  if (phrases.empty()) {
    lowering.diagnostics
        .report(Code::missing_element, asked,
                fmt::format("there are no built-in phrases in '{}'", excerpt(language_of(scene))))
        .hint("add <Phrases> to the SIML");
  }
  return phrases;
}

std::vector<social::Style> read_styles(const AgentCast& cast, const Imports& imports, Lowering& lowering) {
  const bool gathers = !cast.groups.empty();
  auto actors = cast.scene->children_named("Actor");
  const auto names_profile = [](const XmlElement& actor) { return actor.value("profile") != nullptr; };
  if (!gathers && imports.identities.empty() && std::ranges::none_of(actors, names_profile)) return {};
  check_placeholders(imports.identities, lowering.diagnostics);
  const siml::Profiles profiles(imports.identities, lowering);
  std::vector<social::Style> styles;
  for (const XmlElement& actor : actors) {
    const social::Member* member = cast.members[styles.size()];
    styles.push_back(names_profile(actor) ? profiles.named(*actor.value("profile"))
                     : member != nullptr  ? profiles.of_member(*member)
                                          : social::Style());
  }
  return styles;
}

void lower_gathering(const AgentCast& cast, const Imports& imports, Direction& direction,
                     Lowering& lowering) {
  // A narrator has joined the cast since the styles were read.
  if (!direction.styles.empty()) direction.styles.resize(lowering.draft.program.actors.size());
  auto group = cast.groups.begin();
  for (const XmlElement& simulate : cast.scene->children_named("Simulate")) {
    const std::optional<std::uint32_t> place = *group++;
    std::shared_ptr<Gathering> gathering =
        place ? lower_simulation(simulate, *place, cast, imports, lowering) : nullptr;
    if (gathering && !gathering->cast.empty()) direction.gatherings.push_back(std::move(gathering));
  }
}

}  // namespace troupe
