#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "runtime/picture/image.h"

namespace troupe {

/// In pixels, from the top left of an image.
struct LabelBox {
  int left = 0;
  int top = 0;
  ImageSize size;
};

/// DejaVu Sans, as the bytes of its TrueType file.
std::span<const unsigned char> label_font();

/// Writes one line of UTF-8 in white DejaVu Sans, centred in `box` and inside it. Text that is too wide
/// ends in an ellipsis.
void draw_label(Image& image, const LabelBox& box, std::string_view text);

/// Writes lines of UTF-8 near the foot or the top of the image, on a dark band, small enough that the widest
/// fits.
void draw_caption(Image& image, std::string_view text, bool at_top = false);

/// The first character that would not be drawn as it is read: the font lacks it, or its script joins its
/// letters or runs from right to left.
std::optional<char32_t> first_undrawable(std::string_view text);

}  // namespace troupe
