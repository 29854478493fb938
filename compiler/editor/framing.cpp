#include "compiler/editor/framing.h"

#include <fmt/core.h>
#include <algorithm>
#include <charconv>
#include <utility>

#include "runtime/base/text.h"

namespace troupe::editor {
namespace {

constexpr std::size_t most_header_bytes = 4096;
constexpr std::string_view length_field = "content-length:";

std::size_t find_length_field(std::string_view text) {
  const auto same = [](char seen, char wanted) {
    return (seen >= 'A' && seen <= 'Z' ? seen - 'A' + 'a' : seen) == wanted;
  };
  return static_cast<std::size_t>(std::ranges::search(text, length_field, same).begin() - text.begin());
}

/// Just past the first empty line.
std::optional<std::size_t> end_of_header(std::string_view text) {
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    if (text.substr(at + 1).starts_with('\n')) return at + 2;
    if (text.substr(at + 1).starts_with("\r\n")) return at + 3;
  }
  return std::nullopt;
}

}  // namespace

std::string framed(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

void FrameReader::add(std::string_view bytes) {
  bytes_.erase(0, std::exchange(at_, 0));
  bytes_ += bytes;
}

bool FrameReader::find_header() {
  const std::size_t size = unread().size();
  const std::size_t found = find_length_field(unread());
  lost_ = found == size;
  // The field's name may be arriving in two pieces.
  at_ += lost_ ? size - std::min(size, length_field.size()) : found;
  return !lost_;
}

Result<> FrameReader::read_header(std::string_view header) {
  const std::size_t field = find_length_field(header);
  if (field == header.size()) return Error{"the header has no Content-Length"};
  std::string_view digits = header.substr(field + length_field.size());
  digits = trim(digits.substr(0, digits.find('\n')));
  std::size_t length = 0;
  const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  if (failure == std::errc::result_out_of_range || length > most_message_bytes)
    return Error{fmt::format("the message is past the limit of {} MiB", most_message_bytes >> 20)};
  if (failure != std::errc() || end != digits.data() + digits.size())
    return Error{"Content-Length is not a number of bytes"};
  body_length_ = length;
  return {};
}

std::optional<Result<std::string>> FrameReader::next() {
  if (!body_length_) {
    if (lost_ && !find_header()) return std::nullopt;
    while (!unread().empty() && is_space(unread().front())) ++at_;
    const std::optional<std::size_t> end = end_of_header(unread().substr(0, most_header_bytes));
    if (!end && unread().size() < most_header_bytes) return std::nullopt;
    const Result<> header = end ? read_header(unread().substr(0, *end)) : Error{"the header has no end"};
    at_ += end.value_or(1);
    lost_ = !header;
    if (lost_) return header.error();
  }
  if (unread().size() < *body_length_) return std::nullopt;
  std::string body(unread().substr(0, *body_length_));
  at_ += body.size();
  body_length_.reset();
  return Result<std::string>(std::move(body));
}

}  // namespace troupe::editor
