#include "runtime/fba/plane_writer.h"

#include <algorithm>

#include "runtime/fba/arithmetic.h"

namespace troupe::fba {
namespace {

void put_number(BitWriter& bits, std::int64_t value, int width) {
  bits.put(static_cast<std::uint32_t>(value), width);
}

}  // namespace

void PlaneWriter::write_intra(PlaneHeader header, const IntraSettings& settings, const Levels& levels) {
  header.intra = true;
  write_header(header);
  for (Channel channel = 0; channel < channel_count; ++channel) {
    const Part part = part_of(channel);
    if (!header.has[part]) continue;
    active_[channel] = settings.active[channel];
    // Levels already count steps, so either table will do.
    codings_[channel] =
        Scale(part, settings.quantisers).coding(channel, BodySteps::visage, settings.limits[channel]);
  }
  for (const Part part : both_parts) {
    if (!header.has[part]) continue;
    put_number(bits_, part == Part::face ? settings.quantisers.face : settings.quantisers.body, 5);
    write_masks(part);
    bits_.put(settings.male);
    bits_.put(false);  // Predictive coding, not DCT.
    write_limits(part, settings);
    write_values(part, true, levels);
  }
}

void PlaneWriter::write_predicted(PlaneHeader header, const Levels& levels) {
  header.intra = false;
  write_header(header);
  for (const Part part : both_parts) {
    if (header.has[part]) write_values(part, false, levels);
  }
}

void PlaneWriter::finish() {
  bits_.pad();
  bits_.put(end_code, 32);
}

void PlaneWriter::write_header(const PlaneHeader& header) {
  bits_.put(header.intra);
  bits_.put(header.has[Part::body]);
  bits_.put(header.has[Part::face]);
  if (header.intra) {
    bits_.put(header.rate.has_value());
    if (header.rate) {
      put_number(bits_, header.rate->sixteenths, 12);
      bits_.put(header.rate->slowed);
    }
    bits_.put(header.time_code.has_value());
    if (header.time_code) {
      const std::int64_t seconds = header.time_code->count();
      put_number(bits_, seconds / 3600, 5);
      put_number(bits_, seconds / 60 % 60, 6);
      bits_.put(true);
      put_number(bits_, seconds % 60, 6);
    }
  }
  bits_.put(header.skip.has_value());
  for (int left = header.skip.value_or(-1); left >= 0; left -= 15) put_number(bits_, std::min(left, 15), 4);
}

void PlaneWriter::write_masks(Part part) {
  const auto is_active = [&](Channel channel) { return active_.test(channel); };
  for (const Group& group : mask_groups(part)) {
    const int type = std::ranges::none_of(group, is_active)  ? 0
                     : std::ranges::all_of(group, is_active) ? 3
                                                             : 1;
    bits_.put(true);
    put_number(bits_, type, 2);
    if (type != 1) continue;
    for (const Channel channel : group) bits_.put(is_active(channel));
  }
}

void PlaneWriter::write_limits(Part part, const IntraSettings& settings) {
  bits_.put(0b1111, 4);
  for (const Limit limit : all_limits) {
    for (const Group& group : value_groups(part)) {
      for (std::size_t i = 0; i < group.size(); ++i) {
        if (i % 4 == 0) bits_.put(true);
        if (active_[group[i]]) bits_.put(settings.limits[group[i]][limit], 5);
      }
    }
  }
}

void PlaneWriter::write_values(Part part, bool intra, const Levels& levels) {
  for (const SegmentLayout& layout : segments_of(part)) {
    if (!layout.always && !active_[layout.coded.front()]) continue;
    SegmentWriter segment(bits_);
    for (const Channel channel : layout.coded) {
      if (!active_[channel]) continue;
      Coding& coding = codings_[channel];
      if (intra) {
        segment.put(SymbolCounts(coding.intra.size()), levels[channel] - coding.intra.lowest);
      } else {
        const int symbol = levels[channel] - previous_[channel] - coding.predicted.lowest;
        segment.put(coding.counts, symbol);
        coding.counts.count(symbol);
      }
      previous_[channel] = levels[channel];
    }
    segment.finish();
    for (const Channel flag : layout.flags) bits_.put(levels[flag] != 0);
  }
}

}  // namespace troupe::fba
