#pragma once

#include "compiler/designs/design_files.h"
#include "compiler/designs/design_scope.h"
#include "runtime/program/scenery.h"

namespace troupe {

enum class Daytime : std::uint8_t { day, evening, night };
inline constexpr EnumNames<Daytime, 3> daytime_names = {{"day", "evening", "night"}};

/// How a design is asked for.
struct DesignOrder {
  std::string id;
  Vector3 size = Vector3::Zero();  ///< A measure of 0 is left to the design.
  std::optional<Colour> colour;
  std::optional<Colour> trim;
  std::vector<std::pair<XmlValue, double>> options;
  bool is_handy = false;  ///< It starts in a hand or on furniture, and so is wanted small.
  float lift = 0;         ///< Of its base above the floor.
};

/// A prop, with its layout round the middle of its own base.
struct BuiltProp {
  Prop prop;
  Layout layout;
};

struct BuiltSet {
  Structure structure;
  Layout layout;
  std::optional<Lighting> lighting;
  std::vector<BuiltProp> props;
};

/// Builds sets and props from their files. docs/designs.md describes the language.
class Workshop {
 public:
  explicit Workshop(DesignFiles files) : files_(std::move(files)), scope_(files_.diagnostics()) {}

  DesignFiles& files() { return files_; }

  /// The props that are built afterwards are in the same light.
  BuiltSet build_set(const XmlElement& set, std::optional<Daytime> light);

  /// It has a place and an obstacle, even where the design gives none.
  BuiltProp build_prop(const XmlElement& design, const DesignOrder& order) {
    return build_prop(design, design, order);
  }

  /// Where a design stands in a scene that does not say, if it has such a spot.
  std::optional<Vector3> usual_position(const XmlElement& design, bool is_handy);

  std::optional<Colour> colour_of(const XmlElement& element);

 private:
  class Builder;

  BuiltProp build_prop(const XmlElement& design, const XmlElement& file, const DesignOrder& order);
  void prepare(const Span& asked, std::optional<Daytime> light = std::nullopt);

  DesignFiles files_;
  DesignScope scope_;
  bool is_prepared_ = false;
  std::size_t steps_ = 0;
  std::size_t depth_ = 0;
};

/// Gives a prop what a thing of its size has at least: an obstacle, and a place to stand before it.
void complete_layout(BuiltProp& built);

}  // namespace troupe
