#pragma once

#include "runtime/program/library.h"
#include "runtime/program/placement.h"

namespace troupe {

struct Model;
struct Picture;

enum class SetKind : std::uint8_t { studio, shop, bar, square };
inline constexpr EnumNames<SetKind, 4> set_names = {{"studio", "shop", "bar", "square"}};

/// A glTF file that is drawn as it stands.
struct ModelAsset {
  AssetFile file;
  std::vector<AssetFile> companions;
  std::shared_ptr<const Model> model;
};

struct PictureAsset {
  AssetFile file;
  std::shared_ptr<const Picture> picture;
};

enum class PropKind : std::uint8_t { model, screen, counter, table, chair, box };
inline constexpr EnumNames<PropKind, 6> prop_kind_names = {
    {"model", "screen", "counter", "table", "chair", "box"}};

/// A picture that a screen shows from a time on.
struct Showing {
  PictureAsset picture;
  Time start{};
};

struct Prop {
  std::string id;
  PropKind kind = PropKind::box;
  Vector3 position = Vector3::Zero();  ///< Of the middle of its base.
  float heading = 0;                   ///< Radians; at 0 its front faces +Z.
  Vector3 size = Vector3::Zero();      ///< Width, height and depth, in metres.
  std::optional<ModelAsset> model;
  std::vector<Showing> showings;
  std::optional<Id<Actor>> holder;  ///< Who has it in hand at the start.
  std::optional<Side> hand;  ///< Of that holder. Where absent, the one that will give it, or else the left.
};

/// Something that can be named as a target: a spot to stand on, a seat, a prop or a part of the set.
struct Place {
  std::string name;
  Placement stand;  ///< Where one stands at it, and which way one then faces. For a seat, its middle.
  Vector3 sight;    ///< What one looks or points at.
  std::optional<float> seat_height;
};

/// An upright box that nobody walks or sees through.
struct Obstacle {
  std::string name;
  Placement place;  ///< Of its middle.
  Vector2 half_size;
  float bottom = 0;
  float top = 0;
};

/// Where a scene is played.
struct Scenery {
  SetKind set = SetKind::studio;
  std::optional<ModelAsset> set_model;  ///< In place of the built-in set.
  std::vector<Prop> props;
  std::vector<Place> places;  ///< Of the set and the props. One called `middle` is where people gather.
  std::vector<Obstacle> obstacles;
};

}  // namespace troupe
