#pragma once

#include "compiler/siml/siml_files.h"

namespace troupe::siml {

/// The `<SocialRole>` elements of some files, and those of the standard library.
class RoleBook {
 public:
  RoleBook(const Roots& roots, const FrontEnd& front_end);

  /// One that is for that group comes first, then one for any, then a built-in one. Null if there is none.
  const XmlElement* find(const std::string& name, std::uint32_t group);

  void report_unknown(const XmlValue& name, std::uint32_t group);

 private:
  using Key = std::pair<std::string, std::uint32_t>;  ///< Group 0 stands for any.
  using Roles = std::map<Key, const XmlElement*>;

  Roles index(const Roots& roots) const;
  const Roles& built_in();

  const FrontEnd& front_end_;
  Roles own_;
  std::optional<Roles> built_in_;
};

}  // namespace troupe::siml
