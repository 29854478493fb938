#include "compiler/driver/exclusions.h"

#include <fnmatch.h>
#include <algorithm>
#include <span>

namespace troupe {
namespace {

using Steps = std::span<const std::string>;

std::vector<std::string> steps_of(const Path& path) {
  std::vector<std::string> steps;
  for (const Path& step : path.lexically_normal().relative_path()) {
    if (!step.empty() && step != ".") steps.push_back(step);
  }
  return steps;
}

Path from_top(const Path& path) { return real_path(".") / path; }

bool steps_match(Steps pattern, Steps path) {
  // Whether the pattern so far matches that many steps.
  std::vector<bool> matched(path.size() + 1);
  matched[0] = true;
  for (const std::string& step : pattern) {
    std::vector<bool> next(matched.size());
    // At the end, `**` is what lies in a folder, and not the folder.
    const bool may_be_empty = step == "**" && &step != &pattern.back();
    next[0] = may_be_empty && matched[0];
    for (std::size_t i = 1; i < next.size(); ++i) {
      next[i] = step == "**" ? next[i - 1] || matched[i - 1] || (may_be_empty && matched[i])
                             : matched[i - 1] && fnmatch(step.c_str(), path[i - 1].c_str(), 0) == 0;
    }
    matched = std::move(next);
  }
  return matched.back();
}

std::size_t shared_steps(Steps a, Steps b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

}  // namespace

Exclusions::Exclusions(const std::vector<std::string>& patterns) {
  for (std::string_view text : patterns) {
    Pattern pattern{.folders_only = text.ends_with('/'), .negated = text.starts_with('!')};
    if (pattern.negated) text.remove_prefix(1);
    while (text.ends_with('/')) text.remove_suffix(1);
    pattern.anchored = text.find('/') != std::string_view::npos;
    pattern.steps = steps_of(text.starts_with("../") ? from_top(text) : Path(text));
    if (!pattern.steps.empty()) patterns_.push_back(std::move(pattern));
  }
}

bool Exclusions::exclude(const Path& path, PathKind kind, const Path& searched) const {
  if (patterns_.empty()) return false;
  const std::vector<std::string> steps = steps_of(from_top(path));
  const std::size_t working = shared_steps(steps, steps_of(from_top("")));
  const std::size_t found_in = shared_steps(steps, steps_of(from_top(searched)));
  for (std::size_t depth = std::min(working, found_in) + 1; depth <= steps.size(); ++depth) {
    const Steps above = Steps(steps).first(depth);
    const auto matches = [&](const Pattern& pattern) {
      if (pattern.folders_only && depth == steps.size() && kind != PathKind::folder) return false;
      if (!pattern.anchored) return steps_match(pattern.steps, above.last(1));
      const auto matches_from = [&](std::size_t base) {
        return base < depth && steps_match(pattern.steps, above.subspan(base));
      };
      // From the top, a pattern is an absolute path, and `**` must not reach the folders above the others.
      return matches_from(working) || matches_from(found_in) ||
             (pattern.steps.front() != "**" && matches_from(0));
    };
    const auto last = std::find_if(patterns_.rbegin(), patterns_.rend(), matches);
    if (last != patterns_.rend() && !last->negated) return true;
  }
  return false;
}

}  // namespace troupe
