#pragma once

#include <string_view>

#include "player/video/lettering.h"

/// What is laid over a picture, or shown in its place. Colours are 0xrrggbb.
namespace troupe {

/// An image whose colours are already multiplied by its alpha.
struct Plate {
  Image image;
};

/// As large as fits in `box`, with its shape kept.
Plate scaled_plate(Image picture, ImageSize box);

void paste(Image& image, const Plate& plate, int left, int top, double opacity = 1);

/// A title over a text, in the middle of a picture, and in an ink that shows on `ground`. Either may be
/// empty.
void draw_titles(Image& image, const LabelBox& box, std::string_view title, std::string_view text,
                 std::uint32_t ground);

/// A name over a text on a dark panel, of a size that suits a picture. Either may be empty.
Plate caption_plate(std::string_view name, std::string_view text, ImageSize picture);

/// Wrapped text in white from the top left of a box, cut short with an ellipsis where it does not fit.
void draw_paragraph(Image& image, const LabelBox& box, std::string_view text, double pixels, bool is_bold);

/// A ring round a spot, in pixels.
void draw_highlight(Image& image, double x, double y, double radius, double opacity);

/// Goes a share of the way to another image of the same size.
void blend_toward(Image& image, const Image& other, float share);

/// Makes the picture on black transparent wherever the same picture on white differs from it.
void take_alpha(Image& on_black, const Image& on_white);

}  // namespace troupe
