#include "compiler/scene/gathering_lowering.h"

#include <fmt/core.h>

#include "compiler/aml/voice_lowering.h"
#include "compiler/sedml/sedml_lowering.h"
#include "compiler/siml/profiles.h"
#include "compiler/siml/values.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/motion/obstruction.h"
#include "runtime/program/gathering.h"

namespace troupe {
namespace {

constexpr Time usual_gathering = std::chrono::minutes(1);

std::optional<Id<social::Member>> part_of(const AgentCast& cast, std::size_t actor, const Program& program) {
  if (!cast.group) return std::nullopt;
  const std::vector<social::Member>& members = program.society->groups[*cast.group].members;
  for (std::uint32_t i = 0; i < members.size(); ++i) {
    if (&members[i] == cast.members[actor]) return Id<social::Member>{i};
  }
  return std::nullopt;
}

std::vector<Phrase> phrases_in(const siml::Roots& roots) {
  std::vector<Phrase> phrases;
  for (const XmlElement* table : siml::gather(roots, "Phrases")) {
    for (const XmlElement& element : table->children) {
      Phrase& phrase = phrases.emplace_back();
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

std::shared_ptr<Gathering> gathering_of(const XmlElement& simulate, const AgentCast& cast,
                                        const Imports& imports, Lowering& lowering) {
  const Program& program = lowering.draft.program;
  auto gathering = std::make_shared<Gathering>(Gathering{cast.group.value_or(0)});
  siml::read_keyword(simulate, "mode", social::mode_names, gathering->mode);
  siml::read_keyword(simulate, "distances", social::spacing_names, gathering->spacing);
  siml::read_number(simulate, "tempo", gathering->tempo);
  gathering->length = simulate.time("duration");
  const XmlValue* speech = simulate.text_or("speech") == "true" ? simulate.value("speech") : nullptr;
  for (std::uint32_t actor = 0; actor < cast.members.size(); ++actor) {
    const std::optional<Id<social::Member>> member = part_of(cast, actor, program);
    if (!member || lowering.absent.contains({actor})) continue;
    lowering.actor = {actor};
    gathering->cast.push_back(
        {*member,
         {actor},
         speech != nullptr ? speaking_voice_of({.name_span = simulate.name_span}, lowering) : ""});
  }
  if (gathering->cast.empty() && !lowering.absent.empty())
    lowering.diagnostics
        .report(Code::not_present, simulate.name_span, "no member of the group is present for the gathering")
        .hint("a member takes part only if it is there once all its entrances and exits are over");
  if (speech != nullptr) gathering->phrases = phrases_for(*cast.scene, speech->span, imports, lowering);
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

bool is_placed(const XmlElement& actor) {
  return std::ranges::any_of(std::array{"x", "z", "at", "sit"},
                             [&](const char* name) { return actor.attribute(name) != nullptr; });
}

}  // namespace

std::vector<Phrase> phrases_for(const XmlElement& scene, const Span& asked, const Imports& imports,
                                Lowering& lowering) {
  std::vector<Phrase> phrases = phrases_in(imports.identities);
  const std::string tag = lower_case(scene.text_or("lang", "en"));
  const std::string language = tag.substr(0, tag.find_first_of("-_"));
  siml::SimlFiles built_in(lowering);
  if (const auto path = lowering.assets.search().find_in_library("phrases", language, ".siml"))
    built_in.read(*path, asked);
  const std::vector<Phrase> own = phrases;
  for (const Phrase& phrase : phrases_in(built_in.roots())) {
    if (std::ranges::count(own, phrase.category, &Phrase::category) == 0) phrases.push_back(phrase);
  }
  if (phrases.empty()) {
    lowering.diagnostics
        .report(Code::missing_element, asked,
                fmt::format("there are no built-in phrases in '{}'", excerpt(language)))
        .hint("add <Phrases> to the SIML");
  }
  return phrases;
}

void scatter_members(const AgentCast& cast, Lowering& lowering) {
  Program& program = lowering.draft.program;
  if (cast.scene->child("Dialogue") != nullptr || cast.scene->child("Pair") != nullptr) return;
  std::vector<std::size_t> loose;
  std::vector<Vector2> taken;
  for (const XmlElement& element : cast.scene->children_named("Actor")) {
    const std::size_t actor = loose.size() + taken.size();
    if (part_of(cast, actor, program) && !is_placed(element)) {
      loose.push_back(actor);
    } else {
      taken.push_back(program.actors[actor].start.position);
    }
  }
  // A sunflower's seeds, on a floor that is wider than it is deep.
  constexpr float apart = 1.55F;
  constexpr int most_tries = 20'000;
  auto next = loose.begin();
  for (int seed = 0; seed < most_tries && next != loose.end(); ++seed) {
    const Vector2 point =
        turned({0, 0.25F * std::sqrt(static_cast<float>(seed))}, 2.39996F * static_cast<float>(seed))
            .cwiseProduct(Vector2(1.5F, 0.6F));
    const auto is_near = [&](const Vector2& other) { return (other - point).norm() < apart; };
    const auto cuts_off = [&](const Obstacle& obstacle) {
      for (int step = 0; step <= 16; ++step) {
        const float part = static_cast<float>(step) / 16;
        const bool is_at_point = step == 16;
        if (obstacle.bottom < 2 && (is_at_point || obstacle.top > 1) &&
            patch_of(obstacle).distance_to(part * point) < (is_at_point ? 0.5F : 0.2F))
          return true;
      }
      return false;
    };
    if (std::ranges::any_of(taken, is_near) ||
        (program.scenery && std::ranges::any_of(program.scenery->obstacles, cuts_off)))
      continue;
    program.actors[*next++].start = {point, heading_of(Vector2(0, 3) - point)};
    taken.push_back(point);
  }
}

std::vector<social::Style> read_styles(const AgentCast& cast, const Imports& imports, Lowering& lowering) {
  const bool gathers = cast.group && cast.scene->child("Simulate") != nullptr;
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
  if (const XmlElement* simulate = cast.group ? cast.scene->child("Simulate") : nullptr)
    direction.gathering = gathering_of(*simulate, cast, imports, lowering);
}

}  // namespace troupe
