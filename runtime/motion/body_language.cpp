#include "runtime/motion/body_language.h"

#include "runtime/base/map_to_vector.h"
#include "runtime/motion/gesture_timing.h"

namespace troupe {
namespace {

struct Reserve {
  Time to_task = std::chrono::milliseconds(500);
  Time from_task = std::chrono::milliseconds(800);
  float no_room = 0.45F;  ///< Metres to another person.
  float full_room = 1.1F;
  float seated = 0.55F;  ///< The room that a sitter has, who may be at a table.
};

constexpr Reserve reserve;

bool is_task(const Action& action) {
  if (const auto* use = std::get_if<UseAction>(&action)) return use->purpose != Purpose::call;
  const Footwork footwork = traits_of(action).footwork;
  return footwork == Footwork::steps || footwork == Footwork::changes_seat ||
         std::holds_alternative<ClipAction>(action);
}

std::vector<Fade> tasks_of(const Actor& actor) {
  std::vector<Fade> tasks;
  for (const Cue& cue : actor.cues) {
    if (is_task(cue.action) && cue.end > cue.start)
      tasks.push_back({cue.start, cue.start + reserve.to_task, cue.end, cue.end + reserve.from_task});
  }
  return tasks;
}

std::vector<Fade> trunk_postures_of(const Actor& actor, const Layers& cued) {
  std::vector<Fade> postures;
  for (const Layer& layer : cued.body) {
    if (layer.pass == Pass::trunk && layer.rank.level == Level::cue && layer.rank.tier == Tier::posture)
      postures.push_back(layer.fade);
  }
  for (const Cue& cue : actor.cues) {
    if (std::holds_alternative<AttitudeAction>(cue.action))
      postures.push_back({cue.start, cue.start + reserve.to_task, cue.end, cue.end + reserve.from_task});
  }
  return postures;
}

}  // namespace

Fades::Fades(std::vector<Fade> fades)
    : fades_(std::move(fades)), index_(map_to_vector(fades_, [](const Fade& fade) { return fade.span(); })) {}

float Fades::left_at(Time time) const {
  float left = 1;
  index_.for_each_at(time, [&](std::size_t i) { left *= 1 - fades_[i].weight_at(time); });
  return left;
}

BodyLanguage::BodyLanguage(const Program& performed, std::size_t place, const Skeleton& skeleton,
                           const Layers& cued)
    : program(performed),
      index(place),
      actor(program.actors[place]),
      amount(2 * actor.liveliness),
      idle(skeleton, program.seed, actor.id, actor.liveliness),
      affect(actor, program.library),
      tasks(tasks_of(actor)),
      postures(trunk_postures_of(actor, cued)) {}

float BodyLanguage::freedom_at(const Moment& moment) const {
  return tasks.left_at(moment.time) * (1 - moment.ground.seating_at(moment.time).recline);
}

float BodyLanguage::room_ahead(const Moment& moment) const {
  float room = std::lerp(1.0F, reserve.seated, moment.ground.seating_at(moment.time).depth);
  for (std::size_t other = 0; other < moment.cast.size(); ++other) {
    const GroundTrack& ground = moment.cast[other].ground;
    const Vector2 way = ground.place_at(moment.time).position - moment.place.position;
    if (other == index || way.squaredNorm() > reserve.full_room * reserve.full_room ||
        !ground.is_present_at(moment.time))
      continue;
    const float ahead = ease_between(0, reserve.no_room, turned(way, -moment.place.heading).y());
    room =
        std::min(room, std::lerp(1.0F, ease_between(reserve.no_room, reserve.full_room, way.norm()), ahead));
  }
  return room;
}

Time planned_end_of(const Cue& cue) { return cue.interruption ? cue.interruption->planned_end : cue.end; }

Time falls_silent(const Cue& speech) { return speech.interruption ? speech.interruption->time : speech.end; }

void add_body_language(const SharedBodyLanguage& self, const Skeleton& skeleton, GroundTrack& ground,
                       Layers& layers) {
  if (self->amount > 0) add_feeling(self, layers);
  std::vector<const Cue*> speeches;
  for (const Cue& cue : self->actor.cues) {
    const auto* speech = std::get_if<SpeechAction>(&cue.action);
    if (speech != nullptr && !speech->face_clip && self->amount > 0) speeches.push_back(&cue);
  }
  std::ranges::stable_sort(speeches, {}, &Cue::start);
  for (const Cue* speech : speeches) {
    add_speaking_sway(self, *speech, layers);
    add_stances(self, *speech, skeleton, ground, layers);
  }
  for (const Cue& cue : self->actor.cues) {
    const auto* gesture = std::get_if<GestureAction>(&cue.action);
    if (gesture == nullptr) continue;
    const KeyPose& key = last_key(self->program.library.gestures[gesture->gesture]);
    if (!key.main_hand) continue;
    if (self->program.actors.size() > 1) add_personal_space(self, cue, layers);
    if (!key.trunk && !key.hips && self->amount > 0) add_wind_up(self, cue, layers);
    const auto later = std::ranges::upper_bound(speeches, time_of(cue, Point::stroke), {}, &Cue::start);
    if (is_automatic(cue) && later != speeches.begin()) add_beats_over(self, **std::prev(later), cue, layers);
  }
}

}  // namespace troupe
