#include "player/render/canvas.h"

#include <GL/glcorearb.h>
#include <fmt/format.h>

#include <cstring>

namespace troupe {
namespace {

constexpr int edge_samples = 4;

void attach_buffer(GLenum attachment, GLenum format, int samples, ImageSize size) {
  GLuint buffer = 0;
  glGenRenderbuffers(1, &buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

/// Zero where the driver cannot make it.
GLuint make_framebuffer(ImageSize size, int samples) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  attach_buffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, size);
  if (samples > 0) attach_buffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, samples, size);
  const bool is_whole = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  return is_whole && glGetError() == GL_NO_ERROR ? framebuffer : 0;
}

/// `layer` has its colours already multiplied by their opacity.
void lay_over(std::span<const std::uint32_t> layer, std::uint8_t* beneath) {
  for (const std::uint32_t pixel : layer) {
    std::array<std::uint8_t, 4> over{};
    std::memcpy(over.data(), &pixel, 4);
    if (over[3] == 255) {
      std::memcpy(beneath, over.data(), 4);
    } else if (over[3] != 0) {
      for (std::size_t i = 0; i < 3; ++i) {
        beneath[i] =
            static_cast<std::uint8_t>(std::min(over[i] + (beneath[i] * (255 - over[3]) + 127) / 255, 255));
      }
    }
    beneath += 4;
  }
}

}  // namespace

Result<Canvas> Canvas::create(ImageSize size) {
  Canvas canvas;
  canvas.size_ = size;
  canvas.flat_ = make_framebuffer(size, 0);
  canvas.multisampled_ = make_framebuffer(size, edge_samples);
  if (canvas.flat_ == 0 || canvas.multisampled_ == 0) {
    return machine_error(
        fmt::format("the OpenGL driver cannot hold a picture of {}x{}", size.width, size.height));
  }
  glViewport(0, 0, size.width, size.height);
  glFrontFace(GL_CW);
  return canvas;
}

void Canvas::paint_flat(const std::function<void()>& paint, Image& image) const {
  glBindFramebuffer(GL_FRAMEBUFFER, flat_);
  for (const GLenum test : std::array<GLenum, 3>{GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_CULL_FACE})
    glDisable(test);
  paint();
  image.size = size_;
  image.pixels.resize(4 * static_cast<std::size_t>(size_.width) * static_cast<std::size_t>(size_.height));
  glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
}

void Canvas::paint_over(const PixelBox& box, const std::function<void()>& paint, Image& image) {
  if (box.empty()) return;
  glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
  for (const GLenum test : std::array<GLenum, 3>{GL_SCISSOR_TEST, GL_DEPTH_TEST, GL_CULL_FACE})
    glEnable(test);
  glScissor(box.left, box.top, box.width(), box.height());
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  paint();

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, flat_);
  glBlitFramebuffer(box.left, box.top, box.right, box.bottom, box.left, box.top, box.right, box.bottom,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, flat_);
  const auto width = static_cast<std::size_t>(box.width());
  layer_.resize(width * static_cast<std::size_t>(box.height()));
  glReadPixels(box.left, box.top, box.width(), box.height(), GL_RGBA, GL_UNSIGNED_BYTE, layer_.data());
  for (int row = box.top; row < box.bottom; ++row) {
    lay_over(std::span(layer_).subspan(static_cast<std::size_t>(row - box.top) * width, width),
             image.pixels.data() + 4 * (std::ptrdiff_t{row} * size_.width + box.left));
  }
}

}  // namespace troupe
