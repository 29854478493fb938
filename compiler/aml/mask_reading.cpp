#include "compiler/aml/mask_reading.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/body/body_masks.h"

namespace troupe {
namespace {

constexpr std::size_t extended_bap_count = 296;

std::optional<BodyMask> read_bits(const std::vector<std::string_view>& words, const Span& span,
                                  Diagnostics& diagnostics) {
  std::string bits;
  for (const std::string_view word : words) bits += word;
  if (const std::size_t other = bits.find_first_not_of("01"); other != std::string::npos) {
    diagnostics.report(Code::bad_mask, span,
                       fmt::format("entry {} of this mask is neither 0 nor 1", other + 1));
    return std::nullopt;
  }
  if (bits.size() != bap_count && bits.size() != extended_bap_count) {
    diagnostics
        .report(Code::bad_mask, span,
                fmt::format("this mask has {} entries, but a mask has 296 or 186", bits.size()))
        .hint("names such as 'upper_body right_arm head' can stand in their place");
    return std::nullopt;
  }
  BodyMask mask;
  for (std::size_t i = 0; i < bap_count; ++i) mask[i] = bits[i] == '1';
  if (mask.none()) {
    diagnostics.report(Code::empty_mask, span, "this mask selects nothing, so nothing in its track is seen")
        .hint(bits.find('1') == std::string::npos
                  ? "a 1 lets a parameter through; names such as 'upper_body' can stand in their place"
                  : "its ones are all among parameters 187 to 296, which are not played");
  }
  return mask;
}

}  // namespace

std::optional<BodyMask> read_mask(const XmlValue& value, Diagnostics& diagnostics) {
  std::string text = lower_case(value.text);
  std::ranges::replace(text, ',', ' ');
  const std::vector<std::string_view> words = split_words(text);
  if (words.empty() || is_digit(words[0][0])) return read_bits(words, value.span, diagnostics);
  BodyMask mask;
  bool known = true;
  for (const std::string_view word : words) {
    const std::optional<BodyMask> part = mask_named(word);
    mask |= part.value_or(BodyMask());
    if (part) continue;
    known = false;
    const Span span = value.part(static_cast<std::size_t>(word.data() - text.data()), word.size());
    diagnostics.report(Code::bad_mask, span, fmt::format("'{}' is not a part of the body", excerpt(word)))
        .suggest(span, word, mask_names());
  }
  return known ? std::optional(mask) : std::nullopt;
}

}  // namespace troupe
