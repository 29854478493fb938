#include "player/render/textures.h"

#include <GL/glcorearb.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>
#include <memory>

#include "runtime/base/limits.h"

namespace troupe {
namespace {

const Error damaged_picture{"is damaged"};

Result<> make_room(std::int64_t width, std::int64_t height, Image& image) {
  if (width > limits::picture_side || height > limits::picture_side)
    return Error{"is past the limit of 8192 pixels a side"};
  if (width < 1 || height < 1) return damaged_picture;
  image.size = {static_cast<int>(width), static_cast<int>(height)};
  image.pixels.resize(static_cast<std::size_t>(4 * width * height));
  return {};
}

Result<> decode_png(std::span<const std::uint8_t> bytes, Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_imagep)> freed(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) return damaged_picture;
  if (Result<> room = make_room(png.width, png.height, image); !room) return room;
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  return png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) != 0 ? Result<>()
                                                                                    : damaged_picture;
}

Result<> decode_jpeg(std::span<const std::uint8_t> bytes, Image& image) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  int width = 0, height = 0, sampling = 0, space = 0;
  if (tjDecompressHeader3(decoder.get(), bytes.data(), bytes.size(), &width, &height, &sampling, &space) != 0)
    return damaged_picture;
  if (Result<> room = make_room(width, height, image); !room) return room;
  const int status = tjDecompress2(decoder.get(), bytes.data(), bytes.size(), image.pixels.data(), width, 0,
                                   height, TJPF_RGBA, TJFLAG_LIMITSCANS);
  return status == 0 || tjGetErrorCode(decoder.get()) == TJERR_WARNING ? Result<>() : damaged_picture;
}

Result<> decode_webp(std::span<const std::uint8_t> bytes, Image& image) {
  int width = 0, height = 0;
  if (WebPGetInfo(bytes.data(), bytes.size(), &width, &height) == 0) return damaged_picture;
  if (Result<> room = make_room(width, height, image); !room) return room;
  const bool decoded = WebPDecodeRGBAInto(bytes.data(), bytes.size(), image.pixels.data(),
                                          image.pixels.size(), 4 * width) != nullptr;
  return decoded ? Result<>() : damaged_picture;
}

}  // namespace

Result<Image> decode_picture(const Picture& picture) {
  const std::span bytes(reinterpret_cast<const std::uint8_t*>(picture.bytes.data()), picture.bytes.size());
  Image image;
  const Result<> decoded = picture.format == PictureFormat::png    ? decode_png(bytes, image)
                           : picture.format == PictureFormat::jpeg ? decode_jpeg(bytes, image)
                                                                   : decode_webp(bytes, image);
  if (!decoded) return decoded.error();
  return image;
}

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
