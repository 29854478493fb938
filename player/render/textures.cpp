#include "player/render/textures.h"

#include <GL/glcorearb.h>
#include <libyuv/scale_argb.h>

namespace troupe {

unsigned upload_texture(const Image& image) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  // Plain bytes are several times quicker for software drivers to filter; shaders undo the sRGB curve.
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.width, image.size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels.data());
  glGenerateMipmap(GL_TEXTURE_2D);
  return texture;
}

void upload_ink(std::span<const std::uint8_t> ink, ImageSize size, unsigned& texture) {
  if (texture == 0) glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, size.width, size.height, 0, GL_RED, GL_UNSIGNED_BYTE, ink.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

Image no_larger_than(Image image, int side) {
  const auto [width, height] = image.size;
  const int longest = std::max(width, height);
  if (longest <= side) return image;
  Image small{{std::max(width * side / longest, 1), std::max(height * side / longest, 1)}};
  small.pixels.resize(4 * static_cast<std::size_t>(small.size.width * small.size.height));
  libyuv::ARGBScale(image.pixels.data(), 4 * width, width, height, small.pixels.data(), 4 * small.size.width,
                    small.size.width, small.size.height, libyuv::kFilterBox);
  return small;
}

}  // namespace troupe
