#pragma once

#include <cstdint>
#include <string>

namespace troupe {

/// A bar on standard error, which is wiped when the work ends.
class ProgressBar {
 public:
  ProgressBar(bool shown, std::string label, std::int64_t total)
      : shown_(shown), label_(std::move(label)), total_(total) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance();

 private:
  bool shown_;
  std::string label_;
  std::int64_t total_;
  std::int64_t done_ = 0;
  std::int64_t percent_ = -1;
};

}  // namespace troupe
