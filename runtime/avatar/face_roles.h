#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/body/pose.h"

namespace troupe {

/// What a face shape is for.
struct FaceRole {
  enum class Kind : std::uint8_t { viseme, emotion, mouth, blink, look, upper_face };

  std::string name;  ///< As Oculus, ARKit or VRM 1.0 spells it.
  Kind kind = Kind::mouth;
  FacePose face{};  ///< What it does at a weight of 1. Visemes and emotions take theirs from the library.
  Viseme viseme = Viseme::sil;
  Emotion emotion = Emotion::neutral;
};

/// Lower case, with no punctuation and no mesh name in front.
std::string plain_spelling(std::string_view name);

std::vector<std::string> role_names();

/// The role that a shape's or a VRM expression's name tells, in any of the usual spellings.
const FaceRole* role_named(std::string_view name);

}  // namespace troupe
