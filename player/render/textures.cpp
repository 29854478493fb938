#include "player/render/textures.h"

#include <GL/glcorearb.h>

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

}  // namespace troupe
