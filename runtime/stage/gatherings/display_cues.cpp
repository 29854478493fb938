#include "runtime/stage/gatherings/display_cues.h"

#include "runtime/body/body_masks.h"
#include "runtime/body/clip.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/plan.h"

namespace troupe::gatherings {
namespace {

using std::chrono::milliseconds;

struct Showmanship {
  Time face_onset = milliseconds(300);
  Time face_lasts = milliseconds(1500);
  float face_intensity = 0.7F;
  float arms_length = 1.1F;  ///< Metres. Gestures shrink toward a partner who is nearer.
  float smallest = 0.7F;
  float head_extent = 0.65F;  ///< The library's nods and shakes are emphatic ones.
  float left_handed = 0.2F;
};

constexpr Showmanship showmanship;

GestureAction gesture_of(const Performer& performer, const social::Display& display, const Activity& activity,
                         Time start, Dice& dice) {
  const Library& library = performer.attendees.program.library;
  const Gesture& gesture = library.gestures[*display.gesture];
  const social::Style& style = performer.style();
  const Vector2 partner = activity.partners.empty()
                              ? Vector2(0, 2)
                              : on_floor(performer.sight_of(activity.partners.front(), start));
  const auto is_taken = [&](Side hand) {
    return performer.written.hands[hand].overlaps({start, start + director_tick});
  };
  const bool goes_left =
      (dice.chance(showmanship.left_handed + heading_of(partner)) || is_taken(Side::right)) &&
      !is_taken(Side::left);
  GestureAction action{*display.gesture, goes_left ? Hands::left : Hands::right};
  const bool is_posture = display.type == social::DisplayType::postural_shift;
  const bool is_free = !is_posture && display.type != social::DisplayType::adaptor;
  const float room = needs_hands(display, library)
                         ? std::clamp(partner.norm() / showmanship.arms_length, showmanship.smallest, 1.0F)
                         : showmanship.head_extent;
  action.manner = {
      .speed = (is_posture ? 0.9 : 1.1) * style.gesture_speed * (1.1 - 0.2 * activity.target.relaxation) *
               dice.between(0.95F, 1.05F),
      // A hand that touches the body must still reach it.
      .extent = is_free ? room * static_cast<float>(style.gesture_extent) * dice.between(0.9F, 1.05F) : 1,
      .fluidity = std::min(1.0F, 0.55F * static_cast<float>(style.gesture_fluidity))};
  if (style.gesture_repeats != 1 && !is_posture)
    action.manner.repeats =
        std::max(1, static_cast<int>(std::lround(gesture.repeats * style.gesture_repeats)));
  if (display.duration && !is_posture) {
    const Time own = phases_of(GestureAction{*display.gesture}, library, {})[Point::end];
    action.manner.speed *= std::clamp(to_seconds(own) / to_seconds(*display.duration), 0.25, 4.0);
  }
  return action;
}

}  // namespace

bool needs_hands(const social::Display& display, const Library& library) {
  if (display.clip) return (library.clips[*display.clip].clip->body_mask & arms_mask()).any();
  return display.gesture && dialogue::uses_hands(library.gestures[*display.gesture]);
}

bool needs_face(const social::Display& display, const Library& library) {
  if (display.clip) return !library.clips[*display.clip].clip->face.empty();
  return !display.gesture || last_key(library.gestures[*display.gesture]).face.has_value();
}

Cue display_cue(const Performer& performer, const social::Display& display, const Activity& activity,
                Time start, Dice& dice, std::optional<Time> held_until) {
  const Attendees& attendees = performer.attendees;
  const GatheringTrack layer = held_until ? GatheringTrack::posture : GatheringTrack::displays;
  const auto cue_of = [&](Action action) {
    Cue cue =
        attendees.writer(layer).cue(std::move(action), Point::start, start, "display '" + display.name + "'");
    // The legs and hips stay the walk's and the attitude's, so no foot slides.
    cue.mask = arms_mask() | spine_mask() | head_mask();
    return cue;
  };
  if (display.face) {
    const Time onset = showmanship.face_onset;
    const float intensity = showmanship.face_intensity * performer.dial(Automatic::faces);
    const Time held = std::max(display.duration.value_or(showmanship.face_lasts) - 2 * onset, Time());
    return cue_of(ExpressionAction{*display.face,
                                   {{Shape::linear, onset, intensity},
                                    {Shape::linear, held, 0.85F * intensity},
                                    {Shape::linear, onset, 0}}});
  }
  if (display.clip) {
    const Time own = attendees.program.library.clips[*display.clip].clip->length;
    return cue_of(ClipAction{
        *display.clip,
        std::clamp(to_seconds(own) / to_seconds(display.duration.value_or(own) + Time(1)), 0.25, 4.0), 1,
        false});
  }
  GestureAction gesture = gesture_of(performer, display, activity, start, dice);
  if (!held_until) return cue_of(gesture);
  gesture.hold = Time();
  gesture.hold = std::max(*held_until - time_of(cue_of(PostureAction{gesture}), Point::relax), Time(1));
  return cue_of(PostureAction{gesture});
}

}  // namespace troupe::gatherings
