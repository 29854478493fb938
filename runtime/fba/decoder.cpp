#include "runtime/fba/decoder.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/fba/arithmetic.h"

namespace troupe::fba {
namespace {

// Older streams have these.
constexpr std::uint32_t old_object_start_code = 0x101;
constexpr std::uint32_t old_plane_start_code = 0x103;

bool starts_plane(std::uint32_t code) { return code == plane_start_code || code == old_plane_start_code; }

void set_limit(Coding& coding, Limit limit, int size) {
  Range& range = limit <= Limit::intra_lowest ? coding.intra : coding.predicted;
  if (limit == Limit::intra_highest || limit == Limit::predicted_highest) {
    range.highest = size;
  } else {
    range.lowest = -size;
  }
}

}  // namespace

Result<bool> Decoder::next() {
  if (bits_.position() == 0) {
    const std::uint32_t code = bits_.code();
    if (code != object_start_code && code != old_object_start_code)
      error_ = Error{"byte 0: this is not an MPEG-4 FBA stream, which begins with the bytes 00 00 01 BA"};
  }
  if (error_) return *error_;
  if (!find_plane()) return false;
  plane_offset_ = bits_.position() / 8;
  read_header();
  for (const Part part : both_parts) {
    if (!header_.has[part]) continue;
    if (header_.intra) read_settings(part);
    if (!begun_[part]) fail("a P plane comes before any I plane of its part");
    if (!error_) read_values(part);
  }
  if (bits_.overran()) fail({});
  if (error_) return *error_;
  ++planes_;
  return true;
}

void Decoder::fail(std::string_view what) {
  if (error_) return;
  // Without its end code a stream is cut short, and what is read from its last few bytes means nothing.
  constexpr std::size_t end_code_bits = 32;
  if (bits_.position() + end_code_bits > 8 * bits_.size_in_bytes()) {
    error_ = Error{
        fmt::format("byte {}: the stream stops after {} frames with no end code; it is cut short or damaged",
                    bits_.size_in_bytes(), planes_)};
  } else {
    error_ = Error{fmt::format("byte {}: in frame {}, {}", (bits_.position() - 1) / 8, planes_, what)};
  }
}

bool Decoder::find_plane() {
  // A plane can be shorter than a byte, so the padding counts as much as the code.
  BitReader ahead = bits_;
  std::uint32_t code = ahead.padding() ? ahead.code() : 0;
  if (planes_ == 0 && !starts_plane(code) && code != end_code) {
    ahead = bits_;
    code = ahead.code();
  }
  if (starts_plane(code) || code == end_code) bits_ = ahead;
  return code != end_code;
}

void Decoder::expect_marker() {
  if (!bits_.bit()) fail("a marker bit is missing; the stream is damaged");
}

void Decoder::read_header() {
  header_ = {bits_.bit()};
  header_.has[Part::body] = bits_.bit();
  header_.has[Part::face] = bits_.bit();
  if (!header_.has[Part::face] && !header_.has[Part::body])
    fail("the plane has neither a face nor a body; the stream is damaged");
  if (header_.intra && bits_.bit()) {
    header_.rate = rate_ = {bits_.number(12), bits_.bit()};
    if (const double per_second = rate().per_second();
        per_second < limits::lowest_frame_rate || per_second > limits::highest_frame_rate)
      fail(fmt::format("the rate is {:g} frames/s; it must be from 1 to 240", per_second));
  }
  if (header_.intra && bits_.bit()) {
    const std::chrono::hours hours(bits_.number(5));
    const std::chrono::minutes minutes(bits_.number(6));
    expect_marker();
    header_.time_code = hours + minutes + std::chrono::seconds(bits_.number(6));
  }
  if (!bits_.bit()) return;
  int skip = 0;
  for (int nibble = 15; nibble == 15 && !error_;) {
    skip += nibble = bits_.number(4);
    if (skip > to_seconds(limits::performance) * limits::highest_frame_rate)
      fail("the frames that are skipped pass the limit of 24 hours");
  }
  header_.skip = skip;
}

void Decoder::read_masks(Part part) {
  ChannelMask may_infer;
  for (const Group& group : mask_groups(part)) {
    expect_marker();
    const int type = bits_.number(2);
    for (const Channel channel : group) {
      active_[channel] = type == 3 || (type != 0 && bits_.bit());
      may_infer[channel] = type == 2;
    }
  }
  if (part == Part::body) return;
  for (Channel channel = 0; channel < first_body_channel; ++channel) {
    active_[channel] = active_[channel_of(fap_of(channel))];
    inferred_[channel] = may_infer[channel] && !active_[channel] && active_[twin_channel(channel)];
  }
}

void Decoder::read_settings(Part part) {
  const Scale scale(part, bits_.number(5));
  read_masks(part);
  bits_.bit();  // The suggested gender.
  if (bits_.bit()) fail("the plane asks for DCT coding; only predictive coding is read");
  for (Channel channel = 0; channel < channel_count; ++channel) {
    if (part_of(channel) != part) continue;
    // Limits that are not sent again stay as an earlier quantiser made them.
    if (channel < first_low_level_channel) {
      codings_[channel] = scale.coding(channel, steps_, {});
    } else if (!begun_[part]) {
      codings_[channel] = scale.coding(channel, steps_, default_limits(channel));
    }
    codings_[channel].step = scale.step(channel, steps_);
  }
  read_limits(part, scale);
  for (Channel channel = 0; channel < channel_count; ++channel) {
    if (part_of(channel) == part) codings_[channel].counts = SymbolCounts(codings_[channel].predicted.size());
  }
  begun_[part] = true;
}

void Decoder::read_limits(Part part, const Scale& scale) {
  EnumArray<Limit, bool, all_limits.size()> sent{};
  for (bool& flag : sent) flag = bits_.bit();
  for (const Limit limit : all_limits) {
    if (!sent[limit]) continue;
    for (const Group& group : value_groups(part)) {
      for (std::size_t i = 0; i < group.size(); ++i) {
        if (i % 4 == 0) expect_marker();
        if (active_[group[i]]) set_limit(codings_[group[i]], limit, scale.limit(bits_.number(5)));
      }
    }
  }
}

void Decoder::read_values(Part part) {
  for (const SegmentLayout& layout : segments_of(part)) {
    if (!layout.always && !active_[layout.coded.front()]) continue;
    SegmentReader segment(bits_);
    for (const Channel channel : layout.coded) {
      if (!active_[channel]) continue;
      Coding& coding = codings_[channel];
      if (header_.intra) {
        values_[channel] =
            (segment.get(SymbolCounts(coding.intra.size())) + coding.intra.lowest) * coding.step;
      } else {
        const int symbol = segment.get(coding.counts);
        coding.counts.count(symbol);
        values_[channel] += (symbol + coding.predicted.lowest) * coding.step;
      }
    }
    if (!segment.finish(bits_))
      fail("the coded values do not end as they must; the stream is damaged at or before this byte");
    for (const Channel flag : layout.flags) values_[flag] = bits_.number(1);
  }
  if (part == Part::body) return;
  for (Channel channel = 0; channel < first_body_channel; ++channel) {
    const Coding& coding = codings_[channel];
    if (inferred_[channel]) values_[channel] = values_[twin_channel(channel)];
    if (channel < first_low_level_channel && active_[channel] &&
        (values_[channel] < 0 || values_[channel] > coding.intra.highest * coding.step))
      fail(fmt::format("a field of {} is out of its range; the stream is damaged", channel_name(channel)));
  }
}

}  // namespace troupe::fba
