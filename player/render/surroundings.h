#pragma once

#include "player/render/backdrop.h"
#include "player/render/set_piece.h"

namespace troupe {

/// All that is drawn of a scene's set and props.
class Surroundings {
 public:
  static Result<Surroundings> create(const StageSetting& setting, ImageSize size);

  /// The backdrop with all that stands still, drawn again only when the view or a screen has changed. The
  /// canvas then keeps actors behind whatever is nearer.
  const Image& seen_in(const View& view, Time time, Canvas& canvas);

  bool has_carried() const { return !carried_.empty(); }

  /// Moves the props that are carried, and returns the pixels that they may cover.
  PixelBox carry(const StageMoment& moment, const View& view);
  void draw_carried(Coat coat, const Lighting& lighting) const;

 private:
  explicit Surroundings(Backdrop backdrop) : backdrop_(std::move(backdrop)) {}

  Result<> add_scenery(const StageSetting& setting, ImageSize size);

  Backdrop backdrop_;
  std::unique_ptr<SetPainter> painter_;
  bool has_set_ = false;
  std::vector<SetPiece> still_;
  std::map<std::size_t, SetPiece> carried_;  ///< By their places among the props.
  std::optional<View> view_;
  Image image_;
};

}  // namespace troupe
