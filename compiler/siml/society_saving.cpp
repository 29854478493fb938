#include "compiler/siml/society_saving.h"

#include <fmt/core.h>
#include <utility>

#include "compiler/siml/event_lowering.h"
#include "compiler/siml/group_lowering.h"
#include "compiler/siml/markup_edits.h"
#include "compiler/siml/relationships.h"

namespace troupe::siml {
namespace {

using namespace social;

/// Puts a bond's values in place of those that `written` has, and returns the rest.
Lines save_bond(const Bond& bond, const GroupModel& model, const XmlElement* written, MarkupEdits& edits) {
  Lines missing;
  const auto save = [&](std::string_view name, const std::string& value) {
    std::string markup = fmt::format("<{0}>{1}</{0}>", name, value);
    if (const XmlElement* old = written != nullptr ? written->child(name) : nullptr) {
      edits.replace(*old, std::move(markup));
    } else {
      missing.push_back(std::move(markup));
    }
  };
  for (const auto& [name, field] : bond_parts) save(name, fmt::format("{:.6f}", bond.*field));
  save("Stage", escaped(model.relationship_stages[bond.stage.index].name));
  return missing;
}

void save_bonds(const GroupState& state, const Roll& roll, MarkupEdits& edits, Diagnostics& diagnostics) {
  const GroupState first(*state.group, *state.model);
  for (std::uint32_t from = 0; from < state.size(); ++from) {
    const Listing& listing = roll.members[from];
    const Relationships written(listing.membership, roll, false, diagnostics);
    Lines added;
    for (std::uint32_t to = 0; to < state.size(); ++to) {
      if (to == from || state.bonds(from, to) == first.bonds(from, to)) continue;
      const XmlElement* relationship = written.with(Id<Member>{to});
      const Lines missing = save_bond(state.bonds(from, to), *state.model, relationship, edits);
      if (relationship != nullptr) {
        edits.append(*relationship, missing);
      } else {
        add_within(added, fmt::format(R"(<Relationship With="{}">)", roll.members[to].number), missing,
                   "Relationship");
      }
    }
    if (listing.membership != nullptr && listing.membership->child("IdInGroup") != nullptr) {
      edits.append(*listing.membership, added);
      continue;
    }
    // The others now refer to it by this number.
    added.insert(added.begin(), fmt::format("<IdInGroup>{}</IdInGroup>", listing.number));
    Lines group;
    add_within(group, fmt::format(R"(<Group Id="{}">)", roll.number), added, "Group");
    listing.membership != nullptr ? edits.append(*listing.membership, added)
                                  : edits.append(*listing.agent, group);
  }
}

/// Returns the events that say who is absent.
Lines save_events(const GroupState& state, const GroupClock& clock, std::span<const WrittenEvent> events,
                  MarkupEdits& edits) {
  std::vector<bool> moves_again(state.size());
  std::vector<bool> is_there(state.size());
  for (const std::size_t member : state.present) is_there[member] = true;
  for (const auto& [event, element] : events) {
    const bool is_move = event.kind != EventKind::act;
    const std::size_t member = event.member.index;
    const bool is_to_come = event.at > clock.now - (is_move ? Time() : clock.step);
    // Members of a live group come and go when no event says so.
    const bool can_happen = is_move
                                ? is_there[member] == (event.kind == EventKind::leave)
                                : is_there[member] && (!event.receiver || is_there[event.receiver->index]);
    if (!is_to_come || !can_happen) {
      edits.remove(*element);
      continue;
    }
    if (is_move) {
      moves_again[member] = true;
      is_there[member] = event.kind == EventKind::join;
    }
    std::string markup = "<" + element->name;
    for (const XmlAttribute& attribute : element->attributes) {
      markup += fmt::format(
          R"( {}="{}")", attribute.name,
          attribute.name == "At"
              ? fmt::format("{:.12g}s",
                            std::max(0.0, std::ceil(to_seconds(event.at - clock.now) * 1000 - 1e-3) / 1000))
              : escaped(attribute.value.text));
    }
    edits.replace(*element, markup + "/>");
  }
  Lines absences;
  for (std::size_t member = 0; member < state.size(); ++member) {
    if (!state.is_present(member) && !moves_again[member])
      absences.push_back(fmt::format(R"(<Leave At="0" Member="{}"/>)", state.member(member).number));
  }
  return absences;
}

bool matches(const Roll& roll, const Group& group) {
  return roll.number == group.number &&
         std::ranges::equal(roll.members, group.members, {}, &Listing::number, &Member::number);
}

}  // namespace

Result<std::string> saved_society(const Society& society, const GroupState& state, const GroupClock& clock,
                                  const Schemas& schemas) {
  const Error damaged{"the program is damaged: the SIML that it holds does not describe its group"};
  Diagnostics diagnostics;
  Documents documents(schemas, diagnostics);
  Parameters parameters({});
  const XmlElement* root = documents.read("final.siml", society.source, {"SIML"}, &parameters);
  if (root == nullptr || diagnostics.error_count() > 0) return damaged;
  const std::vector<Roll> rolls = call_rolls({root}, diagnostics);
  const auto events = lower_events({root}, rolls, true, diagnostics);
  const Group& group = *state.group;
  const auto roll = std::ranges::find_if(rolls, [&](const Roll& each) { return matches(each, group); });
  if (roll == rolls.end() || diagnostics.error_count() > 0) return damaged;

  const SourceFile& file = *root->name_span.file;
  MarkupEdits edits(file);
  save_bonds(state, *roll, edits, diagnostics);
  const std::vector<WrittenEvent>& own = events[static_cast<std::size_t>(roll - rolls.begin())];
  Lines absences = save_events(state, clock, own, edits);
  for (const XmlElement& list : root->children_named("Events")) {
    if (list.value("GroupId") != nullptr ? list.value("GroupId")->number() != group.number
                                         : group.number != 1)
      continue;
    edits.append(list, std::exchange(absences, {}));
    break;
  }
  if (!absences.empty()) {
    Lines list;
    add_within(list, fmt::format(R"(<Events GroupId="{}">)", group.number), absences, "Events");
    edits.append(*root, list);
  }
  return edits.apply(0, file.text().size());
}

Result<std::string> society_after(const Society& society, Time duration, const Schemas& schemas) {
  Society saved{.source = society.source};
  for (std::uint32_t place = 0; place < society.groups.size(); ++place) {
    if (std::ranges::count(society.moved, place, &MovedBond::group) == 0) continue;
    GroupState state = state_at_start(society.groups[place], society.model);
    take_moved_bonds(society, place, state);
    for (const Event& event : state.group->events) {
      if (event.kind != EventKind::act && event.at <= duration)
        state.set_present(event.member.index, event.kind == EventKind::join);
    }
    Result<std::string> source = saved_society(saved, state, {duration}, schemas);
    if (!source) return source;
    saved.source = std::move(*source);
  }
  return saved.source;
}

bool is_siml(const std::string& bytes, const Schemas& schemas) {
  Diagnostics diagnostics;
  Documents documents(schemas, diagnostics);
  Parameters parameters({});
  return documents.read("earlier.siml", bytes, {"SIML"}, &parameters) != nullptr;
}

}  // namespace troupe::siml
