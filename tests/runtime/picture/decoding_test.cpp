#include "runtime/picture/decoding.h"

#include <gmock/gmock.h>
#include <lcms2.h>
#include <turbojpeg.h>
#include <zlib.h>

#include "runtime/picture/encoding.h"

namespace troupe {
namespace {

using namespace std::string_literals;
using Colour = std::array<std::uint8_t, 4>;

/// 32 pixels by 16, white but for a black square in the top left corner and a red one in the top right.
Image marked_image() {
  Image image{{32, 16}};
  for (int at = 0; at < 32 * 16; ++at) {
    const bool is_top = at / 32 < 8;
    const Colour colour = is_top && at % 32 < 8    ? Colour{0, 0, 0, 255}
                          : is_top && at % 32 > 23 ? Colour{255, 0, 0, 255}
                                                   : Colour{255, 255, 255, 255};
    image.pixels.insert(image.pixels.end(), colour.begin(), colour.end());
  }
  return image;
}

/// In reading order: k for black, r for red and . for white.
std::string corners_of(const Image& image) {
  std::string corners;
  for (const int y : {2, image.size.height - 3}) {
    for (const int x : {2, image.size.width - 3}) {
      const std::uint8_t* pixel = &image.pixels[4 * static_cast<std::size_t>(y * image.size.width + x)];
      corners += pixel[1] > 128 ? '.' : pixel[0] > 128 ? 'r' : 'k';
    }
  }
  return corners;
}

std::string big_endian(std::size_t number, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(number >> (8 * bytes));
  return text;
}

std::string exif_of(int orientation) {
  return "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0"s + static_cast<char>(orientation) + std::string(6, '\0');
}

Picture jpeg_with(char marker, const std::string& data, const Image& image = marked_image()) {
  return {PictureFormat::jpeg,
          encode_jpeg(image).insert(2, "\xff"s + marker + big_endian(data.size() + 2, 2) + data)};
}

Picture png_with(const std::string& chunk, const Image& image = marked_image()) {
  const uLong sum = crc32(0, reinterpret_cast<const Bytef*>(chunk.data()), static_cast<uInt>(chunk.size()));
  return {PictureFormat::png,
          encode_png(image).insert(33, big_endian(chunk.size() - 4, 4) + chunk + big_endian(sum, 4))};
}

Image shown(const Picture& picture) { return *decode_picture(*as_shown(picture)); }

TEST(Pictures, APhotographIsTurnedAsExifSaysAndATextureIsNot) {
  // Exif gives the sides on which the stored top row and left column are to be seen.
  const std::array expected = {"kr..", "rk..", "..rk", "..kr", "k.r.", ".k.r", ".r.k", "r.k."};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    for (const Picture& picture :
         {jpeg_with('\xe1', "Exif\0\0"s + exif_of(orientation)), png_with("eXIf" + exif_of(orientation))}) {
      EXPECT_EQ(corners_of(shown(picture)), expected.at(orientation - 1)) << orientation;
      EXPECT_EQ(size_of(*as_shown(picture))->width, orientation < 5 ? 32 : 16);
      EXPECT_EQ(corners_of(*decode_picture(picture)), "kr..");
    }
  }
}

TEST(Pictures, APngsGammaIsAppliedToASlideAndNotToATexture) {
  // A gamma of 1 says that 128 is half the light, which is 186 on a screen whose gamma is 2.2.
  Picture grey = png_with("gAMA" + big_endian(100'000, 4), plain_image({2, 2}, 0x808080));
  // The encoder's sRGB chunk would overrule it.
  grey.bytes.erase(grey.bytes.find("sRGB") - 4, 13);
  EXPECT_EQ(decode_picture(grey)->pixels[0], 128);
  EXPECT_NEAR(shown(grey).pixels[0], 186, 1);
  const Picture usual = png_with("gAMA" + big_endian(45'455, 4));
  EXPECT_EQ(as_shown(usual)->bytes, usual.bytes);
}

TEST(Pictures, CmykIsShown) {
  // Full magenta and yellow make red. Adobe's files hold 255 for no ink.
  std::vector<std::uint8_t> inks;
  for (int pixel = 0; pixel < 64; ++pixel) inks.insert(inks.end(), {255, 0, 0, 255});
  tjhandle encoder = tjInitCompress();
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  ASSERT_EQ(tjCompress2(encoder, inks.data(), 8, 0, 8, TJPF_CMYK, &bytes, &length, TJSAMP_444, 100, 0), 0);
  const Picture picture{PictureFormat::jpeg, {bytes, bytes + length}};
  tjFree(bytes);
  tjDestroy(encoder);
  EXPECT_EQ(corners_of(shown(picture)), "rrrr");
  EXPECT_EQ(corners_of(*decode_picture(picture)), "rrrr");
}

TEST(Pictures, AColourProfileIsApplied) {
  const cmsCIExyY white{0.3127, 0.3290, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};
  cmsToneCurve* linear = cmsBuildGamma(nullptr, 1);
  std::array curves = {linear, linear, linear};
  cmsHPROFILE profile = cmsCreateRGBProfile(&white, &primaries, curves.data());
  std::string bytes(10'000, '\0');
  auto length = static_cast<cmsUInt32Number>(bytes.size());
  cmsSaveProfileToMem(profile, bytes.data(), &length);
  cmsCloseProfile(profile);
  cmsFreeToneCurve(linear);
  const Image grey{{8, 8}, std::vector<std::uint8_t>(256, 128)};
  // Half of the light is 1.055 * 0.502 ^ (1 / 2.4) - 0.055 in sRGB.
  EXPECT_NEAR(shown(jpeg_with('\xe2', "ICC_PROFILE\0\1\1"s + bytes.substr(0, length), grey)).pixels[0], 188,
              2);
}

TEST(Pictures, OneThatIsCutOffIsDamagedUnlessOnlyItsEndMarkIsLost) {
  const std::string jpeg = encode_jpeg(marked_image());
  const std::string png = encode_png(marked_image());
  EXPECT_FALSE(as_shown({PictureFormat::jpeg, jpeg.substr(0, jpeg.size() - 20)}));
  EXPECT_FALSE(as_shown({PictureFormat::png, png.substr(0, png.size() - 30)}));
  EXPECT_TRUE(as_shown({PictureFormat::jpeg, jpeg.substr(0, jpeg.size() - 2)}));
  EXPECT_EQ(as_shown({PictureFormat::jpeg, jpeg})->bytes, jpeg);
}

}  // namespace
}  // namespace troupe
