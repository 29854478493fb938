#include "runtime/picture/encoding.h"

#include <png.h>
#include <turbojpeg.h>
#include <memory>
#include <new>

// With room for the worst case, only a lack of memory can make an encoder fail.
namespace troupe {

std::string encode_png(const Image& image, Alpha alpha) {
  std::vector<std::uint8_t> colours(alpha == Alpha::dropped ? image.pixels.size() / 4 * 3 : 0);
  for (std::size_t i = 0; i < colours.size(); ++i) colours[i] = image.pixels[i / 3 * 4 + i % 3];
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.size.width),
                .height = static_cast<png_uint_32>(image.size.height),
                .format = alpha == Alpha::kept ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB};
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(length, '\0');
  const std::uint8_t* pixels = alpha == Alpha::kept ? image.pixels.data() : colours.data();
  if (png_image_write_to_memory(&png, bytes.data(), &length, 0, pixels, 0, nullptr) == 0)
    throw std::bad_alloc();
  bytes.resize(length);
  return bytes;
}

std::string encode_jpeg(const Image& image) {
  constexpr int quality = 97;
  const auto [width, height] = image.size;
  const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  const int status = tjCompress2(encoder.get(), image.pixels.data(), width, 0, height, TJPF_RGBA, &bytes,
                                 &length, TJSAMP_444, quality, 0);
  const std::unique_ptr<unsigned char, void (*)(unsigned char*)> freed(bytes, tjFree);
  if (status != 0) throw std::bad_alloc();
  return {bytes, bytes + length};
}

}  // namespace troupe
