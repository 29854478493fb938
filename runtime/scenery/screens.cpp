#include "runtime/scenery/screens.h"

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
};

ImageSize png_size(const HeaderBytes& header) {
  const auto side = [&](std::size_t offset) {
    return std::min(header.big(offset), 1) << 16 | header.big(offset + 2);
  };
  return {side(16), side(20)};
}

ImageSize jpeg_size(const HeaderBytes& header) {
  for (std::size_t offset = 2; header.at(offset) == 0xff;) {
    const int marker = header.at(offset + 1);
    const bool starts_frame = marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
    if (starts_frame) return {header.big(offset + 7), header.big(offset + 5)};
    offset += marker == 0xff ? 1 : 2 + static_cast<std::size_t>(header.big(offset + 2));
  }
  return {0, 0};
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

std::optional<ImageSize> size_of(const Picture& picture) {
  const HeaderBytes header{picture.bytes};
  const ImageSize size = picture.format == PictureFormat::png    ? png_size(header)
                         : picture.format == PictureFormat::jpeg ? jpeg_size(header)
                                                                 : webp_size(header);
  return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
}

const Picture* picture_at(std::span<const Showing> showings, Time time) {
  const Showing* latest = nullptr;
  for (const Showing& showing : showings) {
    if (showing.start <= time && (latest == nullptr || showing.start >= latest->start)) latest = &showing;
  }
  return latest != nullptr ? latest->picture.picture.get() : nullptr;
}

PictureCorners corners_on(const Prop& screen, const Picture& picture) {
  constexpr float clear_of_the_frame = 0.002F;
  const ImageSize size = size_of(picture).value_or(ImageSize());
  const Vector2 pixels(static_cast<float>(size.width), static_cast<float>(size.height));
  const Vector2 half = pixels * screen.size.head<2>().cwiseQuotient(pixels).minCoeff() / 2;
  const auto corner = [&](float across, float up) -> Vector3 {
    return screen.position + turn_about(Vector3::UnitY(), screen.heading) *
                                 Vector3(across * half.x(), screen.size.y() / 2 + up * half.y(),
                                         screen.size.z() / 2 + clear_of_the_frame);
  };
  return {corner(-1, 1), corner(1, 1), corner(-1, -1), corner(1, -1)};
}

}  // namespace troupe
