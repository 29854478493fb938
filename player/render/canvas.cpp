#include "player/render/canvas.h"

#include <GL/glcorearb.h>
#include <fmt/format.h>
#include <libyuv/planar_functions.h>
#include <libyuv/scale_argb.h>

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
GLuint make_framebuffer(ImageSize size, bool has_depth, bool has_facings = false) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  attach_buffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, size);
  if (has_facings) {
    attach_buffer(GL_COLOR_ATTACHMENT1, GL_RGBA8, size);
    constexpr std::array<GLenum, 2> both = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glDrawBuffers(both.size(), both.data());
  }
  if (has_depth) attach_buffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, size);
  const bool is_whole = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  return is_whole && glGetError() == GL_NO_ERROR ? framebuffer : 0;
}

/// Copies a box of one enlarged buffer to the corner of another.
void copy_depth(GLuint from, const PixelBox& box, GLuint to) {
  glDisable(GL_SCISSOR_TEST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(enlargement * box.left, enlargement * box.top, enlargement * box.right,
                    enlargement * box.bottom, 0, 0, enlargement * box.width(), enlargement * box.height(),
                    GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void enable_tests() {
  for (const GLenum test : std::array<GLenum, 3>{GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_CULL_FACE})
    glEnable(test);
}

/// Reads the samples of `band.box`, which lies in `tile`.
void read_band(const PixelBox& tile, SurfaceSamples& band) {
  const PixelBox& box = band.box;
  band.stride = (enlargement * box.width() + 15) / 16 * 16;
  const int count = band.stride * enlargement * box.height();
  const auto read = [&](GLenum format, GLenum type, auto& values) {
    values.resize(static_cast<std::size_t>(count));
    glReadPixels(enlargement * (box.left - tile.left), enlargement * (box.top - tile.top),
                 enlargement * box.width(), enlargement * box.height(), format, type, values.data());
  };
  glPixelStorei(GL_PACK_ROW_LENGTH, band.stride);
  glReadBuffer(GL_COLOR_ATTACHMENT1);
  read(GL_RGBA, GL_UNSIGNED_BYTE, band.facings);
  glReadBuffer(GL_COLOR_ATTACHMENT0);
  read(GL_RGBA, GL_UNSIGNED_BYTE, band.colours);
  read(GL_DEPTH_COMPONENT, GL_FLOAT, band.depths);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

}  // namespace

Result<Canvas> Canvas::create(ImageSize size, bool has_scenery) {
  Canvas canvas;
  canvas.size_ = size;
  canvas.flat_ = make_framebuffer(size, false);
  const ImageSize enlarged{enlargement * std::min(size.width, tile_side),
                           enlargement * std::min(size.height, tile_side)};
  canvas.enlarged_ = make_framebuffer(enlarged, true);
  if (has_scenery) canvas.surfaces_ = make_framebuffer(enlarged, true, true);
  if (canvas.flat_ == 0 || canvas.enlarged_ == 0 || (has_scenery && canvas.surfaces_ == 0)) {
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

void Canvas::paint_over(const PixelBox& box, const Paint& paint, Image& image) {
  for_each_tile(box, [&](const PixelBox& tile) {
    begin_tile(tile);
    paint(tile);
    size_samples(tile);
    read_samples(tile, tile, false);
    lay_tile(tile, image);
  });
}

void Canvas::paint_over(const PixelBox& box, const PixelBox& by_driver, const Paint& paint,
                        const Finish& finish, Image& image) {
  for_each_tile(box, [&](const PixelBox& tile) {
    size_samples(tile);
    const int count = samples_.width * samples_.height;
    samples_.depths.resize(samples_.colours.size());
    std::fill_n(samples_.colours.begin(), count, 0);
    if (!scenery_) std::fill_n(samples_.depths.begin(), count, 1.0F);
    if (scenery_ && is_one_tile()) {
      glBindFramebuffer(GL_READ_FRAMEBUFFER, surfaces_);
      glReadPixels(enlargement * tile.left, enlargement * tile.top, samples_.width, samples_.height,
                   GL_DEPTH_COMPONENT, GL_FLOAT, samples_.depths.data());
    }
    if (const PixelBox part = scenery_ && !is_one_tile() ? tile : tile.within(by_driver); !part.empty()) {
      begin_tile(part);
      paint(part);
      read_samples(part, tile, true);
    }
    finish(tile, samples_);
    lay_tile(tile, image);
  });
}

void Canvas::paint_surfaces(const PixelBox& box, int rows, const PaintPart& paint,
                            const std::function<void(const SurfaceSamples&)>& take) {
  glBindFramebuffer(GL_FRAMEBUFFER, surfaces_);
  // The tiles are always those of the whole picture, so that a sample is rounded alike in any box.
  for_each_tile({0, 0, size_.width, size_.height}, [&](const PixelBox& tile) {
    const PixelBox part = tile.within(box);
    if (part.empty()) return;
    enable_tests();
    glViewport(0, 0, enlargement * tile.width(), enlargement * tile.height());
    glScissor(enlargement * (part.left - tile.left), enlargement * (part.top - tile.top),
              enlargement * part.width(), enlargement * part.height());
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    paint(tile, part);
    for (int top = part.top; top < part.bottom; top += rows) {
      band_.box = {part.left, top, part.right, std::min(top + rows, part.bottom)};
      read_band(tile, band_);
      take(band_);
    }
  });
}

bool Canvas::is_one_tile() const { return std::max(size_.width, size_.height) <= tile_side; }

void Canvas::for_each_tile(const PixelBox& box, const Paint& take) {
  for (int top = box.top; top < box.bottom; top += tile_side) {
    for (int left = box.left; left < box.right; left += tile_side)
      take({left, top, std::min(left + tile_side, box.right), std::min(top + tile_side, box.bottom)});
  }
}

void Canvas::begin_tile(const PixelBox& tile) const {
  if (scenery_ && is_one_tile()) copy_depth(surfaces_, tile, enlarged_);
  glBindFramebuffer(GL_FRAMEBUFFER, enlarged_);
  enable_tests();
  glViewport(0, 0, enlargement * tile.width(), enlargement * tile.height());
  glScissor(0, 0, enlargement * tile.width(), enlargement * tile.height());
  // A software driver clears a part by shading it, which costs some eight times as much for each sample.
  if (8 * tile.width() * tile.height() > std::min(size_.width, tile_side) * std::min(size_.height, tile_side))
    glDisable(GL_SCISSOR_TEST);
  if (scenery_ && !is_one_tile()) {
    glClear(GL_DEPTH_BUFFER_BIT);
    scenery_(tile, tile);
  }
  glClear(scenery_ ? GL_COLOR_BUFFER_BIT : GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Canvas::size_samples(const PixelBox& tile) {
  samples_.width = enlargement * tile.width();
  samples_.height = enlargement * tile.height();
  const int room = samples_.width * samples_.height + Samples::slack;
  samples_.colours.resize(std::max(samples_.colours.size(), static_cast<std::size_t>(room)));
}

void Canvas::read_samples(const PixelBox& part, const PixelBox& tile, bool with_depth) {
  const int first = enlargement * ((part.top - tile.top) * samples_.width + part.left - tile.left);
  const ImageSize size{enlargement * part.width(), enlargement * part.height()};
  glPixelStorei(GL_PACK_ROW_LENGTH, samples_.width);
  glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, samples_.colours.data() + first);
  if (with_depth)
    glReadPixels(0, 0, size.width, size.height, GL_DEPTH_COMPONENT, GL_FLOAT, samples_.depths.data() + first);
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

void Canvas::lay_tile(const PixelBox& tile, Image& image) {
  const int width = samples_.width;
  // A few rows at a time stay in the processor's cache.
  constexpr int band = 16;
  const int stride = 4 * tile.width();
  shrunk_.resize(band * static_cast<std::size_t>(stride));
  for (int row = 0; row < tile.height(); row += band) {
    const int rows = std::min(band, tile.height() - row);
    const std::uint32_t* samples = samples_.colours.data() + std::ptrdiff_t{enlargement} * row * width;
    libyuv::ARGBScale(reinterpret_cast<const std::uint8_t*>(samples), enlargement * stride, width,
                      enlargement * rows, shrunk_.data(), stride, tile.width(), rows, libyuv::kFilterBox);
    // Colours are already multiplied by their alpha, which is zero where nothing was drawn.
    std::uint8_t* pixels =
        image.pixels.data() + 4 * (std::ptrdiff_t{tile.top + row} * size_.width + tile.left);
    libyuv::ARGBBlend(shrunk_.data(), stride, pixels, 4 * size_.width, pixels, 4 * size_.width, tile.width(),
                      rows);
  }
}

}  // namespace troupe
