#include "compiler/editor/hover.h"

#include <fmt/core.h>

#include "compiler/editor/names.h"
#include "compiler/xml/value_check.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"

namespace troupe::editor {
namespace {

/// Empty for a value that may be any text.
std::string what_it_takes(const ValueRule& rule) {
  const std::string expected = expectation_of(rule);
  return expected.empty() ? "" : fmt::format("Takes {}.", expected);
}

template <class Rule>
std::string listing_of(std::string_view heading, const std::vector<Rule>& rules) {
  std::vector<std::string> names;
  names.reserve(rules.size());
  for (const Rule& rule : rules) names.push_back(rule.required ? rule.name + " (required)" : rule.name);
  return names.empty() ? "" : fmt::format("{} {}.", heading, list_words(names, "and"));
}

void add_times(const TimedCue& cue, bool estimated, Hover& hover) {
  std::vector<std::string> points;
  for (const auto& [name, time] : cue.points) {
    if (!find_name(point_names, name) || (time != cue.start && time != cue.end))
      points.push_back(fmt::format("{} at {}", name, format_time(time)));
  }
  hover.paragraphs.push_back(fmt::format(
      "{}, from {} to {}{}{}{}", cue.summary, format_time(cue.start), format_time(cue.end),
      points.empty() ? "" : "; ", list_words(points, "and"), estimated ? " (speech is estimated)." : "."));
}

/// From this document's own check or, failing that, from that of a script which names it.
void add_cue_times(const Query& query, const std::function<bool(const TimedCue&)>& is_wanted, Hover& hover) {
  constexpr std::size_t most_shown = 4;
  query.project().check();
  std::vector<const Document*> checks = {&query.document()};
  for (const auto& [uri, other] : query.project().documents()) {
    if (other.sought.contains(query.document().real)) checks.push_back(&other);
  }
  for (const Document* checked : checks) {
    const bool estimated = std::ranges::any_of(checked->cues, &TimedCue::is_speech);
    std::size_t shown = 0;
    for (const TimedCue& cue : checked->cues) {
      if (is_wanted(cue) && ++shown <= most_shown) add_times(cue, estimated, hover);
    }
    if (shown > 0) return;
  }
}

void add_own_times(const Query& query, const Element& element, Hover& hover) {
  const std::string_view id = query.outline().value(element, "id");
  const auto line = static_cast<int>(query.document().buffer->position_of(element.name_span.begin).line) + 1;
  add_cue_times(
      query,
      [&](const TimedCue& cue) {
        return cue.id == id && cue.file == query.document().real &&
               (!id.empty() || (cue.line == line && cue.is_speech == is_speech(element)));
      },
      hover);
}

std::optional<Hover> element_hover(const Query& query) {
  const Element& element = *query.cursor().element;
  const Typing typing = query.typing_of(&element);
  if (typing.rule == nullptr) return std::nullopt;
  Hover hover{query.cursor().span, fmt::format("<{}>", element.name), {typing.declaration.documentation}};
  if (is_cue(element) && rule_named(typing.rule->attributes, "id") != nullptr)
    add_own_times(query, element, hover);
  if (typing.rule->value) hover.paragraphs.push_back(what_it_takes(*typing.rule->value));
  hover.paragraphs.push_back(listing_of("Attributes:", typing.rule->attributes));
  hover.paragraphs.push_back(
      listing_of(typing.rule->prose ? "Holds text, with" : "Holds", typing.rule->children));
  return hover;
}

std::optional<Hover> attribute_hover(const Query& query) {
  const Cursor& cursor = query.cursor();
  const Typing typing = query.typing_of(cursor.element);
  const AttributeRule* rule =
      typing.rule == nullptr ? nullptr : rule_named(typing.rule->attributes, query.text(cursor.span));
  if (rule == nullptr) return std::nullopt;
  return Hover{
      cursor.span,
      fmt::format("{} of <{}>{}", rule->name, cursor.element->name, rule->required ? ", required" : ""),
      {query.tools().notes().attribute(typing.declaration, rule->name).documentation,
       what_it_takes(rule->value)}};
}

std::optional<Hover> name_hover(const Query& query) {
  const std::optional<Slot> slot = slot_at(query);
  std::optional<Name> name = slot ? name_in(*slot, query) : std::nullopt;
  if (!name) return std::nullopt;
  if (const std::optional<Code> code = code_named(name->text);
      code && query.cursor().spot == Cursor::Spot::aside)
    name->meaning = info_of(*code).meaning;
  // An author's own gestures are read only when asked about.
  if (name->meaning.empty() && extension_of(name->file) == ".gesture") {
    const std::optional<Program> program = query.tools().check(name->file).compilation.program;
    if (program && program->library.gestures.size() == 1 && !program->actors.empty() &&
        !program->actors[0].cues.empty()) {
      const Gesture& gesture = *program->library.gestures.begin();
      name->meaning = gesture.meaning;
      name->detail = gesture_detail(gesture.category, program->actors[0].cues[0].phases);
    }
  }
  if (name->meaning.empty() && name->detail.empty()) return std::nullopt;
  Hover hover{slot->word, name->text, {name->meaning, name->detail}};
  const std::string& id = name->kind == NameKind::cue ? name->text : slot->qualifier;
  if (name->kind == NameKind::cue || (name->kind == NameKind::point && !id.empty()))
    add_cue_times(
        query, [&](const TimedCue& cue) { return cue.id == id; }, hover);
  return hover;
}

std::string markdown_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*_[]<&").find(c) != std::string_view::npos) escaped += '\\';
    escaped += is_space(c) ? ' ' : c;
  }
  return escaped;
}

}  // namespace

std::optional<Hover> hover_at(const Query& query) {
  const Cursor& cursor = query.cursor();
  if (cursor.spot == Cursor::Spot::element_name) return element_hover(query);
  if (cursor.spot == Cursor::Spot::attribute_name) return attribute_hover(query);
  if (cursor.spot != Cursor::Spot::value || query.text(cursor.attribute->name) != "id" ||
      !is_cue(*cursor.element))
    return name_hover(query);
  Hover hover{cursor.span, std::string(query.text(cursor.span))};
  add_own_times(query, *cursor.element, hover);
  return hover.paragraphs.empty() ? std::nullopt : std::optional(std::move(hover));
}

std::string hover_text(const Hover& hover, bool markdown) {
  std::string text = markdown ? fmt::format("**{}**", markdown_escaped(hover.title)) : hover.title;
  for (const std::string& paragraph : hover.paragraphs) {
    if (!paragraph.empty()) text.append("\n\n").append(markdown ? markdown_escaped(paragraph) : paragraph);
  }
  return text;
}

}  // namespace troupe::editor
