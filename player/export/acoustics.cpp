#include "player/export/acoustics.h"

#include "runtime/camera/lens.h"
#include "runtime/program/finishing.h"
#include "runtime/program/scenery.h"
#include "runtime/sound/foley.h"
#include "runtime/sound/levelling.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct Acoustics {
  float to_the_side = 2.2F;  ///< From the camera's axis, for a pan of 1,
  float widest_pan = 0.5F;   ///< which none reaches.
  float in_earshot = 3;      ///< Of what the camera is on. Each as much again halves the pressure,
  float faintest = -14;      ///< down to so many decibels.
  float full_step = 0.7F;    ///< That a foot travels.
  float least_step = 0.2F;
  float foley_room = 2.5F;  ///< More of a small sound comes from the walls than of a voice.
};

constexpr Acoustics acoustics;

float room_of(const Program& program) {
  const Scenery* scenery = program.scenery.get();
  return scenery != nullptr && scenery->structure && !scenery->structure->walls.empty() ? 1 : 0;
}

struct Perspective {
  float pan = 0;
  float decibels = 0;
};

/// It does not change within a sound, so that no voice jumps at a cut.
Perspective perspective_of(const Take& take, const Interval& span,
                           const std::function<Vector2(Time)>& position_at) {
  constexpr int moments = 5;
  Perspective mean;
  for (int i = 0; i < moments; ++i) {
    const Time time = span.start + (span.end - span.start) * (2 * i + 1) / (2 * moments);
    if (take.cameras().slide_at(time).screen != nullptr) continue;
    const Camera camera = take.cameras().camera_at(time);
    const Vector2 way = position_at(time) - on_floor(camera.target);
    mean.pan += std::clamp(way.dot(on_floor(Lens(camera).right())) / acoustics.to_the_side,
                           -acoustics.widest_pan, acoustics.widest_pan) /
                moments;
    mean.decibels +=
        std::max(-20 * std::log10(std::max(way.norm() / acoustics.in_earshot, 1.0F)), acoustics.faintest) /
        moments;
  }
  return mean;
}

PlacedSound noise_at(const Take& take, Noise noise, Time time, const Vector2& position, float strength) {
  const auto load = [&take, noise, time, position, strength]() -> Result<Sound> {
    const Perspective heard = perspective_of(take, {time, time}, [&](Time) { return position; });
    Sound sound =
        make_noise(noise, static_cast<std::uint64_t>(time.count()), strength * gain_of(heard.decibels));
    sound.pan = heard.pan;
    return sound;
  };
  return {time, time + longest_noise, load, SoundKind::foley,
          acoustics.foley_room * room_of(take.performance.program())};
}

void add_doors(const Take& take, std::vector<PlacedSound>& sounds) {
  for (const Prop& prop : props_of(take.performance.program().scenery.get())) {
    if (!prop.hinge || prop.grip) continue;
    const auto add = [&](Noise noise, Time time) {
      sounds.push_back(noise_at(take, noise, time, on_floor(prop.position), 1));
    };
    const PropTrack& track = take.performance.track(prop);
    const auto swings = take.performance.swings(prop);
    // Only the first of several who pass opens it, and only the last lets it shut.
    const auto is_open_at = [&](Time time) {
      return change_at(track, time).state.is_open || std::ranges::any_of(swings, [&](const PropSwing& each) {
               return each.fade.start < time && time < each.fade.end;
             });
    };
    for (const PropSwing& swing : swings) {
      if (!is_open_at(swing.fade.start)) add(Noise::latch, swing.fade.start);
      if (!is_open_at(swing.fade.end)) add(Noise::door_shutting, swing.fade.end);
    }
    for (std::size_t i = 1; i < track.size(); ++i) {
      if (track[i].state.is_open != track[i - 1].state.is_open)
        track[i].state.is_open ? add(Noise::latch, track[i].settling.start)
                               : add(Noise::door_shutting, track[i].settling.end);
    }
  }
}

}  // namespace

PlacedSound heard_from_camera(PlacedSound speech, const Take& take, std::size_t actor) {
  const Performance& performance = take.performance;
  if (!performance.program().actors[actor].has_body) return speech;
  speech.room = room_of(performance.program());
  if (!performance.ground(actor).is_present_at(speech.start)) return speech;
  speech.load = [load = std::move(speech.load), span = Interval{speech.start, speech.end}, &take,
                 actor]() -> Result<Sound> {
    Result<Sound> sound = load();
    if (!sound) return sound;
    const Perspective heard = perspective_of(
        take, span, [&](Time time) { return take.performance.place_at(actor, time).position; });
    sound->pan = heard.pan;
    sound->decibels += heard.decibels;
    return sound;
  };
  return speech;
}

std::vector<PlacedSound> foley_of(const Take& take) {
  const Program& program = take.performance.program();
  std::vector<PlacedSound> sounds;
  if (!program.finishing || !program.finishing->has_foley) return sounds;
  for (std::size_t actor = 0; actor < program.actors.size(); ++actor) {
    const GroundTrack& ground = take.performance.ground(actor);
    for (const std::vector<Step>& steps : ground.steps) {
      for (const Step& step : steps) {
        const float length = (step.to.position - step.from.position).norm();
        if (length >= acoustics.least_step && ground.is_present_at(step.land))
          sounds.push_back(noise_at(take, Noise::footstep, step.land, step.to.position,
                                    std::min(length / acoustics.full_step, 1.0F)));
      }
    }
  }
  add_doors(take, sounds);
  std::erase_if(sounds, [&](const PlacedSound& sound) {
    return sound.start < Time() || sound.start >= program.duration;
  });
  return sounds;
}

}  // namespace troupe
