#include "compiler/aml/lowering.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/program/cast.h"
#include "runtime/scenery/screens.h"

namespace troupe {

SearchPath Lowering::search_path(const XmlElement& element, const XmlElement* settings,
                                 std::initializer_list<std::string_view> names) const {
  const Path own_folder = element.name_span.file->path().parent_path();
  SearchPath folders;
  for (const Path& base : {root_folder, own_folder}) {
    for (const std::string_view name : names) {
      if (const XmlValue* library = settings != nullptr ? settings->value(name) : nullptr)
        folders.push_back(base / assets.search().path_of(library->text));
    }
  }
  folders.push_back(root_folder);
  folders.push_back(own_folder);
  return folders;
}

void Lowering::apply_settings(const XmlElement* settings) {
  if (settings == nullptr) return;
  if (const XmlValue* fps = settings->value("Fps"))
    rate = std::max(rate, std::optional(FrameRate(fps->number())));
  if (const XmlValue* duration = settings->value("Duration")) {
    draft.parts.back().duration = duration->time();
    draft.parts.back().duration_span = duration->span;
  }
}

std::optional<Id<Actor>> Lowering::find_actor(const XmlValue& name) const {
  std::vector<std::string> ids;
  for (const Id<Actor> each : cast_of(draft.program)) {
    if (ids.emplace_back(draft.program.actors[each.index].id) == name.text) return each;
  }
  if (name.text == narrator_id) {
    diagnostics
        .report(Code::unknown_actor, name.span, "the narrator has a voice and no body, and only speaks")
        .hint(R"(for one who is seen, add <Actor id="narrator"/>)");
    return std::nullopt;
  }
  const auto called = std::ranges::find(draft.program.actors, name.text, &Actor::name);
  const bool by_name = called != draft.program.actors.end() && !nearest_name(name.text, ids);
  Diagnostic* diagnostic = unknown_names.report(
      Code::unknown_actor, name, fmt::format("there is no actor '{}'", excerpt(name.text)), ids, diagnostics);
  if (diagnostic != nullptr && by_name && text_of(name.span) == name.text)
    diagnostic->hint("an actor is referred to by its id, not its name").fix(name.span, called->id, false);
  return std::nullopt;
}

bool Lowering::choose_actor(const XmlValue* name, const XmlElement& script) {
  if (name == nullptr && cast_of(draft.program).size() != 1) {
    diagnostics.report(Code::missing_attribute, script.name_span,
                       fmt::format("in a scene, <{}> needs a '{}' that names its actor", script.name,
                                   script.name == "bml" ? "characterId" : "body_id"));
    return false;
  }
  const std::optional<Id<Actor>> found = name != nullptr ? find_actor(*name) : Id<Actor>();
  actor = found.value_or(actor);
  return found.has_value();
}

void Lowering::add_moment(const XmlValue& when, std::function<void(Time)> settle) {
  const std::optional<TimeExpression> expression = read_time_expression(when, diagnostics);
  if (expression) draft.moments.push_back({*expression, when.span, std::move(settle)});
}

bool Lowering::read_target(const XmlValue& name, Target& target) const {
  if (const auto found = names.find(name.text); found != names.end()) {
    target = found->second;
    if (target.actor != actor) return true;
    diagnostics.report(Code::unknown_target, name.span,
                       fmt::format("'{}' cannot be its own target", name.text));
    return false;
  }
  if (lower_case(name.text) == "camera") return true;
  if (const std::size_t sign = name.text.find('@'); sign != std::string::npos) {
    const std::optional<ScreenSpot> spot = spot_named(name.text);
    const Prop* screen = spot ? prop_named(draft.program.scenery.get(), spot->screen) : nullptr;
    if (screen != nullptr && screen->page) {
      target = {point_on_screen(*screen, spot->shares), std::nullopt, name.text};
      return true;
    }
    diagnostics.report(
        Code::unknown_target, name.span,
        spot ? fmt::format("there is no screen '{}'", excerpt(spot->screen))
             : "a spot on a screen is written as slide@0.8,0.6, in shares from 0 to 1 across and down");
    return false;
  }
  const std::vector<std::string_view> words = split_words(name.text);
  target.point.emplace();
  Eigen::Index read = 0;
  for (const std::string_view word : words) {
    const std::optional<double> number = parse_number(word);
    if (words.size() == 3 && number && std::abs(*number) <= limits::coordinate)
      (*target.point)[read++] = static_cast<float>(*number);
  }
  if (read == 3) return true;
  std::vector<std::string> known = {"camera"};
  for (const auto& entry : names) known.push_back(entry.first);
  if (names.empty() && !nearest_name(name.text, known)) known.clear();
  Diagnostic* diagnostic = unknown_names.report(
      Code::unknown_target, name, fmt::format("there is no '{}' on the stage", excerpt(name.text)), known,
      diagnostics);
  if (diagnostic != nullptr && known.empty())
    diagnostic->hint("a lone actor's target is camera, or X, Y and Z in metres, such as '1 1.5 2'");
  return false;
}

bool Lowering::read_target(const XmlElement& action, Target& target) const {
  const bool has_x = action.child("XCoor") != nullptr;
  const bool has_z = action.child("ZCoor") != nullptr;
  if (const XmlElement* named = action.child("Target")) {
    if (!has_x && !has_z && action.child("YCoor") == nullptr)
      return named->content.valid && read_target(named->content, target);
    diagnostics.report(Code::conflicting_values, named->name_span,
                       fmt::format("<{}> has both a <Target> and coordinates; keep one", action.name));
    return false;
  }
  if (!has_x || !has_z) {
    if (!action.faulty) {
      diagnostics.report(Code::missing_element, action.name_span,
                         fmt::format("<{}> needs {}", action.name,
                                     has_x   ? "a <ZCoor>"
                                     : has_z ? "an <XCoor>"
                                             : "<XCoor> and <ZCoor>, or a <Target>"));
    }
    return false;
  }
  const XmlValue* y = action.value("YCoor");
  const float height = y != nullptr
                           ? static_cast<float>(y->number())
                           : skeleton_of(performer(), assets.library()).centre[Joint::l_eyeball_joint].y();
  target.point.emplace(action.number_or("XCoor", 0), height, action.number_or("ZCoor", 0));
  return true;
}

DraftCue& Track::add(const XmlElement& element, std::optional<Action> action) {
  std::vector<DraftCue>& cues = lowering_.draft.cues;
  const SourceFile& file = *element.name_span.file;
  DraftCue& added = cues.emplace_back(DraftCue{.span = element.name_span,
                                               .start_span = element.name_span,
                                               .previous = previous_,
                                               .part = lowering_.draft.parts.size() - 1,
                                               .actor = lowering_.actor.index,
                                               .broken = !action || element.faulty});
  previous_ = cues.size() - 1;
  added.cue = {element.text_or("id"), name_, number_, added.broken ? WaitAction() : std::move(*action)};
  added.cue.mask = mask_;
  added.cue.reason = {file.path(), file.line_at(element.name_span.begin)};
  if (const XmlValue* id = element.value("id")) added.id_span = id->span;
  if (const XmlValue* priority = element.value("Priority")) added.cue.priority = priority->number();

  // <TTS> has as attributes what the other cues have as a child.
  const XmlElement* start_element = element.child("StartTime");
  if (const XmlValue* start = element.value(start_element != nullptr ? "StartTime" : "start_time")) {
    const std::optional<TimeExpression> expression = read_time_expression(*start, lowering_.diagnostics);
    added.start = expression.value_or(TimeExpression());
    added.start_span = start->span;
    added.broken = added.broken || !expression;
  }
  if (start_element != nullptr || element.name == "TTS") {
    if (const XmlValue* at = (start_element != nullptr ? *start_element : element).value("at"))
      added.own_point = read_point_name(*at);
  }
  return added;
}

}  // namespace troupe
