#include "player/render/surroundings.h"

#include "player/render/defocus.h"
#include "runtime/scenery/sets.h"

namespace troupe {

Result<Surroundings> Surroundings::create(const StageSetting& setting, ImageSize size) {
  Result<Backdrop> backdrop = Backdrop::create();
  if (!backdrop) return backdrop.error();
  Surroundings surroundings(std::move(*backdrop));
  if (setting.scenery) {
    if (const Result<> added = surroundings.add_scenery(setting, size); !added) return added.error();
  }
  return surroundings;
}

Result<> Surroundings::add_scenery(const StageSetting& setting, ImageSize size) {
  const Scenery& scenery = *setting.scenery;
  has_set_ = scenery.set != SetKind::studio || scenery.set_model;
  if (!has_set_ && scenery.props.empty()) return {};
  Result<std::unique_ptr<SetPainter>> painter = SetPainter::create(size);
  if (!painter) return painter.error();
  painter_ = std::move(*painter);
  const float daylight = structure_of(scenery.set).daylight;
  for (std::size_t i = 0; i < scenery.props.size(); ++i) {
    const bool is_carried = i < setting.carried.size() && setting.carried[i];
    Result<SetPiece> prop = SetPiece::of_prop(scenery.props[i], is_carried, daylight, *painter_);
    if (!prop) return prop.error();
    if (is_carried) {
      carried_.emplace(i, std::move(*prop));
    } else {
      still_.push_back(std::move(*prop));
    }
  }
  if (!has_set_) return {};
  Result<SetPiece> set = SetPiece::of_set(scenery, *painter_);
  if (!set) return set.error();
  still_.push_back(std::move(*set));
  return {};
}

const Image& Surroundings::seen_in(const View& view, Time time, Canvas& canvas) {
  if (still_.empty()) return backdrop_.seen_in(view, canvas);
  for (SetPiece& piece : still_) {
    if (piece.show(time)) view_.reset();
  }
  if (view_ == view) return image_;
  view_ = view;
  image_ = backdrop_.seen_in(view, canvas);
  const auto paint = [this](const PixelBox& tile) {
    for (const Coat coat : {Coat::solid, Coat::translucent}) {
      for (const SetPiece& piece : still_) piece.draw(coat, {*view_, tile});
    }
  };
  const std::vector<float> nearness = canvas.paint_still(paint, image_);
  mark_hidden_floor(view, nearness, image_);
  // What is just behind the subject stays sharp, and so does a screen, which is there to be read.
  float focus = 1.15F * view.subject_distance + 0.3F;
  for (const SetPiece& piece : still_) focus = std::max(focus, piece.picture_distance(view));
  if (has_set_) defocus(view, focus, nearness, image_);
  return image_;
}

PixelBox Surroundings::carry(const StageMoment& moment, const View& view) {
  PixelBox covered;
  for (auto& [prop, piece] : carried_) {
    piece.move_to(moment.props[prop]);
    piece.show(moment.time);
    covered.extend(piece.cover(view));
  }
  return covered;
}

void Surroundings::draw_carried(Coat coat, const Lighting& lighting) const {
  for (const auto& [prop, piece] : carried_) piece.draw(coat, lighting);
}

}  // namespace troupe
