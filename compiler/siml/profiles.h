#pragma once

#include "compiler/siml/siml_files.h"
#include "runtime/social/nonverbal/display.h"
#include "runtime/social/nonverbal/style.h"

namespace troupe::siml {

/// The `<Profile>` elements of the standard library and of some files, which are checked as they are read.
class Profiles {
 public:
  Profiles(const Roots& roots, const FrontEnd& front_end);

  /// Of the listed profiles, in their order.
  social::Style named(const XmlValue& list) const;

  /// Of those whose conditions the member meets.
  social::Style of_member(const social::Member& member) const;

 private:
  struct Condition {
    social::AgentKind kind;
    double least_extraversion = -1;
    double most_extraversion = 2;
    double least_status = -1;
  };

  struct Profile {
    std::string name;
    const XmlElement* element;
    std::optional<decltype(social::Style::arrangements)> arrangements;
    std::vector<Condition> conditions;
  };

  void read(const Roots& roots);
  static void apply(const Profile& profile, social::Style& style);

  Diagnostics& diagnostics_;
  std::vector<Profile> profiles_;
};

}  // namespace troupe::siml
