#include "compiler/gesture/gesture_lowering.h"

#include <fmt/core.h>

#include "runtime/base/curves.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr Time default_release = std::chrono::milliseconds(600);

std::optional<Eigen::Vector3f> direction_named(std::string_view word) {
  constexpr std::array<std::string_view, 6> names = {"out", "in", "up", "down", "forward", "back"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == word)
      return Eigen::Vector3f::Unit(static_cast<Eigen::Index>(i / 2)) * (i % 2 == 0 ? 1 : -1);
  }
  return word == "free" ? std::optional<Eigen::Vector3f>(Eigen::Vector3f::Zero()) : std::nullopt;
}

Bend bend_of(const XmlElement& element) {
  return {element.number_or("bow", 0), element.number_or("turn", 0), element.number_or("lean", 0)};
}

/// Reads keys in order. Each starts as a copy of the one before, so it states only what changes.
class KeyReader {
 public:
  KeyReader(const ExpressionLookup& find_expression, Diagnostics& diagnostics)
      : find_expression_(find_expression), diagnostics_(diagnostics) {}

  std::vector<KeyPose> read_phase(const XmlElement* phase) {
    std::vector<KeyPose> keys;
    if (phase == nullptr) return keys;
    for (const XmlElement& element : phase->children) {
      read_key(element);
      keys.push_back(key_);
    }
    return keys;
  }

 private:
  void read_key(const XmlElement& element) {
    key_.duration = element.time("duration").value_or(Time());
    if (const XmlValue* duration = element.value("duration");
        duration != nullptr && key_.duration == Time()) {
      diagnostics_.report(Code::bad_value, duration->span,
                          "a key takes some time to reach, so its duration cannot be zero");
    }
    report_repeated_parts(element);
    for (const XmlElement& hand : element.children_named("Hand")) {
      const std::string side = hand.text_or("side", "main");
      const std::size_t errors_before = diagnostics_.error_count();
      if (side != "other") read_hand(hand, key_.main_hand);
      if (side != "main" && diagnostics_.error_count() == errors_before) read_hand(hand, key_.other_hand);
    }
    if (const XmlElement* head = element.child("Head")) key_.head = bend_of(*head);
    if (const XmlElement* trunk = element.child("Trunk")) key_.trunk = bend_of(*trunk);
    if (const XmlElement* hips = element.child("Hips")) {
      key_.hips = {{hips->number_or("out", 0), hips->number_or("up", 0), hips->number_or("forward", 0)},
                   bend_of(*hips)};
    }
    if (const XmlElement* shoulders = element.child("Shoulders")) {
      key_.shoulders = {shoulders->number_or("raise", 0), shoulders->number_or("forward", 0)};
    }
    if (element.child("Face") != nullptr || element.child("Eyes") != nullptr) read_face(element);
  }

  void report_repeated_parts(const XmlElement& key) {
    for (const std::string_view part : {"Head", "Trunk", "Hips", "Shoulders", "Eyes"}) {
      for (const XmlElement& element : key.children_named(part)) {
        if (&element == key.child(part)) continue;
        diagnostics_
            .report(Code::conflicting_values, element.name_span,
                    fmt::format("a key takes only one <{}>", part))
            .hint("give all its attributes in the first");
      }
    }
  }

  void read_hand(const XmlElement& element, std::optional<HandKey>& held) {
    HandKey hand = held.value_or(HandKey());
    if (const XmlValue* at = element.value("at")) {
      if (at->text == "rest") hand = {};
      hand.at = *find_name(landmark_names, at->text);
      hand.offset.setZero();
    }
    hand.part = *find_name(hand_part_names, element.text_or("part", hand_part_names[hand.part]));
    hand.offset = {element.number_or("out", hand.offset.x()), element.number_or("up", hand.offset.y()),
                   element.number_or("forward", hand.offset.z())};
    read_direction(element.value("palm"), hand.palm);
    read_direction(element.value("fingers"), hand.fingers);
    hand.elbow = element.number_or("elbow", hand.elbow);
    hand.shape = hand_shape_named(element.text_or("shape")).value_or(hand.shape);
    constexpr std::array<std::string_view, 5> digits = {"thumb", "index", "middle", "ring", "little"};
    for (std::size_t i = 0; i < digits.size(); ++i)
      hand.shape.curl[i] = element.number_or(digits[i], hand.shape.curl[i]);
    hand.shape.spread = element.number_or("spread", hand.shape.spread);
    lost_a_hand_ = lost_a_hand_ || element.faulty;
    if (!lost_a_hand_ && hand.at == Landmark::rest &&
        !(hand.offset.isZero() && hand.palm.isZero() && hand.fingers.isZero())) {
      diagnostics_.report(
          Code::missing_attribute, element.name_span,
          "this hand is at rest, so it takes no offset or direction; say with 'at' where it goes");
    }
    if (!hand.palm.isZero() && !hand.fingers.isZero() &&
        std::abs(hand.palm.normalized().dot(hand.fingers.normalized())) > 0.99F) {
      diagnostics_
          .report(Code::conflicting_values, element.name_span,
                  "the palm and the fingers cannot point along the same line")
          .hint("a key keeps the directions of the key before; write fingers=\"free\" to drop one");
    }
    held = hand;
  }

  void read_direction(const XmlValue* value, Eigen::Vector3f& direction) {
    if (value == nullptr) return;
    direction.setZero();
    bool any = false;
    for (const std::string_view word : split_words(value->text)) {
      if (const auto named = direction_named(lower_case(word))) {
        direction += *named;
        any = any || !named->isZero();
        continue;
      }
      const Span span = value->part(static_cast<std::size_t>(word.data() - value->text.data()), word.size());
      diagnostics_.report(Code::bad_value, span, fmt::format("'{}' is not a direction", excerpt(word)))
          .suggest(span, word,
                   std::vector<std::string>{"up", "down", "in", "out", "forward", "back", "free"});
    }
    if (any && direction.isZero()) {
      diagnostics_.report(Code::conflicting_values, value->span, "these directions cancel each other")
          .hint("write \"free\" to leave the direction open");
    }
  }

  void read_face(const XmlElement& key) {
    FacePose face{};
    for (const XmlElement& element : key.children_named("Face")) {
      const XmlValue* name = element.value("expression");
      if (const auto shape = name != nullptr ? find_expression_(*name) : std::nullopt)
        add_scaled(face, *shape, element.number_or("intensity", 1));
    }
    if (const XmlElement* eyes = key.child("Eyes")) {
      for (const Fap yaw : {Fap::yaw_l_eyeball, Fap::yaw_r_eyeball})
        face[yaw] -= radians(eyes->number_or("turn", 0)) / radians_per_fap_unit;
      for (const Fap pitch : {Fap::pitch_l_eyeball, Fap::pitch_r_eyeball})
        face[pitch] += radians(eyes->number_or("bow", 0)) / radians_per_fap_unit;
    }
    key_.face = face;
  }

  const ExpressionLookup& find_expression_;
  Diagnostics& diagnostics_;
  KeyPose key_;
  bool lost_a_hand_ = false;  ///< To an error, so where it is in later keys is unknown.
};

}  // namespace

std::optional<Gesture> lower_gesture(const XmlElement& root, std::string name,
                                     const ExpressionLookup& find_expression, Diagnostics& diagnostics) {
  const std::size_t errors_before = diagnostics.error_count();
  KeyReader keys(find_expression, diagnostics);
  Gesture gesture{std::move(name), root.text_or("category", "other"), root.text_or("meaning")};
  const XmlElement* stroke = root.child("Stroke");
  const XmlElement* retraction = root.child("Retraction");
  gesture.preparation = keys.read_phase(root.child("Preparation"));
  gesture.stroke = keys.read_phase(stroke);
  gesture.retraction = keys.read_phase(retraction);
  if (root.faulty || stroke == nullptr || diagnostics.error_count() > errors_before) return std::nullopt;
  gesture.repeats = static_cast<int>(stroke->number_or("repeats", 1));
  gesture.hold = stroke->time("hold").value_or(Time());
  gesture.release =
      (retraction != nullptr ? retraction->time("duration") : std::nullopt).value_or(default_release);
  return gesture;
}

}  // namespace troupe
