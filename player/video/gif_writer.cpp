#include "player/video/gif_writer.h"

#include <gif_lib.h>
#include <algorithm>
#include <cstdlib>

namespace troupe {
namespace {

struct GifRules {
  static constexpr std::uint8_t unchanged = GifWriter::most_colours;
  static constexpr std::int64_t least_delay = 2;  ///< Hundredths of a second.
  static constexpr std::int64_t long_delay = 60'000;
  static constexpr int unseen_change = 2;  ///< Levels by which a channel may drift before it is drawn again.
};

std::int64_t hundredths_of(Time time) {
  constexpr Time hundredth = std::chrono::milliseconds(10);
  return (time + hundredth / 2) / hundredth;
}

/// The file keeps any failure, for its `status`.
int write_gif_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
  static_cast<OutputFile*>(gif->UserData)
      ->write({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count)});
  return count;
}

void close_gif(GifFileType* gif) { EGifCloseFile(gif, nullptr); }

void put_endless_loop(GifFileType* gif) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever = {1, 0, 0};
  EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock(gif, application.size(), application.data());
  EGifPutExtensionBlock(gif, for_ever.size(), for_ever.data());
  EGifPutExtensionTrailer(gif);
}

}  // namespace

GifWriter::GifWriter(OutputFile& file, ImageSize size, const std::vector<Rgb>& palette)
    : file_(file),
      gif_(EGifOpen(&file, write_gif_bytes, nullptr), close_gif),
      size_(size),
      dither_(palette),
      shown_(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height),
             GifRules::unchanged),
      sources_(shown_.size()) {
  std::vector<GifColorType> colours(most_colours + 1);
  std::ranges::transform(palette, colours.begin(), [](const Rgb& rgb) {
    return GifColorType{rgb[0], rgb[1], rgb[2]};
  });
  constexpr int bits = 8;
  const ColorMapObject table{static_cast<int>(colours.size()), bits, false, colours.data()};
  EGifSetGifVersion(gif_.get(), true);
  EGifPutScreenDesc(gif_.get(), size.width, size.height, bits, 0, &table);
  put_endless_loop(gif_.get());
}

bool GifWriter::is_due(Time time) const {
  return !waiting_ || hundredths_of(time) - waiting_since_ >= GifRules::least_delay;
}

std::optional<GifWriter::Frame> GifWriter::changes_to(const Image& image) {
  std::vector<std::uint8_t> pixels(shown_.size(), GifRules::unchanged);
  int left = size_.width;
  int right = 0;
  int top = size_.height;
  int bottom = 0;
  std::size_t at = 0;
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x, ++at) {
      const Rgb colour = {image.pixels[4 * at], image.pixels[4 * at + 1], image.pixels[4 * at + 2]};
      int drift = 0;
      for (std::size_t c = 0; c < 3; ++c) drift = std::max(drift, std::abs(colour[c] - sources_[at][c]));
      // A pixel that stays may be sent again, which packs better where it carries on a run.
      if (x > 0 && pixels[at - 1] == shown_[at]) pixels[at] = shown_[at];
      if (drift <= GifRules::unseen_change && shown_[at] != GifRules::unchanged) continue;
      sources_[at] = colour;
      const std::uint8_t index = dither_.index_of(colour, x, y);
      if (index == shown_[at]) continue;
      shown_[at] = index;
      pixels[at] = index;
      left = std::min(left, x);
      right = std::max(right, x + 1);
      top = std::min(top, y);
      bottom = y + 1;
    }
  }
  if (bottom == 0) return {};
  std::vector<std::uint8_t> box;
  for (int y = top; y < bottom; ++y) {
    const auto row = pixels.begin() + std::ptrdiff_t{y} * size_.width;
    box.insert(box.end(), row + left, row + right);
  }
  return Frame{left, top, {right - left, bottom - top}, std::move(box)};
}

void GifWriter::write_waiting(std::int64_t until) {
  if (!waiting_) return;
  const GraphicsControlBlock control{
      .DisposalMode = DISPOSE_DO_NOT,
      .DelayTime = static_cast<int>(std::max(until - waiting_since_, GifRules::least_delay)),
      .TransparentColor = GifRules::unchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data());
  EGifPutImageDesc(gif_.get(), waiting_->left, waiting_->top, waiting_->size.width, waiting_->size.height,
                   false, nullptr);
  EGifPutLine(gif_.get(), waiting_->indices.data(), static_cast<int>(waiting_->indices.size()));
  waiting_since_ = until;
}

Result<> GifWriter::add_frame(const Image& image, Time time) {
  if (!is_due(time)) return file_.status();
  std::optional<Frame> frame = changes_to(image);
  // A delay has only two bytes.
  if (!frame && hundredths_of(time) - waiting_since_ > GifRules::long_delay)
    frame = Frame{0, 0, {1, 1}, {GifRules::unchanged}};
  if (frame) {
    write_waiting(hundredths_of(time));
    waiting_ = std::move(frame);
  }
  return file_.status();
}

Result<> GifWriter::finish(Time end) {
  write_waiting(hundredths_of(end));
  gif_.reset();
  return file_.status();
}

}  // namespace troupe
