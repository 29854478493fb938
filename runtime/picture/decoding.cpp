#include "runtime/picture/decoding.h"

#include <lcms2.h>
#include <libexif/exif-data.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>
#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include "runtime/base/limits.h"
#include "runtime/picture/encoding.h"

namespace troupe {
namespace {

const Error damaged_picture{"is damaged"};
const Error too_large_picture{"is past the limit of 8192 pixels a side"};

struct StoredPixels {
  Image image;
  bool is_cmyk = false;  ///< Then a pixel is four inks, with 255 for none, as Adobe's programs write them.
};

const std::uint8_t* data_of(const std::string& bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

Result<> make_room(std::int64_t width, std::int64_t height, Image& image) {
  if (width > limits::picture_side || height > limits::picture_side) return too_large_picture;
  if (width < 1 || height < 1) return damaged_picture;
  image.size = {static_cast<int>(width), static_cast<int>(height)};
  image.pixels.resize(static_cast<std::size_t>(4 * width * height));
  return {};
}

Result<> decode_png(const std::string& bytes, Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_imagep)> freed(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) return damaged_picture;
  if (Result<> room = make_room(png.width, png.height, image); !room) return room;
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  return png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) != 0 ? Result<>()
                                                                                    : damaged_picture;
}

/// Nothing where it is no PNG with a `gAMA` chunk, by which libpng would change the stored values.
std::optional<Picture> without_gamma(const Picture& picture) {
  constexpr std::size_t signature = 8;
  constexpr std::size_t framing = 12;
  const std::string& bytes = picture.bytes;
  for (std::size_t offset = signature;
       picture.format == PictureFormat::png && offset + framing <= bytes.size();) {
    const std::size_t length = framing + png_get_uint_32(data_of(bytes) + offset);
    if (bytes.compare(offset + 4, 4, "gAMA") == 0)
      return Picture{picture.format, std::string(bytes).erase(offset, length)};
    offset += length;
  }
  return std::nullopt;
}

Result<> decode_jpeg(std::string bytes, StoredPixels& stored) {
  // With its end marked, a file runs out only if pixels are missing.
  bytes += "\xFF\xD9";
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  int width = 0, height = 0, sampling = 0, space = 0;
  const auto is_fatal = [&](int status) {
    return status != 0 && tjGetErrorCode(decoder.get()) != TJERR_WARNING;
  };
  if (is_fatal(tjDecompressHeader3(decoder.get(), data_of(bytes), bytes.size(), &width, &height, &sampling,
                                   &space)))
    return damaged_picture;
  if (Result<> room = make_room(width, height, stored.image); !room) return room;
  stored.is_cmyk = space == TJCS_CMYK || space == TJCS_YCCK;
  const int status =
      tjDecompress2(decoder.get(), data_of(bytes), bytes.size(), stored.image.pixels.data(), width, 0, height,
                    stored.is_cmyk ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS);
  if (is_fatal(status)) return damaged_picture;
  const bool is_cut_off =
      status != 0 &&
      std::string_view(tjGetErrorStr2(decoder.get())).find("remature end") != std::string::npos;
  return is_cut_off ? damaged_picture : Result<>();
}

Result<> decode_webp(const std::string& bytes, Image& image) {
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data_of(bytes), bytes.size(), &features) != VP8_STATUS_OK) return damaged_picture;
  if (features.has_animation != 0) return Error{"is an animation, and must be a still"};
  if (Result<> room = make_room(features.width, features.height, image); !room) return room;
  const bool decoded = WebPDecodeRGBAInto(data_of(bytes), bytes.size(), image.pixels.data(),
                                          image.pixels.size(), 4 * features.width) != nullptr;
  return decoded ? Result<>() : damaged_picture;
}

Result<StoredPixels> stored_pixels(const Picture& picture) {
  const ImageSize size = size_of(picture).value_or(ImageSize{0, 0});
  if (std::max(size.width, size.height) > limits::picture_side) return too_large_picture;
  StoredPixels stored;
  const Result<> decoded = picture.format == PictureFormat::png    ? decode_png(picture.bytes, stored.image)
                           : picture.format == PictureFormat::jpeg ? decode_jpeg(picture.bytes, stored)
                                                                   : decode_webp(picture.bytes, stored.image);
  if (!decoded) return decoded.error();
  return stored;
}

/// The usual reading of CMYK that has no profile.
void mix_inks(Image& image) {
  for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
    const std::span pixel = std::span(image.pixels).subspan(at, 4);
    for (std::uint8_t& ink : pixel.first(3)) ink = static_cast<std::uint8_t>((ink * pixel[3] + 127) / 255);
    pixel[3] = 255;
  }
}

/// False where there is no profile that changes these pixels.
bool apply_profile(const std::string& bytes, StoredPixels& stored) {
  using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
  const Profile own(cmsOpenProfileFromMem(bytes.data(), static_cast<cmsUInt32Number>(bytes.size())),
                    cmsCloseProfile);
  if (!own) return false;
  std::array<char, 64> name{};
  cmsGetProfileInfoASCII(own.get(), cmsInfoDescription, "en", "US", name.data(), name.size());
  if (std::string_view(name.data()).starts_with("sRGB")) return false;
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  const std::unique_ptr<void, decltype(&cmsDeleteTransform)> transform(
      cmsCreateTransform(own.get(), stored.is_cmyk ? TYPE_CMYK_8_REV : TYPE_RGBA_8, srgb.get(), TYPE_RGBA_8,
                         INTENT_PERCEPTUAL, 0),
      cmsDeleteTransform);
  if (!transform) return false;
  std::vector<std::uint8_t>& pixels = stored.image.pixels;
  cmsDoTransform(transform.get(), pixels.data(), pixels.data(),
                 static_cast<cmsUInt32Number>(pixels.size() / 4));
  return true;
}

bool is_changed_by_gamma(const Picture& picture, const Image& corrected) {
  if (!without_gamma(picture)) return false;
  const Result<Image> stored = decode_picture(picture);
  return stored && stored->pixels != corrected.pixels;
}

/// Exif's number from 1 to 8; 1 is upright.
int orientation_in(const std::string& tiff) {
  const std::string labelled = std::string("Exif\0\0", 6) + tiff;
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> exif(
      exif_data_new_from_data(data_of(labelled), static_cast<unsigned>(labelled.size())), exif_data_unref);
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  const int number = entry != nullptr && entry->size >= 2
                         ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get()))
                         : 1;
  return number >= 1 && number <= 8 ? number : 1;
}

Image turned_upright(const Image& stored, int orientation) {
  const auto [width, height] = stored.size;
  const bool transposes = orientation >= 5;
  const bool flips_across = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool flips_down = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image upright{transposes ? ImageSize{height, width} : stored.size,
                std::vector<std::uint8_t>(stored.pixels.size())};
  auto from = stored.pixels.begin();
  for (std::ptrdiff_t row = 0; row < height; ++row) {
    for (std::ptrdiff_t column = 0; column < width; ++column, from += 4) {
      const std::ptrdiff_t x = flips_across ? width - 1 - column : column;
      const std::ptrdiff_t y = flips_down ? height - 1 - row : row;
      std::copy_n(from, 4, upright.pixels.begin() + 4 * (transposes ? x * height + y : y * width + x));
    }
  }
  return upright;
}

}  // namespace

Result<Image> decode_picture(const Picture& picture) {
  const std::optional<Picture> plain = without_gamma(picture);
  Result<StoredPixels> stored = stored_pixels(plain ? *plain : picture);
  if (!stored) return stored.error();
  if (stored->is_cmyk) mix_inks(stored->image);
  return std::move(stored->image);
}

Result<Picture> as_shown(Picture picture) {
  Result<StoredPixels> stored = stored_pixels(picture);
  if (!stored) return stored.error();
  const PictureMetadata metadata = metadata_of(picture);
  const bool is_converted = apply_profile(metadata.icc_profile, *stored);
  const int orientation = orientation_in(metadata.exif);
  if (!is_converted && !stored->is_cmyk && orientation == 1 && !is_changed_by_gamma(picture, stored->image))
    return picture;
  if (!is_converted && stored->is_cmyk) mix_inks(stored->image);
  const Image image = turned_upright(stored->image, orientation);
  if (picture.format == PictureFormat::jpeg) return Picture{PictureFormat::jpeg, encode_jpeg(image)};
  return Picture{PictureFormat::png, encode_png(image, Alpha::kept)};
}

}  // namespace troupe
