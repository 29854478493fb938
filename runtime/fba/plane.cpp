#include "runtime/fba/plane.h"

#include <algorithm>

namespace troupe::fba {
namespace {

constexpr std::array<int, highest_quantiser + 1> body_multipliers = {
    0,  1,  2,  3,  5,  7,  9,  11, 14, 17, 20, 23,  27,  31,  35,  39,
    43, 47, 52, 57, 62, 67, 72, 77, 82, 88, 94, 100, 106, 113, 120, 127};

constexpr int greatest_weight = 63;

/// The greatest value of each field of FAPs 1 and 2.
constexpr std::array<int, first_low_level_channel> greatest_field = {
    14, 14, greatest_weight, 1, 6, greatest_weight, 6, greatest_weight, 1, 1};

SegmentLayout all_values_of(Part part) {
  SegmentLayout layout{.always = true};
  for (const Group& group : value_groups(part))
    layout.coded.insert(layout.coded.end(), group.begin(), group.end());
  return layout;
}

}  // namespace

FrameRate CodedRate::rate() const { return FrameRate(sixteenths / 16.0 / (slowed ? 1.001 : 1)); }

CodedRate coded_rate(FrameRate rate) {
  const auto nearest = [&](bool slowed) {
    const auto sixteenths = static_cast<int>(std::lround(rate.per_second() * 16 * (slowed ? 1.001 : 1)));
    return CodedRate{std::clamp(sixteenths, 1, 256 * 16 - 1), slowed};
  };
  return std::ranges::min({nearest(false), nearest(true)}, {}, [&](const CodedRate& coded) {
    return std::abs(coded.rate().thousandths() - rate.thousandths());
  });
}

Scale::Scale(Part part, int quantiser)
    : multiplier_(part == Part::face ? quantiser : body_multipliers[static_cast<std::size_t>(quantiser)]),
      divisor_(std::max(multiplier_, 1)) {}

int Scale::step(Channel channel, BodySteps steps) const {
  if (channel < first_low_level_channel) return greatest_field[channel] == greatest_weight ? divisor_ : 1;
  return std::max(table_step(channel, steps) * multiplier_, 1);
}

Coding Scale::coding(Channel channel, BodySteps steps, const Limits& limits) const {
  Coding coding{step(channel, steps),
                {-limit(limits[Limit::intra_lowest]), limit(limits[Limit::intra_highest])},
                {-limit(limits[Limit::predicted_lowest]), limit(limits[Limit::predicted_highest])}};
  if (channel < first_low_level_channel) {
    const int highest = (greatest_field[channel] + coding.step / 2) / coding.step;
    coding.intra = {0, highest};
    coding.predicted = {-highest, highest};
  }
  coding.counts = SymbolCounts(coding.predicted.size());
  return coding;
}

std::span<const SegmentLayout> segments_of(Part part) {
  static const PerPart<std::vector<SegmentLayout>> layouts = {
      {std::vector<SegmentLayout>{{{0, 1, 2}, {3}}, {{4, 5, 6, 7}, {8, 9}}, all_values_of(Part::face)},
       std::vector<SegmentLayout>{all_values_of(Part::body)}}};
  return layouts[part];
}

}  // namespace troupe::fba
