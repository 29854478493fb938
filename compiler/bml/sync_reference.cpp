#include "compiler/bml/sync_reference.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// Takes a last sign and number off the text. Any other hyphen is part of a name.
double take_offset(std::string_view& text) {
  const std::size_t sign = text.find_last_of("+-");
  const std::optional<double> number =
      sign != std::string_view::npos ? parse_number(trim(text.substr(sign + 1))) : std::nullopt;
  if (!number) return 0;
  const double offset = text[sign] == '-' ? -*number : *number;
  text = text.substr(0, sign);
  return offset;
}

std::vector<XmlValue> names_between_colons(const XmlValue& value, std::string_view text) {
  std::vector<XmlValue> names;
  for (std::size_t begin = 0; begin <= text.size() && names.size() < 4;) {
    const std::size_t end = std::min(text.find(':', begin), text.size());
    const std::string_view name = trim(text.substr(begin, end - begin));
    const std::size_t at = name.empty() ? begin : static_cast<std::size_t>(name.data() - text.data());
    names.push_back({std::string(name), value.part(at, name.size())});
    begin = end + 1;
  }
  return names;
}

bool is_misshapen(const XmlValue& name) {
  return name.text.empty() || name.text.find_first_of("+ \t\r\n") != std::string::npos;
}

}  // namespace

std::optional<SyncReference> read_sync_reference(const XmlValue& value, Diagnostics& diagnostics) {
  SyncReference reference;
  std::string_view text = value.text;
  const std::optional<double> plain = parse_number(text);
  const double seconds = plain ? *plain : take_offset(text);
  if (std::abs(seconds) > to_seconds(limits::performance)) {
    diagnostics.report(Code::limit_exceeded, value.span, "this time is past the limit of 24 hours");
    return std::nullopt;
  }
  reference.offset = from_seconds(seconds);
  if (plain) return reference;
  const std::vector<XmlValue> names = names_between_colons(value, text);
  if (names.size() < 2 || names.size() > 3 || std::ranges::any_of(names, is_misshapen)) {
    diagnostics
        .report(Code::bad_time, value.span, fmt::format("'{}' is not a sync reference", excerpt(value.text)))
        .hint("write seconds, such as 2.5, or ID:POINT with any offset, such as s1:end - 0.2");
    return std::nullopt;
  }
  if (names.size() == 3) reference.block = names[0];
  reference.owner = names[names.size() - 2];
  reference.point = names.back();
  return reference;
}

}  // namespace troupe
