#include "player/video/graphics.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "player/video/text_layout.h"

namespace troupe {
namespace {

/// Sizes are shares of the picture's shorter side.
struct GraphicStyle {
  static constexpr std::uint32_t accent = 0xf2b134;
  static constexpr std::uint32_t dark = 0x121b29;
  static constexpr double title = 0.095;
  static constexpr double text = 0.05;
  static constexpr double widest = 0.8;  ///< Of the picture's own width, and likewise the next.
  static constexpr double tallest = 0.8;
  static constexpr double caption_name = 0.044;
  static constexpr double caption_text = 0.034;
  static constexpr double caption_width = 0.72;
};

/// Draws on an image. Cairo has blue first where an `Image` has red, which matters only to a colour that is
/// set.
class Pen {
 public:
  Pen(Image& image, cairo_format_t format)
      : surface_(cairo_image_surface_create_for_data(image.pixels.data(), format, image.size.width,
                                                     image.size.height, 4 * image.size.width),
                 cairo_surface_destroy),
        pen_(cairo_create(surface_.get()), cairo_destroy) {}

  cairo_t* get() const { return pen_.get(); }
  cairo_surface_t* surface() const { return surface_.get(); }

  void dip(std::uint32_t colour, double opacity = 1) const {
    const auto share = [&](unsigned shift) { return (colour >> shift & 255U) / 255.0; };
    cairo_set_source_rgba(get(), share(0), share(8), share(16), opacity);
  }

  void fill(double left, double top, double width, double height) const {
    cairo_rectangle(get(), left, top, width, height);
    cairo_fill(get());
  }

 private:
  std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface_;
  std::unique_ptr<cairo_t, void (*)(cairo_t*)> pen_;
};

class TextBlock {
 public:
  TextBlock(std::string_view text, double pixels, PangoWeight weight, double width, PangoAlignment alignment)
      : layout_(new_layout()) {
    if (text.empty()) return;
    set_font_size(layout_.get(), pixels, weight);
    pango_layout_set_text(layout_.get(), drawn_lines(text).c_str(), -1);
    pango_layout_set_alignment(layout_.get(), alignment);
    pango_layout_set_wrap(layout_.get(), PANGO_WRAP_WORD_CHAR);
    // Lines are made as even as they can be with no more of them.
    const auto lines_within = [&](double room) {
      pango_layout_set_width(layout_.get(), static_cast<int>(room * PANGO_SCALE));
      return pango_layout_get_line_count(layout_.get());
    };
    const int lines = lines_within(width);
    while (alignment == PANGO_ALIGN_CENTER && lines > 1 && width > 6 * pixels &&
           lines_within(width - pixels) == lines)
      width -= pixels;
    lines_within(width);
    pango_layout_get_pixel_extents(layout_.get(), nullptr, &extent_);
  }

  double width() const { return extent_.width; }
  double height() const { return extent_.height; }
  PangoLayout* layout() const { return layout_.get(); }

  void draw(const Pen& pen, double left, double top) const {
    cairo_move_to(pen.get(), std::round(left) - extent_.x, std::round(top));
    pango_cairo_show_layout(pen.get(), layout_.get());
  }

 private:
  OwnedLayout layout_;
  PangoRectangle extent_{};
};

Plate empty_plate(ImageSize size) {
  return {{size, std::vector<std::uint8_t>(4 * static_cast<std::size_t>(size.width) *
                                           static_cast<std::size_t>(size.height))}};
}

}  // namespace

Plate scaled_plate(Image picture, ImageSize box) {
  const ImageSize own = picture.size;
  const double scale =
      std::min(static_cast<double>(box.width) / own.width, static_cast<double>(box.height) / own.height);
  const auto side = [&](int pixels) { return std::max(static_cast<int>(std::lround(scale * pixels)), 1); };
  Plate plate = empty_plate({side(own.width), side(own.height)});
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    if (i % 4 != 3)
      picture.pixels[i] = static_cast<std::uint8_t>((picture.pixels[i] * picture.pixels[i | 3U] + 127) / 255);
  }
  const Pen source(picture, CAIRO_FORMAT_ARGB32);
  const Pen pen(plate.image, CAIRO_FORMAT_ARGB32);
  cairo_translate(pen.get(), (plate.image.size.width - scale * own.width) / 2,
                  (plate.image.size.height - scale * own.height) / 2);
  cairo_scale(pen.get(), scale, scale);
  cairo_set_source_surface(pen.get(), source.surface(), 0, 0);
  cairo_pattern_set_filter(cairo_get_source(pen.get()), CAIRO_FILTER_BEST);
  cairo_pattern_set_extend(cairo_get_source(pen.get()), CAIRO_EXTEND_PAD);
  cairo_paint(pen.get());
  return plate;
}

void paste(Image& image, const Plate& plate, int left, int top, double opacity) {
  const ImageSize size = plate.image.size;
  // Cairo only reads it.
  const auto source = owned<cairo_surface_destroy>(
      cairo_image_surface_create_for_data(const_cast<std::uint8_t*>(plate.image.pixels.data()),
                                          CAIRO_FORMAT_ARGB32, size.width, size.height, 4 * size.width));
  const Pen pen(image, CAIRO_FORMAT_RGB24);
  cairo_set_source_surface(pen.get(), source.get(), left, top);
  cairo_paint_with_alpha(pen.get(), opacity);
}

void draw_titles(Image& image, const LabelBox& box, std::string_view title, std::string_view text,
                 std::uint32_t ground) {
  constexpr double smallest = 8;
  const bool is_light = (2 * (ground >> 16U & 255U) + 5 * (ground >> 8U & 255U) + (ground & 255U)) / 8 > 150;
  const double width = GraphicStyle::widest * box.size.width;
  for (double unit = std::min(image.size.width, image.size.height);; unit *= 0.9) {
    const TextBlock large(title, GraphicStyle::title * unit, PANGO_WEIGHT_BOLD, width, PANGO_ALIGN_CENTER);
    const TextBlock small(text, GraphicStyle::text * unit * (title.empty() ? 1.3 : 1), PANGO_WEIGHT_NORMAL,
                          width, PANGO_ALIGN_CENTER);
    const double between = title.empty() || text.empty() ? 0 : GraphicStyle::title * unit;
    const double height = large.height() + between + small.height();
    if (height > GraphicStyle::tallest * box.size.height && unit > smallest) continue;
    const double middle = box.left + box.size.width / 2.0;
    const double top = box.top + 0.47 * (box.size.height - height);
    const Pen pen(image, CAIRO_FORMAT_RGB24);
    pen.dip(is_light ? GraphicStyle::dark : 0xffffff);
    large.draw(pen, middle - large.width() / 2, top);
    pen.dip(is_light ? GraphicStyle::dark : 0xffffff, title.empty() ? 1 : 0.85);
    small.draw(pen, middle - small.width() / 2, top + large.height() + between);
    pen.dip(GraphicStyle::accent);
    pen.fill(std::round(middle - 0.6 * between), std::round(top + large.height() + 0.42 * between),
             std::round(1.2 * between), std::ceil(between / 16));
    return;
  }
}

Plate caption_plate(std::string_view name, std::string_view text, ImageSize picture) {
  const double unit = std::min(picture.width, picture.height);
  const double width = GraphicStyle::caption_width * unit;
  const TextBlock upper(name, GraphicStyle::caption_name * unit, PANGO_WEIGHT_BOLD, width, PANGO_ALIGN_LEFT);
  const TextBlock lower(text, (name.empty() ? GraphicStyle::caption_name : GraphicStyle::caption_text) * unit,
                        PANGO_WEIGHT_NORMAL, width, PANGO_ALIGN_LEFT);
  const double margin = std::ceil(0.016 * unit);
  const double bar = std::ceil(margin / 2);
  const ImageSize size{static_cast<int>(std::max(upper.width(), lower.width()) + bar + 4 * margin),
                       static_cast<int>(upper.height() + lower.height() + 2 * margin)};
  Plate plate = empty_plate(size);
  const Pen pen(plate.image, CAIRO_FORMAT_ARGB32);
  pen.dip(GraphicStyle::dark, 0.88);
  pen.fill(0, 0, size.width, size.height);
  pen.dip(GraphicStyle::accent);
  pen.fill(0, 0, bar, size.height);
  pen.dip(0xffffff);
  upper.draw(pen, bar + 1.8 * margin, margin);
  pen.dip(0xffffff, name.empty() ? 1 : 0.85);
  lower.draw(pen, bar + 1.8 * margin, margin + upper.height());
  return plate;
}

void draw_paragraph(Image& image, const LabelBox& box, std::string_view text, double pixels, bool is_bold) {
  const TextBlock block(text, pixels, is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL, box.size.width,
                        PANGO_ALIGN_LEFT);
  pango_layout_set_height(block.layout(), box.size.height * PANGO_SCALE);
  pango_layout_set_ellipsize(block.layout(), PANGO_ELLIPSIZE_END);
  const Pen pen(image, CAIRO_FORMAT_RGB24);
  pen.dip(0xffffff);
  block.draw(pen, box.left, box.top);
}

void draw_highlight(Image& image, double x, double y, double radius, double opacity) {
  const Pen pen(image, CAIRO_FORMAT_RGB24);
  cairo_arc(pen.get(), x, y, radius, 0, 2 * std::numbers::pi);
  pen.dip(GraphicStyle::accent, 0.16 * opacity);
  cairo_fill_preserve(pen.get());
  // The dark edge keeps it from being lost on a slide of its own colour.
  for (const auto& [colour, share] : {std::pair(GraphicStyle::dark, 0.12), {GraphicStyle::accent, 0.08}}) {
    pen.dip(colour, opacity);
    cairo_set_line_width(pen.get(), share * radius);
    cairo_stroke_preserve(pen.get());
  }
}

void blend_toward(Image& image, const Image& other, float share) {
  const auto weight = static_cast<unsigned>(std::lround(256 * share));
  for (std::size_t i = 0; i < image.pixels.size(); ++i)
    image.pixels[i] =
        static_cast<std::uint8_t>((image.pixels[i] * (256 - weight) + other.pixels[i] * weight + 128) / 256);
}

void take_alpha(Image& on_black, const Image& on_white) {
  for (std::size_t i = 0; i < on_black.pixels.size(); i += 4) {
    const int alpha = std::clamp(255 - on_white.pixels[i + 1] + on_black.pixels[i + 1], 0, 255);
    for (std::size_t channel = i; channel < i + 3; ++channel)
      on_black.pixels[channel] =
          static_cast<std::uint8_t>(alpha > 0 ? std::min(255 * on_black.pixels[channel] / alpha, 255) : 0);
    on_black.pixels[i + 3] = static_cast<std::uint8_t>(alpha);
  }
}

}  // namespace troupe
