#include "player/export/piece_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <algorithm>
#include <charconv>
#include <cstring>
#include <fstream>

#include "runtime/base/descriptors.h"
#include "runtime/base/hash.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::string_view checksum_mark = "\ntroupe-piece ";
constexpr std::size_t checksum_digits = 16;
constexpr std::size_t checksum_line_bytes = checksum_mark.size() + checksum_digits + 1;

std::string big_endian(std::uint64_t value, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(value >> (8 * bytes));
  return text;
}

/// The start of an MP4's `free` box, or of a WebM's `Void` element.
std::string padding_header(PieceKind kind, std::size_t bytes) {
  if (kind == PieceKind::mp4) return big_endian(bytes + 8, 4) + "free";
  return kind == PieceKind::webm ? "\xEC\x01" + big_endian(bytes, 7) : "";
}

/// Of the first `bytes`, a block at a time.
std::optional<std::uint64_t> checksum_of(std::istream& input, std::int64_t bytes) {
  std::string block;
  std::uint64_t checksum = 0;
  for (input.seekg(0); bytes > 0; bytes -= std::ssize(block)) {
    block.resize(static_cast<std::size_t>(std::min<std::int64_t>(bytes, 1 << 20)));
    if (!input.read(block.data(), std::ssize(block))) return std::nullopt;
    checksum = hash_bytes(block, checksum);
  }
  return checksum;
}

}  // namespace

Result<> check_piece_output(const Path& path) {
  std::error_code absent;
  if (path.has_filename() && (!exists(path, absent) || is_regular_file(path, absent))) return {};
  return usage_error(
      fmt::format("with --shard, -o must name an ordinary file, and '{}' is not one", path.string()));
}

Result<> seal_piece(OutputFile& file, const PieceLabel& label) {
  if (Result<> finished = file.finish(); !finished) return finished;
  const std::string line = "\n" + write_piece_label(label);
  if (line.size() > most_label_bytes) {
    return Error{fmt::format("the subtitles of '{}' are past the limit of {} MiB; use more shards",
                             file.path().string(), most_label_bytes >> 20)};
  }
  const Descriptor end(open(file.working_path().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!end ||
      !write_whole(end.number(), padding_header(label.kind, line.size() + checksum_line_bytes) + line))
    return file.failure(errno);
  std::ifstream written(file.working_path(), std::ios::binary | std::ios::ate);
  const std::optional<std::uint64_t> checksum =
      written ? checksum_of(written, written.tellg()) : std::nullopt;
  if (!checksum) return file.failure(EIO);
  if (!write_whole(end.number(), fmt::format("{}{:016x}\n", checksum_mark, *checksum)) ||
      (fdatasync(end.number()) != 0 && errno != EINVAL))
    return file.failure(errno);
  return {};
}

Result<PieceSeal> read_piece_seal(std::istream& input) {
  const std::int64_t size = input.seekg(0, std::ios::end).tellg();
  if (size == 0) return Error{"it is empty"};
  std::string tail(
      static_cast<std::size_t>(std::clamp<std::int64_t>(size, 0, most_label_bytes + checksum_line_bytes)), 0);
  if (!input.seekg(size - std::ssize(tail)).read(tail.data(), std::ssize(tail)))
    return machine_error("it cannot be read");
  const Error unsealed{"it is cut short or altered, or is not a piece that --shard made"};
  if (tail.size() < checksum_line_bytes) return unsealed;
  const std::string_view checked = std::string_view(tail).substr(0, tail.size() - checksum_line_bytes);
  const std::string_view line = std::string_view(tail).substr(checked.size());
  const std::string_view digits = line.substr(checksum_mark.size(), checksum_digits);
  const std::size_t label_start = checked.rfind('\n');
  std::uint64_t checksum = 0;
  if (!line.starts_with(checksum_mark) || !line.ends_with('\n') || label_start == std::string_view::npos ||
      std::from_chars(digits.begin(), digits.end(), checksum, 16).ptr != digits.end())
    return unsealed;
  const std::int64_t tail_start = size - std::ssize(tail);
  return PieceSeal{std::string(checked.substr(label_start + 1)),
                   tail_start + static_cast<std::int64_t>(label_start), tail_start + std::ssize(checked),
                   checksum};
}

Result<Piece> open_piece(const Path& path) {
  std::error_code failure;
  const std::filesystem::file_status status = std::filesystem::status(path, failure);
  if (failure) return piece_error(path, lower_case(failure.message()));
  if (!is_regular_file(status))
    return piece_error(path,
                       is_directory(status) ? "it is a folder; name the pieces in it" : "it is not a file");
  std::ifstream input(path, std::ios::binary);
  if (!input) return piece_error(path, lower_case(std::strerror(errno)));
  const Result<PieceSeal> seal = read_piece_seal(input);
  if (!seal) return Error{piece_error(path, seal.error().message).message, seal.error().fault};
  if (checksum_of(input, seal->checked_bytes) != seal->checksum)
    return piece_error(path, "it is damaged: its bytes are not those that were written");
  Result<PieceLabel> label = read_piece_label(seal->label);
  if (!label) return piece_error(path, label.error().message);
  return Piece{path, std::move(*label), seal->content_bytes};
}

Error piece_error(const Path& path, std::string_view reason) {
  return {fmt::format("cannot join '{}': {}", path.string(), reason)};
}

}  // namespace troupe
