#pragma once

#include "runtime/social/roles/beliefs.h"

namespace troupe::roles {

/// The nearest role's answer.
template <class T>
std::optional<T> inherited(const RoleBook& book, std::span<const Ancestor> lineage,
                           std::optional<T> Role::*field) {
  for (const Ancestor& ancestor : lineage) {
    if (const std::optional<T>& given = book.roles[ancestor.role].*field) return given;
  }
  return std::nullopt;
}

/// Adds to what is perceived the types of the people in sight, and of the props and places that a type lists.
/// A role that remembers individuals keeps the scores that it first gives them. `matcher` reads `beliefs`.
void give_types(const RoleBook& book, std::span<const Ancestor> lineage, const Bindings& own,
                const Situation& situation, Matcher& matcher, Beliefs& beliefs);

}  // namespace troupe::roles
