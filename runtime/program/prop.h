#pragma once

#include "runtime/program/library.h"
#include "runtime/program/placement.h"
#include "runtime/program/structure.h"

namespace troupe {

struct Model;
struct Picture;

/// How a set's model is brought from its file's frame to the stage's.
struct ModelFit {
  float unit = 1;  ///< In metres.
  bool is_z_up = false;
  float floor = 0;  ///< Its height in metres, which becomes 0.

  bool operator==(const ModelFit&) const = default;
};

/// A model from a file, which is drawn and never posed.
struct ModelAsset {
  AssetFile file;
  std::vector<AssetFile> companions;
  std::shared_ptr<const Model> model;  ///< Fitted already.
  ModelFit fit;
  std::string report;  ///< For `troupe check`, on a set. It is not saved.
};

struct PictureAsset {
  AssetFile file;
  std::shared_ptr<const Picture> picture;
  std::optional<int> page;  ///< Of a PDF file, from 1.
};

/// What a prop's page shows from a time on: a picture, or else text.
struct Showing {
  std::optional<PictureAsset> image;
  Time start{};
  std::string text;
};

enum class GripStyle : std::uint8_t {
  side,    ///< Upright, with the fingers round it: a cup.
  edge,    ///< Level, by one edge: a plate or a sheet of paper.
  palm,    ///< Lying in the hand: a phone or an apple.
  handle,  ///< Hanging from the hand: a bag.
};
inline constexpr EnumNames<GripStyle, 4> grip_style_names = {{"side", "edge", "palm", "handle"}};

/// How a hand holds a prop. It is in the prop's own frame, as are a hinge and a page.
struct Grip {
  GripStyle style = GripStyle::side;
  Vector3 middle = Vector3::Zero();  ///< Of the part that is held.
  float width = 0;                   ///< Of that part, in metres. The palm is half of it from the middle.
};

/// The part of a prop that opens.
struct Hinge {
  Vector3 point = Vector3::Zero();
  Vector3 axis = Vector3::UnitY();
  float angle = 0;                   ///< Radians, when it is open.
  Vector3 handle = Vector3::Zero();  ///< When it is shut.
};

/// The rectangle on which a prop shows text or a picture. It faces +Z before it is turned.
struct Page {
  Vector3 middle = Vector3::Zero();
  Rotation rotation = Rotation::Identity();
  Vector2 size = Vector2::Zero();
  Colour ink;
  bool glows = false;   ///< It shines by its own light, as a screen does.
  bool swings = false;  ///< It turns with the hinge.
};

/// Where a prop is, and how.
struct PropState {
  Vector3 position = Vector3::Zero();  ///< Of the middle of its base, while it rests.
  float heading = 0;                   ///< Radians; at 0 its front faces +Z.
  std::optional<Id<Actor>> holder;
  std::optional<Side> hand;  ///< Of that holder. Where absent, the one that will give it, or else the left.
  bool is_reversed = false;  ///< In the hand, its front faces away from the holder.
  bool is_open = false;      ///< A chair is open once it has been pulled out.
  std::string rides_on;  ///< The prop that it moves with, such as a plate. It is then at that one's middle.

  bool operator==(const PropState&) const = default;
};

/// A thing of a scene. The state is the one that it starts in.
struct Prop : PropState {
  std::string id;
  std::string kind;                ///< The design that it was built from; `model` for a glTF file.
  Vector3 size = Vector3::Zero();  ///< Width, height and depth, in metres.
  Structure structure;             ///< Round the middle of its base, with its front toward +Z.
  std::optional<ModelAsset> model;
  std::vector<Showing> showings;
  std::optional<Grip> grip;  ///< With none, it cannot be lifted.
  std::optional<Hinge> hinge;
  std::optional<Page> page;
  std::optional<Purpose> purpose;
  std::optional<float> tray_height;  ///< Above its base, where one thing can ride on it.
  float pull = 0;                    ///< Metres that a chair is drawn back from its table to be sat on.
};

}  // namespace troupe
