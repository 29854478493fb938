#include "compiler/source/source_file.h"

#include <algorithm>

#include "runtime/base/text.h"

namespace troupe {
namespace {

Encoding declared_encoding(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return Encoding::utf8;
  const std::string declaration = lower_case(bytes.substr(0, std::min<std::size_t>(bytes.find("?>"), 200)));
  for (const std::string_view name : {"iso-8859-1", "iso8859-1", "latin1", "latin-1", "windows-1252"}) {
    if (declaration.find(name) != std::string::npos) return Encoding::latin1;
  }
  return Encoding::utf8;
}

}  // namespace

SourceFile::SourceFile(Path path, std::string bytes) : path_(std::move(path)), line_starts_{0} {
  const Encoding declared = declared_encoding(bytes);
  decoded_ = decode_text(std::move(bytes), declared);
  const std::string& text = decoded_.text;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
      line_starts_.push_back(static_cast<std::uint32_t>(i + 1));
  }
}

int SourceFile::line_at(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

Position SourceFile::position_at(std::size_t offset) const {
  const int number = line_at(offset);
  const std::size_t start = line_starts_[static_cast<std::size_t>(number - 1)];
  return {number, 1 + static_cast<int>(count_code_points(text().substr(start, offset - start)))};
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
  const std::string_view before = text().substr(0, offset);
  if (decoded_.encoding == Encoding::latin1) return count_code_points(before);
  const auto pairs =
      std::ranges::count_if(before, [](char byte) { return static_cast<unsigned char>(byte) >= 0xF0; });
  return decoded_.mark_bytes + 2 * (count_code_points(before) + static_cast<std::size_t>(pairs));
}

}  // namespace troupe
