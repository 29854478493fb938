#pragma once

#include <Eigen/Core>
#include <optional>
#include <string>
#include <vector>

#include "runtime/base/time.h"
#include "runtime/body/hand_shape.h"

namespace troupe {

/// A place on the body that a hand is put relative to.
enum class Landmark : std::uint8_t {
  rest,
  shoulder,
  chest,
  belly,
  hip,
  back,
  thigh,
  chin,
  mouth,
  nose,
  eye,
  forehead,
  ear,
  crown,
  nape
};
inline constexpr EnumNames<Landmark, 15> landmark_names = {{"rest", "shoulder", "chest", "belly", "hip",
                                                            "back", "thigh", "chin", "mouth", "nose", "eye",
                                                            "forehead", "ear", "crown", "nape"}};

/// The part of the hand that is put there.
enum class HandPart : std::uint8_t { palm, wrist, index, thumb };
inline constexpr EnumNames<HandPart, 4> hand_part_names = {{"palm", "wrist", "index", "thumb"}};

/// Vectors are (out, up, forward), where out is away from the midline on the hand's own side.
struct HandKey {
  Landmark at = Landmark::rest;
  HandPart part = HandPart::palm;
  Eigen::Vector3f offset = Eigen::Vector3f::Zero();  ///< Centimetres on an adult; scaled to the body.
  Eigen::Vector3f palm = Eigen::Vector3f::Zero();  ///< Where the palm faces; zero leaves the forearm at ease.
  Eigen::Vector3f fingers =
      Eigen::Vector3f::Zero();  ///< Where the hand points; zero keeps the wrist straight.
  float elbow = 0;              ///< Degrees by which the elbow is lifted outward.
  HandShape shape;

  bool operator==(const HandKey&) const = default;
};

/// In degrees. Turning and leaning are positive toward the side of the main hand.
struct Bend {
  float bow = 0;
  float turn = 0;
  float lean = 0;

  bool operator==(const Bend&) const = default;
};

struct HipsKey {
  Eigen::Vector3f offset = Eigen::Vector3f::Zero();  ///< Toward the main hand, up and forward; centimetres.
  Bend bend;

  bool operator==(const HipsKey&) const = default;
};

/// Degrees at the collarbones.
struct ShouldersKey {
  float raise = 0;
  float forward = 0;

  bool operator==(const ShouldersKey&) const = default;
};

/// A pose on the way. A part that is absent is not yet driven; once a key has it, all later keys do.
struct KeyPose {
  Time duration{};  ///< The time taken to arrive from the key before.
  std::optional<HandKey> main_hand;
  std::optional<HandKey> other_hand;
  std::optional<Bend> head;
  std::optional<Bend> trunk;
  std::optional<HipsKey> hips;
  std::optional<ShouldersKey> shoulders;
  std::optional<FacePose> face;  ///< As shown when the right hand is the main one.

  bool operator==(const KeyPose&) const = default;
};

/// A movement in body terms, which fits any body and either hand.
struct Gesture {
  std::string name;
  std::string category;
  std::string meaning;
  std::vector<KeyPose> preparation;
  std::vector<KeyPose> stroke;  ///< Never empty. Its first key is the peak of effort.
  int repeats = 1;
  Time hold{};  ///< After the last stroke.
  std::vector<KeyPose> retraction;
  Time release{};  ///< From the last key back to whatever lies beneath.

  bool operator==(const Gesture&) const = default;
};

/// How one performance of a gesture differs from another.
struct Expressivity {
  double speed = 1;
  float intensity = 1;    ///< Scales every joint rotation.
  float extent = 1;       ///< Scales the space that the hands, head and trunk use.
  float fluidity = 0.5F;  ///< From abrupt (0) to flowing (1).
  std::optional<int> repeats;
};

}  // namespace troupe
