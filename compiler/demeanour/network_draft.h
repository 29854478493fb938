#pragma once

#include "compiler/rule_text/amounts.h"
#include "compiler/rule_text/names.h"
#include "compiler/rule_text/rule_files.h"
#include "runtime/program/characters.h"

namespace troupe::demeanour {

extern const rule_text::Language language;

/// The network of some files, with the profiles that actors may be given.
struct NetworkDraft {
  Network network;
  Table<Signal> signals;
  rule_text::Names adjective_names;
  std::vector<std::vector<Setting>> adjectives;
  std::map<std::string, Profile> profiles;
  std::vector<SubProfile> situations;  ///< They are everyone's.
  rule_text::Names situation_names;
  std::vector<XmlValue> people;  ///< Those whom sub-profiles are for.
  std::vector<XmlValue> roles;
  std::vector<XmlValue> profile_names;  ///< Those that no actor has asked for.
};

/// `is_alone` where no scene imports them.
NetworkDraft lower_network(const rule_text::RuleFiles& files, bool is_alone, const FrontEnd& front_end);

/// From an `<Actor>`'s `demeanour`, or else its id. Nothing where it is to have none.
std::optional<Profile> profile_of(const XmlElement& actor, NetworkDraft& draft, Diagnostics& diagnostics);

/// Each adjective moves its parameters from their defaults, as far as its weight says.
std::vector<Setting> blend_of(std::span<const rule_text::WeightedName> adjectives, NetworkDraft& draft);

}  // namespace troupe::demeanour
