#pragma once

#include "runtime/formats/field_basics.h"
#include "runtime/social/roles/role_book.h"

namespace troupe::program_fields {

inline constexpr double seconds_in_a_day = 86'400;
inline constexpr Range scores{-1, 1};

constexpr const auto& names_of(roles::Test) { return roles::test_names; }
constexpr const auto& names_of(roles::EffectKind) { return roles::effect_kind_names; }
constexpr const auto& names_of(roles::Reach) { return roles::reach_names; }
constexpr const auto& names_of(roles::Source) { return roles::source_names; }

void fields(auto& io, Is<roles::Condition> auto& condition) {
  io("test", condition.test);
  io("words", condition.words);
  io("number", condition.number, {-seconds_in_a_day, seconds_in_a_day});
  io("negated", condition.is_negated);
  io("written", condition.written);
  const std::size_t least = roles::least_words[condition.test];
  io.require(
      condition.test <= roles::Test::says ? condition.words.size() >= least : condition.words.size() == least,
      "this test takes another number of words");
}

void fields(auto& io, Is<roles::Rating> auto& rating) {
  io("value", rating.value);
  io("amount", rating.amount, scores);
}

void fields(auto& io, Is<roles::Effect> auto& effect) {
  io("kind", effect.kind);
  io("words", effect.words);
  io("amount", effect.amount, {-2, 2});
  io.require(effect.kind != roles::EffectKind::change || effect.words.size() == 2,
             "a change names someone and a value");
}

void fields(auto& io, Is<roles::Behaviour> auto& behaviour) {
  io("name", behaviour.name);
  io("role", behaviour.role);
  io("line", behaviour.line);
  io("conditions", behaviour.conditions);
  io("scores", behaviour.scores);
  io("effects", behaviour.effects);
  io("needs", behaviour.needs);
  io("norm", behaviour.is_norm);
  io("once", behaviour.is_once);
  io("every", behaviour.every);
}

void fields(auto& io, Is<roles::Norm> auto& norm) {
  io("name", norm.name);
  io("role", norm.role);
  io("conditions", norm.conditions);
  io("behaviour", norm.behaviour);
  io("forbids", norm.forbids);
}

void fields(auto& io, Is<roles::Type> auto& type) {
  io("name", type.name);
  io("members", type.members);
  io("conditions", type.conditions);
  io("scores", type.scores);
}

void fields(auto& io, Is<roles::Boost> auto& boost) {
  io("source", boost.source);
  io("amount", boost.amount, factors);
  io("place", boost.place);
  io("metres", boost.metres, {0, limits::coordinate});
  io("from", boost.from);
  io("to", boost.to);
  io("partner", boost.partner);
}

void fields(auto& io, Is<roles::Sight> auto& sight) {
  io("range", sight.range, {0, limits::coordinate});
  io("angle", sight.angle, {0, 360});
}

void fields(auto& io, Is<roles::Role> auto& role) {
  io("name", role.name);
  io("parents", role.parents);
  io("values", role.values);
  io("types", role.types);
  io("facts", role.facts);
  io("boosts", role.boosts);
  io("sight", role.sight);
  io("threshold", role.threshold);
  io("remembers", role.remembers);
}

void fields(auto& io, Is<roles::RoleBook> auto& book) {
  io("roles", book.roles);
  io("behaviours", book.behaviours);
  io("norms", book.norms);
  const auto is_role = [&](Id<roles::Role> id) { return book.roles.contains(id); };
  const auto has_parents = [&](const roles::Role& role) {
    return std::ranges::all_of(role.parents, is_role);
  };
  io.require(std::ranges::all_of(book.roles, has_parents) &&
                 std::ranges::all_of(book.behaviours, is_role, &roles::Behaviour::role),
             "a role is named that is not there");
}

void fields(auto& io, Is<roles::WeightedRole> auto& weighted) {
  io("role", weighted.role);
  io("weight", weighted.weight, {0.01, 100});
}

}  // namespace troupe::program_fields
