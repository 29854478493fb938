#include "player/video/png_file.h"

#include <png.h>
#include <new>

namespace troupe {

std::string encode_png(const Image& image) {
  std::vector<std::uint8_t> colours(image.pixels.size() / 4 * 3);
  for (std::size_t i = 0; i < colours.size(); ++i) colours[i] = image.pixels[i / 3 * 4 + i % 3];
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.size.width),
                .height = static_cast<png_uint_32>(image.size.height),
                .format = PNG_FORMAT_RGB};
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(length, '\0');
  // With room for the worst case, only a lack of memory can make this fail.
  if (png_image_write_to_memory(&png, bytes.data(), &length, 0, colours.data(), 0, nullptr) == 0) {
    throw std::bad_alloc();
  }
  bytes.resize(length);
  return bytes;
}

}  // namespace troupe
