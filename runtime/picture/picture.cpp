#include "runtime/picture/picture.h"

#include <zlib.h>
#include <algorithm>

namespace troupe {
namespace {

/// Reads zeros past the end.
struct HeaderBytes {
  std::string_view bytes;

  int at(std::size_t offset) const {
    return offset < bytes.size() ? static_cast<std::uint8_t>(bytes[offset]) : 0;
  }
  int big(std::size_t offset) const { return at(offset) << 8 | at(offset + 1); }
  int little(std::size_t offset) const { return at(offset) | at(offset + 1) << 8; }
  std::string_view part(std::size_t offset, std::size_t length) const {
    return bytes.substr(std::min(offset, bytes.size()), length);
  }
};

constexpr std::string_view exif_label("Exif\0\0", 6);

std::string_view without_exif_label(std::string_view data) {
  return data.substr(data.starts_with(exif_label) ? exif_label.size() : 0);
}

/// Calls `visit` with the marker and the offset of each segment before the pixels.
void for_each_jpeg_segment(const HeaderBytes& header, auto visit) {
  constexpr int start_of_scan = 0xda;
  for (std::size_t offset = 2; header.at(offset) == 0xff && header.at(offset + 1) != start_of_scan;) {
    const int marker = header.at(offset + 1);
    visit(marker, offset);
    offset += marker == 0xff ? 1 : 2 + static_cast<std::size_t>(header.big(offset + 2));
  }
}

PictureMetadata jpeg_metadata(const HeaderBytes& header) {
  constexpr std::string_view icc_label("ICC_PROFILE\0", 12);
  PictureMetadata found;
  for_each_jpeg_segment(header, [&](int marker, std::size_t offset) {
    const std::string_view data =
        header.part(offset + 4, static_cast<std::size_t>(std::max(header.big(offset + 2), 2) - 2));
    if (marker == 0xe1 && data.starts_with(exif_label) && found.exif.empty())
      found.exif = without_exif_label(data);
    // A profile is split over segments, each with its number and their count after the label.
    if (marker == 0xe2 && data.starts_with(icc_label))
      found.icc_profile += HeaderBytes{data}.part(icc_label.size() + 2, data.size());
  });
  return found;
}

std::string inflated_profile(std::string_view packed) {
  std::string profile(std::size_t{4} << 20, '\0');
  uLongf length = profile.size();
  const int status = uncompress(reinterpret_cast<Bytef*>(profile.data()), &length,
                                reinterpret_cast<const Bytef*>(packed.data()), packed.size());
  profile.resize(status == Z_OK ? length : 0);
  return profile;
}

PictureMetadata png_metadata(const HeaderBytes& header) {
  PictureMetadata found;
  std::string_view packed_profile;
  for (std::size_t offset = 8, length = 0; offset < header.bytes.size(); offset += 12 + length) {
    length =
        static_cast<std::size_t>(header.big(offset)) << 16 | static_cast<std::size_t>(header.big(offset + 2));
    const std::string_view data = header.part(offset + 8, length);
    if (header.part(offset + 4, 4) == "eXIf") found.exif = without_exif_label(data);
    // The profile's name and its method of compression come first.
    if (header.part(offset + 4, 4) == "iCCP")
      packed_profile = HeaderBytes{data}.part(data.find('\0') + 2, length);
  }
  if (!packed_profile.empty()) found.icc_profile = inflated_profile(packed_profile);
  return found;
}

PictureMetadata webp_metadata(const HeaderBytes& header) {
  PictureMetadata found;
  for (std::size_t offset = 12, length = 0; offset < header.bytes.size(); offset += 8 + length + length % 2) {
    length = static_cast<std::size_t>(header.little(offset + 6)) << 16 |
             static_cast<std::size_t>(header.little(offset + 4));
    if (header.part(offset, 4) == "EXIF") found.exif = without_exif_label(header.part(offset + 8, length));
    if (header.part(offset, 4) == "ICCP") found.icc_profile = header.part(offset + 8, length);
  }
  return found;
}

ImageSize png_size(const HeaderBytes& header) {
  const auto side = [&](std::size_t offset) {
    return std::min(header.big(offset), 1) << 16 | header.big(offset + 2);
  };
  return {side(16), side(20)};
}

ImageSize jpeg_size(const HeaderBytes& header) {
  std::optional<ImageSize> size;
  for_each_jpeg_segment(header, [&](int marker, std::size_t offset) {
    const bool starts_frame = marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
    if (starts_frame && !size) size = {header.big(offset + 7), header.big(offset + 5)};
  });
  return size.value_or(ImageSize{0, 0});
}

ImageSize webp_size(const HeaderBytes& header) {
  constexpr int side_bits = 0x3fff;
  if (header.at(15) == 'X') return {header.little(24) + 1, header.little(27) + 1};
  if (header.at(15) == 'L')
    return {(header.little(21) & side_bits) + 1,
            ((header.at(22) >> 6 | header.little(23) << 2) & side_bits) + 1};
  return {header.little(26) & side_bits, header.little(28) & side_bits};
}

}  // namespace

std::optional<PictureFormat> picture_format_of(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return PictureFormat::png;
  if (bytes.starts_with("\xFF\xD8\xFF")) return PictureFormat::jpeg;
  if (bytes.size() > 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP")
    return PictureFormat::webp;
  return std::nullopt;
}

PictureMetadata metadata_of(const Picture& picture) {
  const HeaderBytes header{picture.bytes};
  return picture.format == PictureFormat::png    ? png_metadata(header)
         : picture.format == PictureFormat::jpeg ? jpeg_metadata(header)
                                                 : webp_metadata(header);
}

std::optional<ImageSize> size_of(const Picture& picture) {
  const HeaderBytes header{picture.bytes};
  const ImageSize size = picture.format == PictureFormat::png    ? png_size(header)
                         : picture.format == PictureFormat::jpeg ? jpeg_size(header)
                                                                 : webp_size(header);
  return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
}

}  // namespace troupe
