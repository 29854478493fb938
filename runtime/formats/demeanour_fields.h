#pragma once

#include "runtime/formats/field_basics.h"
#include "runtime/social/demeanour/network.h"

namespace troupe::program_fields {

inline constexpr Range term_values{-demeanour::largest, demeanour::largest};

constexpr const auto& names_of(demeanour::TermKind) { return demeanour::term_kind_names; }
constexpr const auto& names_of(demeanour::OutputKind) { return demeanour::output_kind_names; }
constexpr const auto& names_of(demeanour::ProfileLevel) { return demeanour::profile_level_names; }

void fields(auto& io, Is<demeanour::Factor> auto& factor) {
  io("term", factor.term);
  io("number", factor.number, term_values);
  if (io.has_or("negated", factor.is_negated)) io("negated", factor.is_negated);
}

void fields(auto& io, Is<demeanour::Term> auto& term) {
  using Kind = demeanour::TermKind;
  io("name", term.name);
  io("kind", term.kind);
  io("choices", term.choices);
  io("lowest", term.lowest, term_values);
  io("highest", term.highest, term_values);
  io("initial", term.initial, term_values);
  io("source", term.source);
  io("cases", term.cases);
  io("fellows", term.fellows);
  io("every", term.every);
  io.require(
      (term.source || term.kind == Kind::input || term.kind == Kind::parameter || term.kind == Kind::sum) &&
          (!term.cases.empty() || (term.kind != Kind::sum && term.kind != Kind::choice)) &&
          (term.kind != Kind::share || term.every >= std::chrono::seconds(1)),
      "this kind of term needs more");
}

void fields(auto& io, Is<demeanour::Output> auto& output) {
  io("kind", output.kind);
  io("name", output.name);
  io("term", output.term);
  io("signal", output.signal);
  io("clashes", output.clashes);
  io.require(output.signal || output.kind >= demeanour::OutputKind::gaze, "this output needs a signal");
}

void fields(auto& io, Is<demeanour::Setting> auto& setting) {
  io("parameter", setting.parameter);
  io("value", setting.value, term_values);
  io("relative", setting.is_relative);
}

void fields(auto& io, Is<demeanour::Command> auto& command) {
  io("text", command.text);
  io("settings", command.settings);
  io("signals", command.signals);
}

void fields(auto& io, Is<demeanour::SubProfile> auto& part) {
  io("layer", part.layer);
  io("name", part.name);
  io("settings", part.settings);
}

void fields(auto& io, Is<demeanour::Profile> auto& profile) { io("parts", profile.parts); }

inline bool are_of(const demeanour::Network& network, const std::vector<demeanour::Setting>& settings) {
  return std::ranges::all_of(
      settings, [&](const demeanour::Setting& each) { return network.terms.contains(each.parameter); });
}

inline bool has_all_terms(const demeanour::Network& network) {
  bool has_all = true;
  const auto need = [&](std::optional<Id<demeanour::Term>> id) {
    has_all &= !id || network.terms.contains(*id);
  };
  for (const demeanour::Term& term : network.terms) {
    need(term.source);
    std::ranges::for_each(term.fellows, need);
    for (const demeanour::Sum& sum : term.cases) {
      for (const auto& product : sum) std::ranges::for_each(product, need, &demeanour::Factor::term);
    }
  }
  for (const demeanour::Output& output : network.outputs) {
    need(output.term);
    for (const Id<demeanour::Output> rival : output.clashes) has_all &= network.outputs.contains(rival);
  }
  for (const demeanour::Command& command : network.commands) has_all &= are_of(network, command.settings);
  return has_all;
}

void fields(auto& io, Is<demeanour::Network> auto& network) {
  io("terms", network.terms);
  io("outputs", network.outputs);
  io("commands", network.commands);
  io.require(has_all_terms(network), "a term or an output is named that is not there");
}

}  // namespace troupe::program_fields
