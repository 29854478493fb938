#include "compiler/source/source_file.h"

#include <algorithm>

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::size_t tally_step = 256;

/// Whether it is valid UTF-8, and not all ASCII.
bool is_plainly_utf8(std::string_view bytes) {
  bool is_ascii = true;
  while (!bytes.empty()) {
    const std::optional<char32_t> character = take_code_point(bytes);
    if (!character) return false;
    is_ascii = is_ascii && *character < 0x80;
  }
  return !is_ascii;
}

Encoding declared_encoding(std::string_view bytes) {
  // Blank lines or a code fence may come first.
  bytes = bytes.substr(0, 300);
  bytes.remove_prefix(std::min(bytes.find('<'), bytes.size()));
  if (!bytes.starts_with("<?xml")) return Encoding::utf8;
  const std::string declaration = lower_case(bytes.substr(0, bytes.find("?>")));
  for (const std::string_view name : {"iso-8859-1", "iso8859-1", "latin1", "latin-1", "windows-1252"}) {
    if (declaration.find(name) != std::string::npos) return Encoding::latin1;
  }
  return Encoding::utf8;
}

/// Word processors put their quotes where Latin-1 has only control codes, and still call the file Latin-1.
constexpr std::u32string_view windows_characters = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
constexpr char32_t first_windows_byte = 0x80;

std::string with_windows_characters(std::string_view latin) {
  std::string text;
  while (!latin.empty()) {
    const char32_t character = take_code_point(latin).value_or(U'?');
    const char32_t place = character - first_windows_byte;
    append_utf8(text, place < windows_characters.size() ? windows_characters[place] : character);
  }
  return text;
}

bool starts_surrogate_pair(char byte) { return static_cast<unsigned char>(byte) >= 0xF0; }

}  // namespace

SourceFile::SourceFile(Path path, std::string bytes) : path_(std::move(path)), line_starts_{0} {
  Encoding declared = declared_encoding(bytes);
  // A script keeps its old declaration when an editor saves it as UTF-8, or a client sends it in JSON.
  if (declared == Encoding::latin1 && is_plainly_utf8(bytes)) declared = Encoding::utf8;
  decoded_ = decode_text(std::move(bytes), declared);
  if (decoded_.encoding == Encoding::latin1) decoded_.text = with_windows_characters(decoded_.text);
  const std::string& text = decoded_.text;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
      line_starts_.push_back(static_cast<std::uint32_t>(i + 1));
  }
  tallies_.emplace_back();
  for (std::size_t end = tally_step; end <= text.size(); end += tally_step) {
    const std::string_view step(text.data() + end - tally_step, tally_step);
    Tally tally = tallies_.back();
    tally.code_points += static_cast<std::uint32_t>(count_code_points(step));
    tally.surrogate_pairs += static_cast<std::uint32_t>(std::ranges::count_if(step, starts_surrogate_pair));
    tallies_.push_back(tally);
  }
}

SourceFile::Tally SourceFile::tally_before(std::size_t offset) const {
  offset = std::min(offset, text().size());
  const std::string_view rest = text().substr(offset - offset % tally_step, offset % tally_step);
  Tally tally = tallies_[offset / tally_step];
  tally.code_points += static_cast<std::uint32_t>(count_code_points(rest));
  tally.surrogate_pairs += static_cast<std::uint32_t>(std::ranges::count_if(rest, starts_surrogate_pair));
  return tally;
}

int SourceFile::line_at(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

Position SourceFile::position_at(std::size_t offset) const {
  const int number = line_at(offset);
  const std::size_t start = line_starts_[static_cast<std::size_t>(number - 1)];
  return {number, 1 + static_cast<int>(tally_before(offset).code_points - tally_before(start).code_points)};
}

Span SourceFile::line(int number) const {
  const std::size_t index = std::min(static_cast<std::size_t>(std::max(number, 1)), line_starts_.size()) - 1;
  Span span{this, line_starts_[index],
            index + 1 < line_starts_.size() ? line_starts_[index + 1] : text().size()};
  while (span.end > span.begin && (text()[span.end - 1] == '\n' || text()[span.end - 1] == '\r')) --span.end;
  return span;
}

std::size_t SourceFile::file_offset(std::size_t offset) const {
  if (decoded_.encoding == Encoding::utf8) return decoded_.mark_bytes + offset;
  const Tally before = tally_before(offset);
  if (decoded_.encoding == Encoding::latin1) return before.code_points;
  return decoded_.mark_bytes + 2 * (std::size_t{before.code_points} + before.surrogate_pairs);
}

std::optional<std::string> SourceFile::encoded(std::string_view utf8) const {
  if (decoded_.encoding == Encoding::utf8) return std::string(utf8);
  std::string bytes;
  const auto add_unit = [&](char32_t unit) {
    const bool little_endian = decoded_.encoding == Encoding::utf16_little_endian;
    bytes += static_cast<char>(little_endian ? unit : unit >> 8);
    bytes += static_cast<char>(little_endian ? unit >> 8 : unit);
  };
  while (!utf8.empty()) {
    const std::optional<char32_t> character = take_code_point(utf8);
    if (!character) return std::nullopt;
    if (decoded_.encoding == Encoding::latin1) {
      const std::size_t place = windows_characters.find(*character);
      const bool is_windows = place < windows_characters.size();
      if (!is_windows && *character > 0xFF) return std::nullopt;
      bytes += static_cast<char>(is_windows ? first_windows_byte + place : *character);
    } else if (*character < 0x10000) {
      add_unit(*character);
    } else {
      add_unit(0xD800 + ((*character - 0x10000) >> 10));
      add_unit(0xDC00 + (*character & 0x3FF));
    }
  }
  return bytes;
}

}  // namespace troupe
