#include "player/render/canvas.h"

#include <GL/glcorearb.h>
#include <fmt/format.h>

#include <cstring>

namespace troupe {
namespace {

constexpr int enlargement = 2;
constexpr int tile_side = 2048;  ///< Keeps the enlarged buffer within what every driver can hold.

void attach_buffer(GLenum attachment, GLenum format, ImageSize size) {
  GLuint buffer = 0;
  glGenRenderbuffers(1, &buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

/// Zero where the driver cannot make it.
GLuint make_framebuffer(ImageSize size, bool has_depth) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  attach_buffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, size);
  if (has_depth) attach_buffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, size);
  const bool is_whole = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  return is_whole && glGetError() == GL_NO_ERROR ? framebuffer : 0;
}

/// The mean of four pixels, two channels at a time.
std::uint32_t mean_of(const std::array<std::uint32_t, 4>& pixels) {
  constexpr std::uint32_t alternate = 0x00ff00ff;
  std::uint32_t even = 0x00020002;
  std::uint32_t odd = even;
  for (const std::uint32_t pixel : pixels) {
    even += pixel & alternate;
    odd += (pixel >> 8U) & alternate;
  }
  return ((even >> 2U) & alternate) | (((odd >> 2U) & alternate) << 8U);
}

/// A sample's colour is already multiplied by its alpha.
std::uint32_t over(std::uint32_t sample, std::uint32_t pixel) {
  constexpr std::uint32_t alternate = 0x00ff00ff;
  const std::uint32_t clear = 255 - (sample >> 24U);
  if (clear == 0 || sample == 0) return clear == 0 ? sample : pixel;
  return sample + ((((pixel & alternate) * clear) >> 8U) & alternate) +
         ((((pixel >> 8U) & alternate) * clear) & ~alternate);
}

/// Shrinks two rows of samples onto one of pixels. Samples where nothing was drawn are zero.
void lay_over(std::span<const std::uint32_t> rows, std::uint8_t* pixels) {
  const std::size_t width = rows.size() / enlargement;
  for (std::size_t x = 0; x < width; x += enlargement, pixels += 4) {
    const std::uint32_t a = rows[x], b = rows[x + 1], c = rows[width + x], d = rows[width + x + 1];
    if ((a | b | c | d) == 0) continue;
    std::uint32_t pixel = 0;
    std::memcpy(&pixel, pixels, 4);
    pixel = mean_of({over(a, pixel), over(b, pixel), over(c, pixel), over(d, pixel)});
    std::memcpy(pixels, &pixel, 4);
  }
}

}  // namespace

Result<Canvas> Canvas::create(ImageSize size) {
  Canvas canvas;
  canvas.size_ = size;
  canvas.flat_ = make_framebuffer(size, false);
  canvas.enlarged_ = make_framebuffer(
      {enlargement * std::min(size.width, tile_side), enlargement * std::min(size.height, tile_side)}, true);
  if (canvas.flat_ == 0 || canvas.enlarged_ == 0) {
    return machine_error(
        fmt::format("the OpenGL driver cannot hold a picture of {}x{}", size.width, size.height));
  }
  glFrontFace(GL_CW);
  return canvas;
}

void Canvas::paint_flat(const std::function<void()>& paint, Image& image) const {
  glBindFramebuffer(GL_FRAMEBUFFER, flat_);
  for (const GLenum test : std::array<GLenum, 3>{GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_CULL_FACE})
    glDisable(test);
  glViewport(0, 0, size_.width, size_.height);
  paint();
  image.size = size_;
  image.pixels.resize(4 * static_cast<std::size_t>(size_.width) * static_cast<std::size_t>(size_.height));
  glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
}

void Canvas::paint_over(const PixelBox& box, const std::function<void(const PixelBox&)>& paint,
                        Image& image) {
  glBindFramebuffer(GL_FRAMEBUFFER, enlarged_);
  for (const GLenum test : std::array<GLenum, 3>{GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_CULL_FACE})
    glEnable(test);
  for (int top = box.top; top < box.bottom; top += tile_side) {
    for (int left = box.left; left < box.right; left += tile_side) {
      paint_tile({left, top, std::min(left + tile_side, box.right), std::min(top + tile_side, box.bottom)},
                 paint, image);
    }
  }
}

void Canvas::paint_tile(const PixelBox& tile, const std::function<void(const PixelBox&)>& paint,
                        Image& image) {
  const int width = enlargement * tile.width();
  const int height = enlargement * tile.height();
  glViewport(0, 0, width, height);
  glScissor(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  paint(tile);

  // A few rows at a time stay in the processor's cache.
  constexpr int band = 32;
  const std::size_t per_row = enlargement * static_cast<std::size_t>(width);
  samples_.resize(band * per_row);
  for (int row = 0; row < tile.height(); ++row) {
    if (row % band == 0) {
      glReadPixels(0, enlargement * row, width, enlargement * std::min(band, tile.height() - row), GL_RGBA,
                   GL_UNSIGNED_BYTE, samples_.data());
    }
    lay_over(std::span(samples_).subspan(static_cast<std::size_t>(row % band) * per_row, per_row),
             image.pixels.data() + 4 * (std::ptrdiff_t{tile.top + row} * size_.width + tile.left));
  }
}

}  // namespace troupe
