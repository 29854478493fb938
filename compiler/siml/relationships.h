#pragma once

#include "compiler/siml/roster.h"

namespace troupe::siml {

/// The `<Relationship>` children of a `<Group>` or a `<SocialRole>`, by whom they are with.
class Relationships {
 public:
  /// One that is with no one is reported if `warns`.
  Relationships(const XmlElement* parent, const Roll& roll, bool warns, Diagnostics& diagnostics);

  /// The one that names that member, or the whole group for none. It may be null.
  const XmlElement* with(std::optional<Id<social::Member>> other) const {
    return named_[other ? other->index : named_.size() - 1];
  }

  /// The child of that name in that one or, failing that, in the one that is with `*`.
  const XmlElement* part(std::optional<Id<social::Member>> other, std::string_view name) const;

  /// The rates or the factors, likewise.
  const XmlElement* habit(std::optional<Id<social::Member>> other) const;
  const XmlElement* success(std::optional<Id<social::Member>> other) const;

 private:
  const XmlElement* either(std::optional<Id<social::Member>> other, std::string_view name,
                           std::string_view other_name) const;

  std::vector<const XmlElement*> named_;
  const XmlElement* general_ = nullptr;
};

}  // namespace troupe::siml
