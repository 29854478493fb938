#include "runtime/camera/business.h"

namespace troupe {
namespace {

struct Reaching {
  Time before_stroke = std::chrono::milliseconds(1200);  ///< The last step, and the hand's way.
  Time before_rest = std::chrono::milliseconds(150);
  Time of_a_use = std::chrono::seconds(3);  ///< A longer one is understood by then.
};

constexpr Reaching business_reach;

}  // namespace

std::optional<Business> business_of(const Cue& cue) {
  const Time stroke = time_of(cue, Point::stroke);
  const Time relax = time_of(cue, Point::relax);
  if (const auto* sit = std::get_if<SitAction>(&cue.action); sit != nullptr && sit->stance == Stance::lie)
    return Business{{cue.start, cue.end}, cue.end - business_reach.before_rest};
  if (!traits_of(cue.action).has_stroke || stroke >= cue.end) return std::nullopt;
  const Interval span{std::max(cue.start, stroke - business_reach.before_stroke), cue.end};
  const Time held = std::min({(stroke + relax) / 2, stroke + business_reach.of_a_use / 3, cue.end});
  if (const auto* touch = std::get_if<TouchAction>(&cue.action))
    return Business{span, touch->kind == TouchKind::hug ? held : stroke, touch->prop, touch->partner};
  if (const auto* use = std::get_if<UseAction>(&cue.action))
    return Business{{cue.start, std::min(cue.end, stroke + business_reach.of_a_use)}, held, use->prop};
  const auto* handle = std::get_if<HandleAction>(&cue.action);
  if (handle == nullptr || handle->kind == Handling::pull) return std::nullopt;
  const bool swings = handle->kind == Handling::open || handle->kind == Handling::close;
  return Business{span, swings ? held : stroke, handle->prop};
}

}  // namespace troupe
