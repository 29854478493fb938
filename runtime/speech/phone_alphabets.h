#pragma once

#include <array>
#include <optional>
#include <string>

#include "runtime/speech/phones.h"

namespace troupe {

/// A way in which timing files name phones.
struct PhoneAlphabet {
  std::string_view name;
  PhoneSet set;
  double credit;  ///< For each label that it knows. One that knows few labels says more by knowing them.

  /// The phone's name in `set`; nothing for a label that is no phone of this alphabet.
  std::optional<std::string> (*read)(std::string_view label);
};

/// Where two know as much of a file, the earlier is the likelier.
extern const std::array<PhoneAlphabet, 3> phone_alphabets;

}  // namespace troupe
