#include "compiler/source/revision.h"

#include <algorithm>

namespace troupe {
namespace {

struct Replacement {
  std::size_t end = 0;
  std::string bytes;
};

/// By the offset at which each begins.
using Replacements = std::map<std::size_t, Replacement>;

/// Neighbours count, as two insertions at one place have no order.
bool touches_any(const Replacements& chosen, std::size_t begin, std::size_t end) {
  const auto after = chosen.upper_bound(end);
  return after != chosen.begin() && std::prev(after)->second.end >= begin;
}

Replacements choose_replacements(std::span<const Fix* const> fixes, const SourceFile& file,
                                 std::size_t size) {
  Replacements chosen;
  for (const Fix* fix : fixes) {
    Replacements own;
    for (const Edit& edit : fix->edits) {
      const std::size_t end = edit.offset + edit.length;
      std::optional<std::string> bytes = file.encoded(edit.text);
      if (bytes && end <= size && !touches_any(chosen, edit.offset, end) &&
          !touches_any(own, edit.offset, end))
        own[edit.offset] = {end, std::move(*bytes)};
    }
    if (own.size() == fix->edits.size()) chosen.merge(own);
  }
  return chosen;
}

}  // namespace

Revision::Revision(Path path, std::string bytes)
    : path_(std::move(path)),
      before_(bytes),
      after_(std::move(bytes)),
      untouched_{Run{0, 0, after_.size()}} {}

bool Revision::apply(std::span<const Fix* const> fixes) {
  // The opening tells the encoding.
  constexpr std::size_t opening = 1024;
  const Replacements chosen =
      choose_replacements(fixes, SourceFile(path_, after_.substr(0, opening)), after_.size());
  std::string next;
  std::vector<Run> runs;
  auto run = untouched_.begin();
  const auto keep = [&](std::size_t begin, std::size_t end) {
    for (; run != untouched_.end() && run->after < end; ++run) {
      const std::size_t from = std::max(begin, run->after);
      const std::size_t to = std::min(end, run->after + run->length);
      if (from < to) runs.push_back({run->before + from - run->after, next.size() + from - begin, to - from});
      if (run->after + run->length > end) break;
    }
    next.append(after_, begin, end - begin);
  };
  std::size_t done = 0;
  for (const auto& [begin, replacement] : chosen) {
    keep(done, begin);
    next += replacement.bytes;
    done = replacement.end;
  }
  keep(done, after_.size());
  if (next == after_) return false;
  after_ = std::move(next);
  untouched_ = std::move(runs);
  return true;
}

}  // namespace troupe
