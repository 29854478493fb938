#include "player/video/lettering.h"

#include <stb/stb_truetype.h>
#include <algorithm>
#include <cmath>
#include <span>

#include "runtime/base/unicode.h"

// The font is built in, so a program that is moved to another machine still has it.
asm(".pushsection .rodata\n"
    ".global troupe_label_font\n"
    ".hidden troupe_label_font\n"
    "troupe_label_font: .incbin \"" TROUPE_LABEL_FONT
    "\"\n"
    ".global troupe_label_font_end\n"
    ".hidden troupe_label_font_end\n"
    "troupe_label_font_end:\n"
    ".popsection");
extern "C" const unsigned char troupe_label_font_end[];
extern "C" const unsigned char troupe_label_font[];

namespace troupe {
namespace {

constexpr float letter_share = 0.8F;  ///< Of a line's height.

struct CaptionStyle {
  static constexpr int lines_down = 15;  ///< The image's height, in lines.
  static constexpr int least_line = 14;  ///< Pixels.
  static constexpr int band_light = 30;  ///< Per cent of the picture that shows through.
};

void darken(Image& image, const LabelBox& box) {
  for (int y = std::max(box.top, 0); y < std::min(box.top + box.size.height, image.size.height); ++y) {
    for (int x = std::max(box.left, 0); x < std::min(box.left + box.size.width, image.size.width); ++x) {
      const auto pixel = image.pixels.begin() + (std::ptrdiff_t{y} * image.size.width + x) * 4;
      for (std::uint8_t& channel : std::span(pixel, 3))
        channel = static_cast<std::uint8_t>(channel * CaptionStyle::band_light / 100);
    }
  }
}

class LabelFont {
 public:
  explicit LabelFont(float pixel_height) {
    stbtt_InitFont(&font_, troupe_label_font, 0);
    scale_ = stbtt_ScaleForPixelHeight(&font_, pixel_height);
  }

  /// From the middle of a line down to its baseline.
  float baseline_drop() const {
    int ascent = 0;
    int descent = 0;
    stbtt_GetFontVMetrics(&font_, &ascent, &descent, nullptr);
    return scale_ * static_cast<float>(ascent + descent) / 2;
  }

  float advance(char32_t character) const {
    int units = 0;
    stbtt_GetCodepointHMetrics(&font_, static_cast<int>(character), &units, nullptr);
    return scale_ * static_cast<float>(units);
  }

  bool has(char32_t character) const {
    return stbtt_FindGlyphIndex(&font_, static_cast<int>(character)) != 0;
  }

  float width_of(std::string_view text) const {
    float width = 0;
    while (!text.empty()) width += advance(take_code_point(text).value_or(U'\uFFFD'));
    return width;
  }

  void draw(Image& image, const LabelBox& clip, char32_t character, float pen, int baseline) const {
    const float whole = std::floor(pen);
    LabelBox glyph;
    unsigned char* coverage =
        stbtt_GetCodepointBitmapSubpixel(&font_, scale_, scale_, pen - whole, 0, static_cast<int>(character),
                                         &glyph.size.width, &glyph.size.height, &glyph.left, &glyph.top);
    if (coverage == nullptr) return;
    glyph.left += static_cast<int>(whole);
    glyph.top += baseline;
    const int right =
        std::min({glyph.left + glyph.size.width, clip.left + clip.size.width, image.size.width});
    const int bottom =
        std::min({glyph.top + glyph.size.height, clip.top + clip.size.height, image.size.height});
    for (int y = std::max({glyph.top, clip.top, 0}); y < bottom; ++y) {
      for (int x = std::max({glyph.left, clip.left, 0}); x < right; ++x) {
        const int cover = coverage[(y - glyph.top) * glyph.size.width + x - glyph.left];
        const auto pixel = image.pixels.begin() + (std::ptrdiff_t{y} * image.size.width + x) * 4;
        for (std::uint8_t& channel : std::span(pixel, 3)) {
          channel = static_cast<std::uint8_t>(channel + (255 - channel) * cover / 255);
        }
      }
    }
    stbtt_FreeBitmap(coverage, nullptr);
  }

 private:
  stbtt_fontinfo font_{};
  float scale_ = 0;
};

}  // namespace

std::span<const unsigned char> label_font() { return {+troupe_label_font, +troupe_label_font_end}; }

void draw_label(Image& image, const LabelBox& box, std::string_view text) {
  const LabelFont font(letter_share * static_cast<float>(box.size.height));
  const auto room = static_cast<float>(box.size.width);
  std::u32string line;
  float width = 0;
  while (!text.empty() && width <= room) {
    line += std::max(take_code_point(text).value_or(U'\uFFFD'), U' ');
    width += font.advance(line.back());
  }
  if (width > room) {
    for (width += font.advance(U'…'); width > room && !line.empty(); line.pop_back()) {
      width -= font.advance(line.back());
    }
    line += U'…';
  }
  float pen = static_cast<float>(box.left) + (room - width) / 2;
  const int baseline = box.top + box.size.height / 2 + static_cast<int>(std::lround(font.baseline_drop()));
  for (const char32_t character : line) {
    font.draw(image, box, character, pen, baseline);
    pen += font.advance(character);
  }
}

void draw_caption(Image& image, std::string_view text, bool at_top) {
  std::vector<std::string_view> lines;
  for (std::size_t at = 0; at < text.size(); at += lines.back().size() + 1)
    lines.push_back(text.substr(at, text.find('\n', at) - at));
  // A band is wider than its text by the height of a line.
  const auto band_width = [](std::string_view line, int height) {
    return static_cast<int>(LabelFont(letter_share * static_cast<float>(height)).width_of(line)) + height;
  };
  int height = std::max(CaptionStyle::least_line,
                        std::min(image.size.height, image.size.width * 3 / 4) / CaptionStyle::lines_down);
  for (const std::string_view line : lines) {
    while (height > 1 && band_width(line, height) > image.size.width) --height;
  }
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

std::optional<char32_t> first_undrawable(std::string_view text) {
  const LabelFont font(1);
  while (!text.empty()) {
    const char32_t character = take_code_point(text).value_or(U'\uFFFD');
    const bool needs_shaping = character >= 0x590 && character < 0x10A0;  // Hebrew to Myanmar.
    if (needs_shaping || (character > ' ' && !font.has(character))) return character;
  }
  return std::nullopt;
}

}  // namespace troupe
