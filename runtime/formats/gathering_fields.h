#pragma once

#include <set>

#include "runtime/formats/society_fields.h"
#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"

namespace troupe::program_fields {

constexpr const auto& names_of(social::DisplayType) { return social::display_type_names; }
constexpr const auto& names_of(social::Phase) { return social::phase_names; }
constexpr const auto& names_of(social::Role) { return social::role_names; }
constexpr const auto& names_of(social::Mode) { return social::mode_names; }
constexpr const auto& names_of(social::Spacing) { return social::spacing_names; }

void fields(auto& io, Is<social::Style> auto& style) {
  for (const social::StyleNumber& each : social::style_numbers) {
    if (io.has_or(each.name, true)) io(each.name, style.*each.field, {each.lowest, each.highest});
  }
  io("Arrangements", style.arrangements);
  io("Walk", style.walk);
  optional_field(io, "Aversion", style.aversion, {5, 60});
}

void fields(auto& io, Is<social::AgentKind> auto& kind) {
  io("genders", kind.genders);
  io("ages", kind.ages);
  io("cultures", kind.cultures);
}

void fields(auto& io, Is<social::ActKind> auto& kind) {
  io("category", kind.category);
  io("least_success", kind.least_success, shares);
  io("most_success", kind.most_success, shares);
}

void fields(auto& io, Is<social::Display> auto& display) {
  io("name", display.name);
  io("type", display.type);
  io("gesture", display.gesture);
  io("face", display.face);
  io("clip", display.clip);
  io("duration", display.duration);
  io("immediacy", display.immediacy, shares);
  io("relaxation", display.relaxation, shares);
  io("responsiveness", display.responsiveness, shares);
  io("frequency", display.frequency, shares);
  io("phases", display.context.phases);
  io("roles", display.context.roles);
  io("performers", display.context.performers);
  io("destinations", display.context.destinations);
  io("acts", display.context.acts);
  const std::array kinds = {display.gesture.has_value(), display.face.has_value(), display.clip.has_value()};
  io.require(std::ranges::count(kinds, true) == 1, "a display is a gesture, a face or a clip");
  io.require(display.duration != Time(), "a display must take some time");
}

void fields(auto& io, Is<CastMember> auto& part) {
  io("member", part.member);
  io("actor", part.actor);
  io("voice", part.voice);
}

void fields(auto& io, Is<Phrase> auto& phrase) {
  io("category", phrase.category);
  io("text", phrase.text);
  optional_field(io, "topic", phrase.topic);
  optional_field(io, "after", phrase.after);
}

void fields(auto& io, Is<Gathering> auto& gathering) {
  io("group", gathering.group);
  io("mode", gathering.mode);
  io("distances", gathering.spacing);
  io("tempo", gathering.tempo, {0.1, 100});
  io("start", gathering.start);
  io("length", gathering.length);
  io("cast", gathering.cast);
  io("displays", gathering.displays);
  io("phrases", gathering.phrases);
  io("faces", gathering.faces);
  optional_field(io, "pastimes", gathering.pastimes);
  optional_field(io, "aloud_only_live", gathering.is_aloud_only_live);
}

inline bool has_what_it_gathers(const Program& program) {
  const auto is_actor = [&](std::uint32_t actor) { return actor < program.actors.size(); };
  const auto is_of_actors = [&](const social::Standing& standing) {
    return std::ranges::all_of(standing.actors, is_actor);
  };
  if (program.society && !std::ranges::all_of(program.society->standings, is_of_actors)) return false;
  if (!program.direction) return true;
  std::set<Id<Actor>> actors;
  std::set<std::uint32_t> groups;
  return std::ranges::all_of(program.direction->gatherings, [&](const auto& gathering) {
    if (!program.society || gathering->group >= program.society->groups.size() ||
        !groups.insert(gathering->group).second || program.direction->styles.size() != program.actors.size())
      return false;
    std::set<Id<social::Member>> members;
    return !gathering->cast.empty() && std::ranges::all_of(gathering->cast, [&](const CastMember& part) {
      return part.member.index < program.society->groups[gathering->group].members.size() &&
             members.insert(part.member).second && actors.insert(part.actor).second;
    });
  });
}

}  // namespace troupe::program_fields
