#pragma once

#include "compiler/draft/unknown_names.h"
#include "compiler/siml/siml_files.h"
#include "runtime/social/groups/group.h"

namespace troupe::siml {

/// Where the files describe one member of a group.
struct Listing {
  const XmlElement* agent = nullptr;
  const XmlElement* membership = nullptr;  ///< Its `<Group>`; null where it has none.
  std::uint32_t number = 0;
};

struct Roll {
  std::uint32_t number = 1;
  std::vector<Listing> members;  ///< By rising number.

  /// By its number or its name.
  std::optional<Id<social::Member>> find(std::string_view reference) const;

  /// Says that `find` found no one, once for each wrong name.
  void report_unknown(Code code, const XmlValue& reference, std::string_view preamble,
                      Diagnostics& diagnostics) const;

  mutable std::map<Code, UnknownNames> unknown_names;
};

/// Who is in which group, by rising numbers. Those who clash with another are reported and left out.
std::vector<Roll> call_rolls(const Roots& roots, Diagnostics& diagnostics);

/// Whether a reference to a member is 0, which stands for the whole group.
bool is_whole_group(std::string_view reference);

}  // namespace troupe::siml
