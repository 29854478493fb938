#include "runtime/motion/attitude.h"

#include "runtime/base/random.h"
#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/gazing.h"
#include "runtime/motion/plan.h"
#include "runtime/motion/posture.h"

namespace troupe {
namespace {

struct AttitudeParameters {
  float tense_fidget = radians(14);  ///< At the wrists.
  float relaxed_fidget = radians(2);
  Time settling = std::chrono::milliseconds(900);
  double shortest_pause = 0.4;  ///< Seconds; each kind of movement waits its own multiple of it.
};

constexpr AttitudeParameters attitude;

enum class Movement : std::uint8_t { joint = 1, look = 2, gesture = 10 };

/// The tenser the actor, the sooner it moves again. `chance` is uniform from 0 to 1.
Time pause_before(Movement movement, float relaxation, float chance) {
  return from_seconds(static_cast<int>(movement) * attitude.shortest_pause *
                      (1 + 2.5 * (relaxation + chance)));
}

class AttitudeDisplay {
 public:
  AttitudeDisplay(const Cue& cue, const AttitudeSetting& setting, Layers& layers)
      : cue_(cue),
        action_(std::get<AttitudeAction>(cue.action)),
        setting_(setting),
        layers_(layers),
        adaptor_priority_(std::nextafter(cue.priority, -1.0)),
        priority_(std::nextafter(adaptor_priority_, -1.0)),
        shown_(Fade::within(cue.start, cue.end, attitude.settling)) {}

  void add_posture() const {
    const Side support = stream("posture").uniform(0) < 0.5F ? Side::left : Side::right;
    const float fidget = action_.adaptors.empty()
                             ? 0
                             : std::lerp(attitude.tense_fidget, attitude.relaxed_fidget, action_.relaxation);
    const auto motion = [offsets = posture_offsets({action_.immediacy, action_.relaxation}, setting_.skeleton,
                                                   outward(support)),
                         shown = shown_, fidget, wander = stream("fidget"),
                         period = pause_before(Movement::joint, action_.relaxation, 0.5F)](
                            const Moment& moment, const BodyMask& mask, BodyPose& pose) {
      BodyPose held = moment.rest;
      for_each_in(mask, [&](Bap bap) { held[bap] += offsets[bap]; });
      double position = to_seconds(moment.time) / to_seconds(period);
      for (const Bap bap :
           {Bap::l_wrist_twisting, Bap::r_wrist_twisting, Bap::l_elbow_twisting, Bap::r_elbow_twisting}) {
        held[bap] += fidget * wander.wander(position += 1000.37);
      }
      for (const Bap bap : {Bap::l_elbow_flexion, Bap::r_elbow_flexion})
        held[bap] += fidget * (1 + wander.wander(position += 1000.37)) / 2;
      blend(pose, held, mask, shown.weight_at(moment.time));
    };
    const Fade fade = Fade::within(cue_.start, cue_.end);
    layers_.add({Level::cue, priority_}, fade, cue_.mask & ~legs_mask(), motion);
    plant_feet({Level::cue, priority_}, fade, cue_.mask, layers_);
  }

  void add_face() const {
    const auto& emotions = setting_.library.standard_faces.emotions;
    FacePose face{};
    // Halved, so that the two scores together make one whole expression.
    add_scaled(face, emotions[action_.immediacy < 0.5F ? Emotion::anger : Emotion::joy],
               std::abs(action_.immediacy - 0.5F));
    add_scaled(face, emotions[action_.relaxation < 0.5F ? Emotion::fear : Emotion::joy],
               std::abs(action_.relaxation - 0.5F));
    layers_.face.push_back({shown_, [face](Time) { return face; }});
  }

  void add_adaptors(Gesturing& gesturing) const {
    const RandomStream random = stream("adaptors");
    const std::size_t kinds = action_.adaptors.size();
    std::size_t kind = 0;
    Time clock = cue_.start - pause_before(Movement::gesture, action_.relaxation, 0) / 2;
    for (std::int64_t draw = 0; kinds > 0; draw += 3) {
      // Never the same one twice running.
      kind =
          (kind + 1 + static_cast<std::size_t>(random.uniform(draw) * static_cast<float>(kinds - 1))) % kinds;
      Cue adaptor =
          part(clock + pause_before(Movement::gesture, action_.relaxation, random.uniform(draw + 1)),
               cue_.end, adaptor_priority_);
      adaptor.action = GestureAction{action_.adaptors[kind],
                                     random.uniform(draw + 2) < 0.5F ? Hands::left : Hands::right,
                                     {1.25 - action_.relaxation / 2}};
      adaptor.phases = phases_of(adaptor.action, setting_.library, {});
      clock = adaptor.end = time_of(adaptor, Point::end);
      if (clock > cue_.end) return;
      gesturing.add(adaptor, {}, layers_);
    }
  }

  /// At each move of the head the actor looks at its partner, unless it has done so for its share of the
  /// time.
  void add_observation() const {
    const RandomStream random = stream("observation");
    const auto at_partner_after = [&](Time looked, Time clock) {
      return action_.immediacy > 0 &&
             to_seconds(looked) <= action_.immediacy * to_seconds(clock - cue_.start);
    };
    Time looked{};
    std::int64_t draw = 0;
    for (Time clock = cue_.start; clock < cue_.end;) {
      const Time start = clock;
      const bool at_partner = at_partner_after(looked, clock);
      do {
        const Time pause = pause_before(Movement::look, action_.relaxation, random.uniform(draw++));
        clock += pause;
        looked += at_partner ? pause : Time();
      } while (at_partner && at_partner_after(looked, clock) && clock < cue_.end);
      const Target target =
          at_partner ? action_.partner
                     : Target{beside_partner(start, random.uniform(draw), random.uniform(draw + 1))};
      draw += 2;
      add_look(part(start, std::min(clock + 2 * attitude.settling, cue_.end), priority_), target,
               1.25 - action_.relaxation / 2, clock, layers_);
    }
  }

 private:
  RandomStream stream(std::string_view purpose) const {
    return {setting_.seed, setting_.actor, std::string(purpose) + std::to_string(cue_.start.count())};
  }

  Cue part(Time start, Time end, double priority) const {
    return {.priority = priority, .mask = cue_.mask, .start = start, .end = end};
  }

  /// From 15 to 40 degrees to either side of the partner, and lower.
  Vector3 beside_partner(Time time, float across, float down) const {
    const Placement place = setting_.ground.place_at(time);
    const Vector3 partner = target_point(action_.partner, setting_.skeleton, place);
    const Vector2 toward = on_floor(partner) - place.position;
    const Vector2 aside =
        place.position +
        turned(toward, std::copysign(radians(15 + 50 * std::abs(across - 0.5F)), across - 0.5F));
    return {aside.x(), partner.y() - 0.4F * down * toward.norm(), aside.y()};
  }

  const Cue& cue_;
  const AttitudeAction& action_;
  const AttitudeSetting& setting_;
  Layers& layers_;
  double adaptor_priority_;  ///< The next number below the cue's own.
  double priority_;          ///< And the next below that.
  Fade shown_;
};

}  // namespace

void add_attitude(const Cue& cue, const AttitudeSetting& setting, Gesturing& gesturing, Layers& layers) {
  const auto& action = std::get<AttitudeAction>(cue.action);
  const AttitudeDisplay display(cue, setting, layers);
  display.add_posture();
  display.add_adaptors(gesturing);
  if (action.shows_face) display.add_face();
  if (action.observes) display.add_observation();
}

}  // namespace troupe
