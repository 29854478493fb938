#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/picture/image.h"

namespace troupe {

/// In pixels, from the top left of an image.
struct LabelBox {
  int left = 0;
  int top = 0;
  ImageSize size;
};

/// The installed file of DejaVu Sans, or of the font that stands in for it; empty if there are no fonts.
std::string label_font_file();

/// The files of all installed fonts.
std::vector<std::string> font_files();

/// Writes one line of UTF-8 in white, centred in `box` and inside it. Text that is too wide ends in an
/// ellipsis. Scripts that DejaVu Sans lacks are drawn in other installed fonts.
void draw_label(Image& image, const LabelBox& box, std::string_view text);

/// Writes lines of UTF-8 near the foot or the top of the image, on a dark band, small enough that the widest
/// fits.
void draw_caption(Image& image, std::string_view text, bool at_top = false);

/// How much of each pixel of a page is inked, from 0 to 255, in rows from the top. The text is wrapped and
/// centred, as large as fits within margins, and keeps its own line breaks. `aspect` is the page's width over
/// its height. It alone settles the layout, which is then stretched to `size`.
std::vector<std::uint8_t> page_ink(std::string_view text, float aspect, ImageSize size);

/// The first character that no installed font has.
std::optional<char32_t> first_undrawable(std::string_view text);

}  // namespace troupe
