#include "compiler/siml/event_lowering.h"

#include <fmt/core.h>

#include "compiler/siml/values.h"
#include "compiler/source/time_report.h"
#include "runtime/base/text.h"

namespace troupe::siml {
namespace {

using social::Event;
using social::EventKind;

std::optional<Event> event_in(const XmlElement& element, const Roll& roll, bool is_whole,
                              Diagnostics& diagnostics) {
  if (element.faulty) return std::nullopt;
  const auto member_named = [&](const XmlValue& name) {
    const auto found = roll.find(name.text);
    if (!found && is_whole) roll.report_unknown(Code::unknown_member, name, "", diagnostics);
    return found;
  };
  Event event{find_name(social::event_names, element.name).value_or(EventKind::act)};
  const XmlValue* at = element.value("At");
  const XmlValue* name = element.value(event.kind == EventKind::act ? "By" : "Member");
  if (at == nullptr || name == nullptr) return std::nullopt;
  const std::optional<Time> time = read_time(at->text, at->span, diagnostics, limits::simulation);
  const auto member = member_named(*name);
  if (const XmlValue* to = element.value("To"); to != nullptr && !is_whole_group(to->text)) {
    event.receiver = member_named(*to);
    if (!event.receiver) return std::nullopt;
  }
  if (!time || !member) return std::nullopt;
  event.at = *time;
  event.member = *member;
  read_keyword(element, "Category", social::category_names, event.category);
  read_number(element, "Success", event.success);
  return event;
}

void check_presence(std::span<const WrittenEvent> events, const Roll& roll, Diagnostics& diagnostics) {
  std::vector<bool> is_there(roll.members.size(), true);
  for (const auto& [event, element] : events | std::views::reverse) {
    if (event.kind != EventKind::act) is_there[event.member.index] = event.kind == EventKind::leave;
  }
  for (const WrittenEvent& written : events) {
    const Event& event = written.event;
    const auto refuse = [&](const char* attribute, Id<social::Member> member, std::string_view problem) {
      diagnostics.report(
          Code::bad_event, written.element->value(attribute)->span,
          fmt::format("'{}' {}", excerpt(roll.members[member.index].agent->text_or("Name")), problem));
    };
    const bool is_present = is_there[event.member.index];
    if (event.kind != EventKind::act) {
      const bool joins = event.kind == EventKind::join;
      if (joins == is_present)
        refuse("Member", event.member, joins ? "is already there by then" : "has already left by then");
      is_there[event.member.index] = joins;
    } else if (!is_present) {
      refuse("By", event.member, "is not there at that time");
    } else if (event.receiver == event.member) {
      refuse("To", event.member, "cannot be both parties to an act");
    } else if (event.receiver && !is_there[event.receiver->index]) {
      refuse("To", *event.receiver, "is not there at that time");
    }
  }
}

}  // namespace

std::vector<std::vector<WrittenEvent>> lower_events(const Roots& roots, std::span<const Roll> rolls,
                                                    bool is_whole, Diagnostics& diagnostics) {
  std::vector<std::vector<WrittenEvent>> events(rolls.size());
  for (const XmlElement* list : gather(roots, "Events")) {
    std::uint32_t group = 1;
    read_number(*list, "GroupId", group);
    const auto roll = std::ranges::find(rolls, group, &Roll::number);
    if (roll == rolls.end()) {
      if (!is_whole) continue;
      const XmlValue* id = list->value("GroupId");
      diagnostics
          .report(Code::unknown_member, id != nullptr ? id->span : list->name_span,
                  fmt::format("these events are for group {}, which has no members", group))
          .hint(R"(if another file has them, add <Import file="..."/>)");
      continue;
    }
    for (const XmlElement& element : list->children) {
      if (const std::optional<Event> event = event_in(element, *roll, is_whole, diagnostics))
        events[static_cast<std::size_t>(roll - rolls.begin())].push_back({*event, &element});
    }
  }
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    std::ranges::stable_sort(events[i], {}, [](const WrittenEvent& each) {
      return std::pair(each.event.at, each.event.kind == EventKind::act);
    });
    // An event that is lost may be the one that explains the others.
    if (diagnostics.error_count() == 0) check_presence(events[i], rolls[i], diagnostics);
  }
  return events;
}

}  // namespace troupe::siml
