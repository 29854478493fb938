#include "runtime/gltf_out/webp_to_png.h"

#include <png.h>
#include <webp/decode.h>
#include <memory>

namespace troupe::gltf {

Result<std::string> webp_to_png(std::string_view webp) {
  const Error damaged{"an avatar's WebP texture is damaged"};
  const auto* data = reinterpret_cast<const std::uint8_t*>(webp.data());
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data, webp.size(), &features) != VP8_STATUS_OK) return damaged;
  const bool has_alpha = features.has_alpha != 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
      (has_alpha ? WebPDecodeRGBA : WebPDecodeRGB)(data, webp.size(), nullptr, nullptr), WebPFree);
  if (!pixels) return damaged;

  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(features.width),
                .height = static_cast<png_uint_32>(features.height),
                .format = has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB};
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(length, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &length, 0, pixels.get(), 0, nullptr) == 0)
    return machine_error("there is too little memory to write a texture");
  bytes.resize(length);
  return bytes;
}

}  // namespace troupe::gltf
