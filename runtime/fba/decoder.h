#pragma once

#include "runtime/base/result.h"
#include "runtime/fba/bits.h"
#include "runtime/fba/plane.h"

namespace troupe::fba {

/// Reads a stream plane by plane. It refers to the bytes, which must outlive it. A copy goes on from the
/// same place, and so serves as a bookmark.
class Decoder {
 public:
  Decoder(std::string_view bytes, BodySteps steps) : bits_(bytes), steps_(steps) {}

  /// Reads a plane, or gives false at the end code. An error begins with a byte offset, and is final.
  Result<bool> next();

  const PlaneHeader& header() const { return header_; }

  /// As the planes so far have left them.
  const Values& values() const { return values_; }

  /// What each part's last I plane codes, with the twins that it leaves to be inferred.
  ChannelMask driven() const { return active_ | inferred_; }

  /// The last one sent.
  FrameRate rate() const { return rate_.rate(); }

  /// Where the last plane began.
  std::size_t plane_offset() const { return plane_offset_; }

  /// How many bytes are yet to be read.
  std::size_t bytes_left() const { return bits_.size_in_bytes() - bits_.position() / 8; }

 private:
  bool find_plane();
  void read_header();
  void read_masks(Part part);
  void read_settings(Part part);
  void read_limits(Part part, const Scale& scale);
  void read_values(Part part);
  void expect_marker();

  /// Keeps the first fault only. Reading on after one is harmless.
  void fail(std::string_view what);

  BitReader bits_;
  BodySteps steps_;
  std::optional<Error> error_;
  std::size_t plane_offset_ = 0;
  std::int64_t planes_ = 0;
  PlaneHeader header_;
  CodedRate rate_;
  PerPart<bool> begun_{};
  ChannelMask active_;
  ChannelMask inferred_;
  std::array<Coding, channel_count> codings_;
  Values values_{};
};

}  // namespace troupe::fba
