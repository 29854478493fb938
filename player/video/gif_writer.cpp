#include "player/video/gif_writer.h"

#include <algorithm>
#include <cstdlib>

#include "player/video/lzw.h"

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

std::string two_bytes(std::int64_t number) {
  return {static_cast<char>(number), static_cast<char>(number >> 8)};
}

std::string gif_frame(int left, int top, ImageSize size, std::span<const IndexChoice> pixels) {
  return ',' + two_bytes(left) + two_bytes(top) + two_bytes(size.width) + two_bytes(size.height) + '\0' +
         gif_image_data(pixels);
}

}  // namespace

GifWriter::GifWriter(OutputFile& file, ImageSize size, const std::vector<Rgb>& palette)
    : file_(file),
      size_(size),
      dither_(palette),
      shown_(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height),
             GifRules::unchanged),
      sources_(shown_.size()) {
  using namespace std::string_literals;
  std::string table;
  for (const Rgb& colour : palette) table.append(colour.begin(), colour.end());
  table.resize(3 * (most_colours + 1));
  const std::string has_full_table = "\xF7\0\0"s;
  const std::string loops = "!\xFF\x0BNETSCAPE2.0\x03\x01\0\0\0"s;
  file_.write("GIF89a" + two_bytes(size.width) + two_bytes(size.height) + has_full_table + table + loops);
}

bool GifWriter::is_due(Time time) const {
  return waiting_.empty() || hundredths_of(time) - waiting_since_ >= GifRules::least_delay;
}

std::string GifWriter::changes_to(const Image& image) {
  std::vector<IndexChoice> pixels(shown_.size());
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
      pixels[at] = {GifRules::unchanged, shown_[at]};
      if (drift <= GifRules::unseen_change && shown_[at] != GifRules::unchanged) continue;
      sources_[at] = colour;
      const std::uint8_t index = dither_.index_of(colour, x, y);
      if (index == shown_[at]) continue;
      shown_[at] = index;
      pixels[at] = {index, index};
      left = std::min(left, x);
      right = std::max(right, x + 1);
      top = std::min(top, y);
      bottom = y + 1;
    }
  }
  if (bottom == 0) return {};
  std::vector<IndexChoice> box;
  for (int y = top; y < bottom; ++y) {
    const auto row = pixels.begin() + std::ptrdiff_t{y} * size_.width;
    box.insert(box.end(), row + left, row + right);
  }
  return gif_frame(left, top, {right - left, bottom - top}, box);
}

void GifWriter::write_waiting(std::int64_t until) {
  if (waiting_.empty()) return;
  // The flags say that the frame stays under the next, and has a transparent index.
  file_.write("!\xF9\x04\x05" + two_bytes(std::max(until - waiting_since_, GifRules::least_delay)) +
              static_cast<char>(GifRules::unchanged) + '\0');
  file_.write(waiting_);
  waiting_since_ = until;
}

Result<> GifWriter::add_frame(const Image& image, Time time) {
  if (!is_due(time)) return file_.status();
  std::string frame = changes_to(image);
  // A delay has only two bytes.
  if (frame.empty() && hundredths_of(time) - waiting_since_ > GifRules::long_delay)
    frame = gif_frame(0, 0, {1, 1}, std::array{IndexChoice{GifRules::unchanged, GifRules::unchanged}});
  if (!frame.empty()) {
    write_waiting(hundredths_of(time));
    waiting_ = std::move(frame);
  }
  return file_.status();
}

Result<> GifWriter::finish(Time end) {
  write_waiting(hundredths_of(end));
  file_.write(";");
  return file_.status();
}

}  // namespace troupe
