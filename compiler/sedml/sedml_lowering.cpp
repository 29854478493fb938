#include "compiler/sedml/sedml_lowering.h"

#include <fmt/core.h>

#include "compiler/draft/faceless.h"
#include "compiler/siml/values.h"
#include "compiler/siml/words.h"
#include "runtime/base/text.h"
#include "runtime/formats/asset_loading.h"

namespace troupe::sedml {
namespace {

using namespace social;

constexpr std::size_t most_displays = 2000;

template <class Enum, std::size_t Size>
std::vector<Enum> keywords_in(const XmlElement& parent, std::string_view name,
                              const EnumNames<Enum, Size>& names) {
  std::vector<Enum> found;
  for (const XmlElement& child : parent.children_named(name)) {
    if (const std::optional<Enum> value = find_name(names, child.content.text)) found.push_back(*value);
  }
  return found;
}

std::vector<AgentKind> kinds_in(const XmlElement& context, std::string_view name, Diagnostics& diagnostics) {
  std::vector<AgentKind> kinds;
  for (const XmlElement& element : context.children_named(name)) {
    AgentKind& kind = kinds.emplace_back(AgentKind{keywords_in(element, "Gender", gender_names),
                                                   keywords_in(element, "AgeGroup", age_group_names)});
    for (const XmlElement& culture : element.children_named("Culture"))
      kind.cultures.push_back(siml::culture_of(culture.content, diagnostics));
  }
  return kinds;
}

UseContext context_in(const XmlElement& element, Diagnostics& diagnostics) {
  UseContext context{keywords_in(element, "InteractionPhase", phase_names),
                     keywords_in(element, "InteractionRole", role_names),
                     kinds_in(element, "DisplayAgent", diagnostics),
                     kinds_in(element, "DestinationAgent", diagnostics)};
  for (const XmlElement& interaction : element.children_named("Interaction")) {
    for (const XmlElement& type : interaction.children) {
      ActKind kind;
      siml::read_number(type, "MinSuccess", kind.least_success);
      siml::read_number(type, "MaxSuccess", kind.most_success);
      if (kind.least_success > kind.most_success)
        diagnostics.report(Code::conflicting_values, type.name_span, "MinSuccess is above MaxSuccess");
      const PerCategory<bool> chosen =
          siml::categories_in(type.content.text.empty() ? nullptr : &type.content, diagnostics);
      for (const Category category : all_categories) {
        kind.category = category;
        if (chosen[category]) context.acts.push_back(kind);
      }
    }
  }
  return context;
}

bool load_motion(const XmlValue& file, Display& display, const FrontEnd& front_end) {
  Assets& assets = front_end.assets;
  const SearchPath folders = {file.span.file->path().parent_path()};
  const Path typed = assets.search().path_of(file.text);
  if (is_clip_file(typed)) {
    const std::optional<Path> path = assets.find(file, folders);
    display.clip = path ? assets.clip_at(*path, {}, file.span) : std::nullopt;
  } else if (extension_of(typed) == ".ex" ||
             (extension_of(typed) != ".gesture" && (display.type == DisplayType::facial_expression ||
                                                    display.type == DisplayType::facial_illustrator))) {
    display.face = assets.expression(file, folders);
  } else {
    display.gesture = assets.gesture(file, folders);
    // These go with any mood, so their own faces would only hide it.
    const bool is_plain = display.type == DisplayType::illustrator || display.type == DisplayType::deictic ||
                          display.type == DisplayType::postural_shift;
    if (display.gesture && is_plain) display.gesture = without_face(*display.gesture, assets.library());
  }
  const bool is_loaded = display.gesture || display.face || display.clip;
  if (is_loaded && display.type == DisplayType::postural_shift && !display.gesture)
    front_end.diagnostics.report(Code::conflicting_values, file.span,
                                 "a PosturalShift is held, so it must be a gesture");
  return is_loaded;
}

std::optional<Display> display_in(const XmlElement& element, const FrontEnd& front_end) {
  if (element.faulty) return std::nullopt;
  Display display{element.text_or("Name")};
  siml::read_keyword(element, "Type", display_type_names, display.type);
  display.duration = element.time("Duration");
  if (display.duration == Time()) display.duration.reset();
  for (const auto& [name, field] :
       {std::pair("Immediacy", &Display::immediacy), {"Relaxation", &Display::relaxation}}) {
    if (!trim(element.text_or(name)).empty()) siml::read_number(element, name, display.*field);
  }
  siml::read_number(element, "Responsiveness", display.responsiveness);
  siml::read_number(element, "Frequency", display.frequency);
  if (const XmlElement* context = element.child("UseContext"))
    display.context = context_in(*context, front_end.diagnostics);
  const XmlValue* file = element.value(element.child("File") != nullptr ? "File" : "Name");
  return file != nullptr && load_motion(*file, display, front_end) ? std::optional(std::move(display))
                                                                   : std::nullopt;
}

/// With no group, all of them.
std::vector<const XmlElement*> elements_for(std::span<const XmlElement* const> roots,
                                            std::optional<std::uint32_t> group, Diagnostics& diagnostics) {
  std::vector<const XmlElement*> elements;
  for (const XmlElement* root : roots) {
    std::map<std::pair<std::string, std::string>, Span> given;
    for (const XmlElement& element : root->children_named("SEDisplay")) {
      const XmlValue* name = element.value("Name");
      if (name == nullptr) continue;
      if (const auto [first, is_new] =
              given.emplace(std::pair(name->text, element.text_or("GroupId")), name->span);
          !is_new) {
        diagnostics
            .report(Code::duplicate_id, name->span,
                    fmt::format("there is already a display '{}'", excerpt(name->text)))
            .note(first->second, "it is first given here");
      }
      if (group && element.text_or("GroupId", std::to_string(*group)) != std::to_string(*group)) continue;
      if (group)
        std::erase_if(elements,
                      [&](const XmlElement* earlier) { return earlier->text_or("Name") == name->text; });
      if (elements.size() == most_displays) {
        diagnostics.report(Code::limit_exceeded, element.name_span,
                           "the catalogue is past the limit of 2,000 displays");
        return {};
      }
      elements.push_back(&element);
    }
  }
  return elements;
}

Action action_of(const Display& display) {
  using std::chrono::milliseconds;
  if (display.gesture) return GestureAction{*display.gesture};
  if (display.clip) return ClipAction{*display.clip, 1, 1, false};
  return ExpressionAction{display.face.value_or(Id<Expression>()),
                          {{Shape::linear, milliseconds(300), 1},
                           {Shape::linear, milliseconds(900), 1},
                           {Shape::linear, milliseconds(300), 0}}};
}

}  // namespace

std::vector<Display> lower_displays(std::span<const XmlElement* const> roots, std::uint32_t group,
                                    const FrontEnd& front_end) {
  std::vector<Display> displays;
  for (const XmlElement* element : elements_for(roots, group, front_end.diagnostics)) {
    if (element->number_or("Frequency", 1) == 0) continue;
    if (std::optional<Display> display = display_in(*element, front_end))
      displays.push_back(std::move(*display));
  }
  return displays;
}

Draft draft_of_catalogue(const XmlElement& root, const FrontEnd& front_end) {
  const SourceFile& file = *root.name_span.file;
  Draft draft{.parts = {ScriptPart()}};
  draft.program.name = file.path().stem();
  draft.program.actors.push_back({.appearance = *appearance_from({})});
  const std::array roots = {&root};
  for (const XmlElement* element : elements_for(roots, std::nullopt, front_end.diagnostics)) {
    const std::optional<Display> display = display_in(*element, front_end);
    if (!display) continue;
    const Span& span = element->name_span;
    DraftCue cue{
        {.action = action_of(*display), .reason = {file.path(), file.line_at(span.begin)}}, span, span, span};
    if (!draft.cues.empty()) cue.previous = draft.cues.size() - 1;
    draft.cues.push_back(std::move(cue));
  }
  return draft;
}

}  // namespace troupe::sedml
