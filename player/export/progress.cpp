#include "player/export/progress.h"

#include <fmt/core.h>
#include <cstdio>

namespace troupe {

ProgressBar::~ProgressBar() {
  if (percent_ >= 0) std::fputs("\r\033[K", stderr);
}

void ProgressBar::advance() {
  constexpr std::int64_t width = 24;
  const std::int64_t percent = 100 * ++done_ / total_;
  if (!shown_ || percent == percent_) return;
  percent_ = percent;
  const std::string filled(static_cast<std::size_t>(width * done_ / total_), '#');
  std::fputs(
      fmt::format("\r{:.30} [{:<{}}] {:3}%  {}/{}", label_, filled, width, percent, done_, total_).c_str(),
      stderr);
}

}  // namespace troupe
