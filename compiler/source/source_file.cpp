#include "compiler/source/source_file.h"

#include <algorithm>

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::size_t tally_step = 256;

Encoding declared_encoding(std::string_view bytes) {
  // Blank lines or a code fence may come first.
  bytes = bytes.substr(0, 300);
  bytes.remove_prefix(std::min(bytes.find('<'), bytes.size()));
  if (!bytes.starts_with("<?xml")) return Encoding::utf8;
  const std::string declaration = lower_case(bytes.substr(0, bytes.find("?>")));
  for (const std::string_view name : {"iso-8859-1", "iso8859-1", "latin1", "latin-1", "windows-1252"}) {
    if (declaration.find(name) != std::string::npos) return Encoding::windows_1252;
  }
  return Encoding::utf8;
}

bool starts_surrogate_pair(char byte) { return static_cast<unsigned char>(byte) >= 0xF0; }

}  // namespace

SourceFile::SourceFile(Path path, std::string bytes) : path_(std::move(path)), line_starts_{0} {
  const Encoding declared = declared_encoding(bytes);
  decoded_ = decode_text(std::move(bytes), declared);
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
  if (decoded_.encoding == Encoding::windows_1252) return before.code_points;
  return decoded_.mark_bytes + 2 * (std::size_t{before.code_points} + before.surrogate_pairs);
}

std::optional<std::string> SourceFile::encoded(std::string_view utf8) const {
  return encode_text(utf8, decoded_.encoding);
}

}  // namespace troupe
