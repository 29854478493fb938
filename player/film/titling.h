#pragma once

#include "player/export/take.h"
#include "player/video/graphics.h"
#include "runtime/program/finishing.h"

namespace troupe {

/// All of a scene's picture that is flat: its card, slides that fill it, highlights, captions and logo.
class Titling {
 public:
  /// Fails where a text has a character that no font has.
  static Result<Titling> create(const Take& take, ImageSize size);

  /// Whether nothing of the stage is seen then.
  bool hides_stage(Time time) const;

  /// Where it hides the stage, `image` may be anything.
  void draw(Image& image, Time time);

 private:
  struct PlacedCaption {
    const Caption* caption;
    Interval span;
    Plate plate;
    int left = 0;
    int top = 0;
  };

  Titling(const Take& take, ImageSize size) : take_(take), size_(size) {}

  /// Where a slide lies flat in the picture, if one does.
  std::optional<LabelBox> slide_box(Time time) const;

  void draw_card(const Card& card, Image& image);
  LabelBox draw_slide(const Prop& screen, const LabelBox& box, Image& image, Time time);
  void draw_highlights(const std::optional<LabelBox>& slide, Image& image, Time time) const;

  /// When a caption is shown, which for a name is while that actor is in the picture.
  Interval span_of(const Caption& caption) const;
  void place(PlacedCaption& placed) const;

  const Take& take_;
  ImageSize size_;
  std::vector<PlacedCaption> captions_;
  std::vector<const Cue*> pointings_;  ///< At spots on screens.
  std::optional<Plate> logo_;
  Image card_;
  std::pair<const Showing*, ImageSize> slide_made_for_;
  Plate slide_;
};

/// For a message that names what cannot be drawn, and why.
std::optional<std::string> lack_of_font(std::string_view text);

}  // namespace troupe
