#pragma once

#include "runtime/fba/leveller.h"

namespace troupe::fba {

/// An I plane and the P planes that follow it.
struct Run {
  std::int64_t first = 0;
  std::int64_t end = 0;
  IntraSettings settings;
  Values wrap{};  ///< Whole turns that are taken off rotations, to bring them within an I plane's range.
};

/// Looks through the frames of each run before any is written, so that its masks and limits are the
/// tightest that hold them. The adaptive coder starts afresh at each I plane, and pays for every value
/// that the limits allow.
class RunPlanner : public Leveller {
 public:
  RunPlanner(const Source& source, const Options& options);

  /// The run after the one before.
  Result<Run> next();

 private:
  Error out_of_range(Channel channel, std::int64_t frame, const Values& values) const;
  Error too_sudden(Channel channel, std::int64_t frame, double steps, Channel far) const;
  Error turns_too_far(std::int64_t frame, double turn) const;
  std::string quantity(Channel channel, double value) const;

  const Source& source_;
  std::int64_t interval_;  ///< In frames.
  std::int64_t frame_ = 0;
  ChannelMask owed_;  ///< Must be coded in the next run even if they stay at zero.
};

}  // namespace troupe::fba
