#include "player/video/lettering.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>
#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

#include "player/video/text_layout.h"
#include "runtime/base/unicode.h"

namespace troupe {
namespace {

struct LabelStyle {
  static constexpr double em = 0.687;        ///< The font's size, as a share of the line's height.
  static constexpr double baseline = 0.738;  ///< From the top, likewise.
};

struct CaptionStyle {
  static constexpr int lines_down = 15;  ///< The image's height, in lines.
  static constexpr int least_line = 14;  ///< Pixels.
  static constexpr int band_light = 30;  ///< Per cent of the picture that shows through.
};

/// Visits red, green and blue where the box is within the image, with their place in the box.
void for_each_channel(Image& image, const LabelBox& box, const auto& visit) {
  for (int y = std::max(box.top, 0); y < std::min(box.top + box.size.height, image.size.height); ++y) {
    for (int x = std::max(box.left, 0); x < std::min(box.left + box.size.width, image.size.width); ++x) {
      const auto pixel = image.pixels.begin() + (std::ptrdiff_t{y} * image.size.width + x) * 4;
      for (std::uint8_t& channel : std::span(pixel, 3)) visit(channel, x - box.left, y - box.top);
    }
  }
}

void darken(Image& image, const LabelBox& box) {
  for_each_channel(image, box, [](std::uint8_t& channel, int, int) {
    channel = static_cast<std::uint8_t>(channel * CaptionStyle::band_light / 100);
  });
}

/// A page is laid out in units of its own, so that its lines break alike however large it is seen.
struct PageStyle {
  static constexpr double longer_side = 2000;
  static constexpr double margin = 0.09;     ///< As a share of the shorter side.
  static constexpr int least_unbroken = 50;  ///< Words are broken sooner than be set smaller than this.
};

/// Gives a layout the largest font at which it is no taller and no wider than asked, and returns that size.
int fit_font(PangoLayout* layout, double width, double height) {
  int fitting = 1;
  for (int too_large = static_cast<int>(height) + 1; too_large - fitting > 1 + fitting / 50;) {
    const int tried = (fitting + too_large) / 2;
    set_font_size(layout, tried);
    PangoRectangle logical;
    pango_layout_get_pixel_extents(layout, nullptr, &logical);
    (logical.width <= width + 2 && logical.height <= height ? fitting : too_large) = tried;
  }
  set_font_size(layout, fitting);
  return fitting;
}

/// One line of text, shaped and ordered as its script asks.
class ShapedLine {
 public:
  ShapedLine(std::string_view text, int height) : layout_(new_layout()) {
    set_font_size(layout_.get(), LabelStyle::em * height);
    pango_layout_set_single_paragraph_mode(layout_.get(), TRUE);
    pango_layout_set_text(layout_.get(), drawn_text(text).c_str(), -1);
  }

  int width() const { return extents().width; }
  bool lacks_glyphs() const { return pango_layout_get_unknown_glyphs_count(layout_.get()) > 0; }

  /// How much of each pixel of a box the letters cover, centred in it.
  auto coverage(ImageSize size) {
    pango_layout_set_width(layout_.get(), size.width * PANGO_SCALE);
    pango_layout_set_ellipsize(layout_.get(), PANGO_ELLIPSIZE_END);
    auto mask =
        owned<cairo_surface_destroy>(cairo_image_surface_create(CAIRO_FORMAT_A8, size.width, size.height));
    const auto pen = owned<cairo_destroy>(cairo_create(mask.get()));
    cairo_move_to(pen.get(), (size.width - width()) / 2.0, std::round(LabelStyle::baseline * size.height));
    pango_cairo_show_layout_line(pen.get(), pango_layout_get_line_readonly(layout_.get(), 0));
    cairo_surface_flush(mask.get());
    return mask;
  }

 private:
  PangoRectangle extents() const {
    PangoRectangle logical;
    pango_layout_line_get_pixel_extents(pango_layout_get_line_readonly(layout_.get(), 0), nullptr, &logical);
    return logical;
  }

  OwnedLayout layout_;
};

}  // namespace

std::string label_font_file() {
  const auto wanted = owned<FcPatternDestroy>(FcNameParse(reinterpret_cast<const FcChar8*>(font_family)));
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const auto found = owned<FcPatternDestroy>(FcFontMatch(nullptr, wanted.get(), &result));
  FcChar8* file = nullptr;
  if (found) FcPatternGetString(found.get(), FC_FILE, 0, &file);
  return file != nullptr ? reinterpret_cast<const char*>(file) : "";
}

std::vector<std::string> font_files() {
  std::vector<std::string> files;
  const FcFontSet* fonts = FcConfigGetFonts(nullptr, FcSetSystem);
  for (const FcPattern* font : fonts != nullptr
                                   ? std::span(fonts->fonts, static_cast<std::size_t>(fonts->nfont))
                                   : std::span<FcPattern*>()) {
    if (FcChar8* file = nullptr; FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch)
      files.emplace_back(reinterpret_cast<const char*>(file));
  }
  return files;
}

void draw_label(Image& image, const LabelBox& box, std::string_view text) {
  if (box.size.width <= 0 || box.size.height <= 0) return;
  const auto mask = ShapedLine(text, box.size.height).coverage(box.size);
  const unsigned char* coverage = cairo_image_surface_get_data(mask.get());
  const int stride = cairo_image_surface_get_stride(mask.get());
  for_each_channel(image, box, [&](std::uint8_t& channel, int x, int y) {
    channel = static_cast<std::uint8_t>(channel + (255 - channel) * coverage[y * stride + x] / 255);
  });
}

void draw_caption(Image& image, std::string_view text, bool at_top) {
  // A band is wider than its text by the height of a line.
  const auto band_width = [](std::string_view line, int height) {
    return ShapedLine(line, height).width() + height;
  };
  int height = std::max(CaptionStyle::least_line,
                        std::clamp(image.size.width * 3 / 4, image.size.height * 3 / 5, image.size.height) /
                            CaptionStyle::lines_down);
  const auto make_fit = [&](std::string_view line) {
    while (height > 1 && band_width(line, height) > image.size.width) --height;
  };
  // In a narrow picture a long line is broken in two, so that all subtitles keep one size.
  make_fit("A line of about this many letters");
  std::vector<std::string_view> lines;
  for (const std::string_view line : lines_in(text)) {
    const std::size_t after = line.find(' ', line.size() / 2);
    const std::size_t before = line.rfind(' ', line.size() / 2);
    const std::size_t space =
        before > line.size() || after - line.size() / 2 < line.size() / 2 - before ? after : before;
    const bool breaks = space < line.size() && band_width(line, height) > image.size.width;
    lines.push_back(line.substr(0, breaks ? space : line.size()));
    if (breaks) lines.push_back(line.substr(space + 1));
  }
  std::ranges::for_each(lines, make_fit);
  const int margin = height * 2 / 3;
  int top = at_top ? margin : image.size.height - height * static_cast<int>(lines.size()) - margin;
  for (const std::string_view line : lines) {
    const int width = band_width(line, height);
    const LabelBox band{(image.size.width - width) / 2, top, {width, height}};
    darken(image, band);
    draw_label(image, band, line);
    top += height;
  }
}

std::vector<std::uint8_t> page_ink(std::string_view text, float aspect, ImageSize size) {
  const double width = PageStyle::longer_side * std::clamp<double>(aspect, 0.01, 1);
  const double height = PageStyle::longer_side / std::clamp<double>(aspect, 1, 100);
  const double margin = PageStyle::margin * std::min(width, height);
  const auto layout = new_layout();
  pango_layout_set_text(layout.get(), drawn_lines(text).c_str(), -1);
  pango_layout_set_alignment(layout.get(), PANGO_ALIGN_CENTER);
  pango_layout_set_width(layout.get(), static_cast<int>((width - 2 * margin) * PANGO_SCALE));
  for (const PangoWrapMode wrap : {PANGO_WRAP_WORD, PANGO_WRAP_WORD_CHAR}) {
    pango_layout_set_wrap(layout.get(), wrap);
    if (fit_font(layout.get(), width - 2 * margin, height - 2 * margin) >= PageStyle::least_unbroken) break;
  }
  PangoRectangle inked;
  pango_layout_get_pixel_extents(layout.get(), &inked, nullptr);
  const auto mask =
      owned<cairo_surface_destroy>(cairo_image_surface_create(CAIRO_FORMAT_A8, size.width, size.height));
  const auto pen = owned<cairo_destroy>(cairo_create(mask.get()));
  cairo_scale(pen.get(), size.width / width, size.height / height);
  cairo_move_to(pen.get(), (width - inked.width) / 2 - inked.x, (height - inked.height) / 2 - inked.y);
  // Outlines keep their places at any scale, where glyphs would snap to pixels.
  pango_cairo_layout_path(pen.get(), layout.get());
  cairo_fill(pen.get());
  cairo_surface_flush(mask.get());
  std::vector<std::uint8_t> ink;
  const unsigned char* row = cairo_image_surface_get_data(mask.get());
  for (int y = 0; y < size.height; ++y, row += cairo_image_surface_get_stride(mask.get()))
    ink.insert(ink.end(), row, row + size.width);
  return ink;
}

std::optional<char32_t> first_undrawable(std::string_view text) {
  constexpr int any_height = 20;
  if (!ShapedLine(text, any_height).lacks_glyphs()) return std::nullopt;
  while (!text.empty()) {
    const std::string_view rest = text;
    const std::optional<char32_t> character = take_code_point(text);
    if (ShapedLine(rest.substr(0, rest.size() - text.size()), any_height).lacks_glyphs()) return character;
  }
  return std::nullopt;
}

}  // namespace troupe
