#include "player/video/text_layout.h"

#include <algorithm>

#include "runtime/base/unicode.h"

namespace troupe {
namespace {

/// Emoji that are pictures wherever they stand, those yet to be assigned included, and the tags within flags.
bool is_pictograph(char32_t point) {
  return (point >= 0x1F000 && point <= 0x1FAFF) || (point >= 0xE0020 && point <= 0xE007F) ||
         (is_emoji(point) && g_unichar_iswide(point) != 0);
}

}  // namespace

std::string drawn_text(std::string_view text) {
  constexpr char32_t as_picture = U'\uFE0F';
  constexpr char32_t keycap = U'\u20E3';
  std::u32string points;
  while (!text.empty()) points += std::max(take_code_point(text).value_or(U'\uFFFD'), U' ');
  std::string line;
  bool follows_picture = false;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const char32_t point = points[i];
    const bool is_picture = is_pictograph(point) || (is_emoji(point) && points[i + 1] == as_picture) ||
                            (follows_picture && (point == U'\u200D' || is_emoji(point)));
    const bool is_doubled_space = follows_picture && point == U' ' && (line.empty() || line.back() == ' ');
    if (point == as_picture || point == keycap || is_doubled_space) continue;
    follows_picture = is_picture;
    if (!is_picture) append_utf8(line, point);
  }
  return line;
}

std::string drawn_lines(std::string_view text) {
  std::string drawn;
  for (const std::string_view line : lines_in(text)) drawn += (drawn.empty() ? "" : "\n") + drawn_text(line);
  return drawn;
}

OwnedLayout new_layout() {
  const auto context =
      owned<g_object_unref>(pango_font_map_create_context(pango_cairo_font_map_get_default()));
  // The desktop's settings and the user's language must not change a film.
  const auto options = owned<cairo_font_options_destroy>(cairo_font_options_create());
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context.get(), options.get());
  pango_context_set_language(context.get(), pango_language_from_string("en"));
  return owned<g_object_unref>(pango_layout_new(context.get()));
}

void set_font_size(PangoLayout* layout, double pixels, PangoWeight weight) {
  const auto font = owned<pango_font_description_free>(pango_font_description_from_string(font_family));
  pango_font_description_set_absolute_size(font.get(), pixels * PANGO_SCALE);
  pango_font_description_set_weight(font.get(), weight);
  pango_layout_set_font_description(layout, font.get());
}

std::vector<std::string_view> lines_in(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t at = 0; at < text.size(); at += lines.back().size() + 1)
    lines.push_back(text.substr(at, text.find('\n', at) - at));
  return lines;
}

}  // namespace troupe
