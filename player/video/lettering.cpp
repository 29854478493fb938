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
    ".popsection");
extern "C" const unsigned char troupe_label_font[];

namespace troupe {
namespace {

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

  void draw(Image& image, const PixelBox& clip, char32_t character, float pen, int baseline) const {
    const float whole = std::floor(pen);
    PixelBox glyph;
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

void draw_label(Image& image, const PixelBox& box, std::string_view text) {
  constexpr float letter_share = 0.8F;  // Of the box's height.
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

}  // namespace troupe
