#include "runtime/speech/closures.h"

#include <algorithm>

#include "runtime/base/curves.h"
#include "runtime/speech/lips.h"

namespace troupe {
namespace {

struct ClosureModel {
  static constexpr Time least_hold = std::chrono::milliseconds(42);  ///< Over a frame at 24 frames/s.
  static constexpr double held_share = 0.6;                          ///< Of a longer viseme.
  static constexpr Time ramp = std::chrono::milliseconds(55);
  static constexpr Time change = std::chrono::milliseconds(16);  ///< From a `pp` hold to an `ff` hold.
  static constexpr Time greatest_shift = std::chrono::milliseconds(70);
  static constexpr std::ptrdiff_t neighbours = 6;  ///< On each side, that can push a hold.
};
static_assert(ClosureModel::least_hold / 2 + ClosureModel::greatest_shift + ClosureModel::ramp <= lip_lead);

bool is_closure(const TimedViseme& timed) { return timed.viseme == Viseme::pp || timed.viseme == Viseme::ff; }

Time middle_of(const TimedViseme& timed) { return timed.start + (timed.end - timed.start) / 2; }

Time half_hold(const TimedViseme& timed) {
  return std::max(ClosureModel::least_hold, scaled(timed.end - timed.start, ClosureModel::held_share)) / 2;
}

/// The least distance between the middles of two holds that follow each other.
Time hold_spacing(const TimedViseme& a, const TimedViseme& b) {
  if (a.viseme == b.viseme) return std::chrono::abs(half_hold(a) - half_hold(b));
  return half_hold(a) + ClosureModel::change + half_hold(b);
}

/// How far a hold would have to move if those on one side (`step` is -1 or 1) stayed where they are.
Time push_on_hold(std::span<const TimedViseme> visemes, std::ptrdiff_t index, std::ptrdiff_t step) {
  const TimedViseme& pushed = visemes[static_cast<std::size_t>(index)];
  const TimedViseme* nearer = &pushed;
  Time needed{};
  Time push{};
  for (std::ptrdiff_t away = 1; away <= ClosureModel::neighbours; ++away) {
    const auto at = static_cast<std::size_t>(index + step * away);
    if (at >= visemes.size()) break;
    if (!is_closure(visemes[at])) continue;
    needed += hold_spacing(*nearer, visemes[at]);
    nearer = &visemes[at];
    push = std::max(push, needed - std::chrono::abs(middle_of(*nearer) - middle_of(pushed)));
  }
  return push;
}

}  // namespace

Closure closure_at(std::span<const TimedViseme> visemes, Time time) {
  float lips = 0;
  float teeth = 0;
  auto near = std::ranges::lower_bound(visemes, time - lip_lead, {}, &TimedViseme::end);
  for (; near != visemes.end() && near->start < time + lip_lead; ++near) {
    if (!is_closure(*near)) continue;
    // Moving all holds later, or all earlier, would give each its room; so does the mean of the two.
    const std::ptrdiff_t index = near - visemes.begin();
    const Time shift = std::clamp((push_on_hold(visemes, index, -1) - push_on_hold(visemes, index, 1)) / 2,
                                  -ClosureModel::greatest_shift, ClosureModel::greatest_shift);
    const Time outside = std::chrono::abs(time - middle_of(*near) - shift) - half_hold(*near);
    float& weight = near->viseme == Viseme::pp ? lips : teeth;
    weight = std::max(weight, ease(1 - progress(outside, Time{}, ClosureModel::ramp)));
  }
  // A shape at full weight shuts out the other one's ramp.
  const float only_lips = lips * (1 - teeth);
  const float only_teeth = teeth * (1 - lips);
  const float total = only_lips + only_teeth + (1 - lips) * (1 - teeth);
  return total > 0 ? Closure{only_lips / total, only_teeth / total} : Closure{.lips = 1};
}

}  // namespace troupe
