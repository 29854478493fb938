#pragma once

#include <algorithm>

#include "runtime/formats/field_basics.h"
#include "runtime/social/groups/model.h"

namespace troupe::program_fields {

inline constexpr Range signed_shares{-1, 1};
inline constexpr Range social_ids{1, 1e9};

constexpr const auto& names_of(Gender) { return social::gender_names; }
constexpr const auto& names_of(AgeGroup) { return social::age_group_names; }
constexpr const auto& names_of(social::Category) { return social::category_names; }
constexpr const auto& names_of(social::StatusKind) { return social::status_names; }
constexpr const auto& names_of(social::EventKind) { return social::event_names; }
constexpr const auto& names_of(social::Outcome) { return social::outcome_names; }

void fields(auto& io, Is<social::Person> auto& person) {
  io("name", person.name);
  io("gender", person.gender);
  io("age", person.age);
  io("culture", person.culture);
  io("personality", person.personality, shares);
}

void fields(auto& io, Is<social::Habit> auto& habit) {
  io("rates", habit.rates, shares);
  io("factors", habit.factors, factors);
}

void bond_fields(auto& io, auto& bond) {
  io("liking", bond.liking, shares);
  io("familiarity", bond.familiarity, shares);
  io("trust", bond.trust, shares);
  io("commitment", bond.commitment, shares);
  io("stage", bond.stage);
}

void fields(auto& io, Is<social::MovedBond> auto& moved) {
  io("group", moved.group);
  io("from", moved.from);
  io("to", moved.to);
  bond_fields(io, moved.bond);
}

void fields(auto& io, Is<social::Tie> auto& tie) {
  io("with", tie.with);
  bond_fields(io, tie.bond);
  io("habit", tie.habit);
  if (io.has_or("success", tie.success != decltype(tie.success){})) io("success", tie.success, shares);
  io("distance", tie.distance, factors);
}

void fields(auto& io, Is<social::Member> auto& member) {
  io("number", member.number, social_ids);
  io("person", member.person);
  io("roles", member.roles);
  io("status", member.status, shares);
  io("outside", member.is_outside);
  io("ties", member.ties);
}

void fields(auto& io, Is<social::Event> auto& event) {
  io("kind", event.kind);
  // A group may run for longer than any performance.
  double seconds = to_seconds(event.at);
  io("at", seconds, {0, to_seconds(limits::simulation)});
  if constexpr (!std::is_const_v<std::remove_reference_t<decltype(event)>>) event.at = from_seconds(seconds);
  io("member", event.member);
  if (event.kind != social::EventKind::act) return;
  io("receiver", event.receiver);
  io("category", event.category);
  io("success", event.success, shares);
}

void fields(auto& io, Is<social::Group> auto& group) {
  io("number", group.number, social_ids);
  io("name", group.name);
  io("members", group.members);
  io("events", group.events);
  const std::size_t count = group.members.size();
  io.require(count >= 1 && count <= limits::group_members, "a group has from 1 to 100 members");
  const auto exists = [count](std::optional<Id<social::Member>> id) { return !id || id->index < count; };
  for (const social::Member& member : group.members)
    io.require(std::ranges::all_of(member.ties, exists, &social::Tie::with), "a tie is with no member");
  for (const social::Event& event : group.events)
    io.require(exists(event.member) && exists(event.receiver), "an event names no member");
  io.require(std::ranges::is_sorted(group.events, {}, &social::Event::at), "the events are out of order");
}

void fields(auto& io, Is<social::GroupParameters> auto& parameters) {
  // A parameter that is newer than the file keeps the value in its struct.
  for (const social::NumberParameter& each : social::number_parameters) {
    if (io.has_or(each.name, true)) io(each.name, parameters.*each.field, {each.lowest, each.highest});
  }
  for (const social::SwitchParameter& each : social::switch_parameters) {
    if (io.has_or(each.name, true)) io(each.name, parameters.*each.field);
  }
}

void fields(auto& io, Is<social::Proactivity> auto& weights) {
  io("personality", weights.personality, signed_shares);
  io("liking", weights.liking, signed_shares);
  io("familiarity", weights.familiarity, signed_shares);
  io("trust", weights.trust, signed_shares);
}

void fields(auto& io, Is<social::CategoryRule> auto& rule) {
  for (const social::CategoryNumber& each : social::category_numbers)
    io(each.name, rule.*each.field, {each.lowest, each.highest});
  io("Status", rule.status);
  io("Proactivity", rule.proactivity);
}

void fields(auto& io, Is<social::Impulse> auto& impulse) {
  io("toward_partner", impulse.toward_partner);
  io("toward_everyone", impulse.toward_everyone);
}

void fields(auto& io, Is<social::Reaction> auto& reaction) {
  io("after", reaction.after);
  io("when", reaction.outcome);
  io("norm", reaction.is_norm);
  io("receiver", reaction.receiver);
  io("initiator", reaction.initiator);
}

void fields(auto& io, Is<social::Stage> auto& stage) {
  io("name", stage.name);
  io("from", stage.from, shares);
  io("steps", stage.feedback, {-10, 10});
  optional_field(io, "below", stage.below, shares);
  if (io.has_or("contact", stage.contact != 1)) io("contact", stage.contact, shares);
}

void fields(auto& io, Is<social::GroupModel> auto& model) {
  io("preset", model.preset);
  for (const social::Theory theory : social::all_theories)
    io(std::string(social::theory_names[theory]).c_str(), model.theories[theory]);
  io("parameters", model.parameters);
  io("categories", model.categories);
  io("reactions", model.reactions);
  io("relationship_stages", model.relationship_stages);
  io("group_stages", model.group_stages);
  io.require(!model.relationship_stages.empty() && !model.group_stages.empty(), "a table of stages is empty");
}

void fields(auto& io, Is<social::Standing> auto& standing) {
  io("time", standing.time);
  io("actors", standing.actors);
  io("ratings", standing.ratings, signed_shares);
  io("places", standing.places, {-1000, 1000});
  const std::size_t count = standing.actors.size();
  io.require(standing.places.size() == count && standing.ratings.size() == count * count,
             "the lists differ in length");
}

void fields(auto& io, Is<social::Society> auto& society) {
  io("groups", society.groups);
  io("model", society.model);
  io("source", society.source);
  io("standings", society.standings);
  optional_field(io, "moved", society.moved);
  for (const social::MovedBond& moved : society.moved) {
    io.require(moved.group < society.groups.size() &&
                   std::max(moved.from, moved.to).index < society.groups[moved.group].members.size() &&
                   moved.bond.stage.index < society.model.relationship_stages.size(),
               "a moved relationship is not one of the society's");
  }
  for (const social::Group& group : society.groups) {
    for (const social::Member& member : group.members) {
      for (const social::Tie& tie : member.ties)
        io.require(tie.bond.stage.index < society.model.relationship_stages.size(),
                   "a tie is in no stage of the model");
    }
  }
}

}  // namespace troupe::program_fields
