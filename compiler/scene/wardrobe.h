#pragma once

#include "runtime/figure/appearance.h"

namespace troupe {

/// One of `count` choices, which follows from an actor's id and what is chosen, and from nothing else. Ids
/// that differ only in the digit at their end take the choices in turn.
std::size_t choice_by_id(std::string_view id, std::string_view purpose, std::size_t count);

/// Fills in what a scene leaves open about an actor's looks, to go with what it gives.
Traits dressed_by_id(std::string_view id, Traits given);

}  // namespace troupe
