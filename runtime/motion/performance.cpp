#include "runtime/motion/performance.h"

#include <memory_resource>

#include "runtime/base/map_to_vector.h"
#include "runtime/motion/body_language.h"
#include "runtime/motion/doorways.h"
#include "runtime/motion/facial.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/gazing.h"
#include "runtime/motion/holding.h"
#include "runtime/motion/layering.h"
#include "runtime/motion/lying.h"
#include "runtime/motion/sitting.h"
#include "runtime/motion/tables.h"
#include "runtime/motion/using.h"

namespace troupe {
namespace {

constexpr float relaxed_splay = radians(7);

/// Moves a pose from the actor's own frame to its place in the world.
void put_at(const Placement& place, const Skeleton& skeleton, BodyPose& pose) {
  const Vector2 centre = on_floor(skeleton.centre[Joint::root]);
  const Vector2 local = centre + Vector2(pose[Bap::root_lateral], pose[Bap::root_frontal]);
  const Vector2 world = place.position + (turned(local, place.heading) - centre);
  pose[Bap::root_lateral] = world.x();
  pose[Bap::root_frontal] = world.y();
  pose[Bap::root_turn] += place.heading;
}

}  // namespace

struct Performance::Performer {
  SharedBodyLanguage body_language;  ///< Null without idle life.
  Layers layers;
  IntervalIndex body_index;
  IntervalIndex face_index;
  IntervalIndex look_index;
  std::shared_ptr<const std::vector<Tabletop>> low_furniture;
};

Performance::Performance(Program program, const PerformanceOptions& options)
    : program_(std::make_unique<const Program>(std::move(program))),
      options_(options),
      tracks_(prop_tracks(*program_)),
      swings_(tracks_.size()),
      sittings_(tracks_.size()) {
  // Layers refer to their actor's skeleton, which must therefore stay where it is.
  cast_.reserve(program_->actors.size());
  const auto low_furniture = std::make_shared<const std::vector<Tabletop>>(
      program_->scenery ? low_furniture_of(*program_->scenery) : std::vector<Tabletop>());
  for (const Actor& actor : program_->actors) {
    Performer& performer = performers_.emplace_back();
    performer.low_furniture = low_furniture;
    Presence& presence = cast_.emplace_back();
    presence.skeleton = skeleton_of(actor, program_->library);
    TravelPlan plan = plan_travel(actor, program_->library, presence.skeleton);
    const Id<Actor> id{static_cast<std::uint32_t>(cast_.size() - 1)};
    const PropSetting props{*program_, tracks_, holdings_of(tracks_, id), presence.skeleton, plan.ground};
    Layers& layers = performer.layers = layers_of(actor, props, plan);
    for (const Passage& passage : passages_of(plan, props)) {
      add_push(passage, props, layers);
      swings_[passage.prop].push_back({passage.opened, passage.swing});
    }
    presence.ground = std::move(plan.ground);
    note_books_and_chairs(id);
    if (options.idle) {
      performer.body_language =
          std::make_shared<const BodyLanguage>(*program_, id.index, presence.skeleton, layers);
      plant_feet({Level::idle}, {}, BodyMask().set(), layers);
      add_body_language(performer.body_language, presence.skeleton, presence.ground, layers);
    }
    // In this order, sorting the layers of a moment by address sorts them for the mixer.
    std::ranges::stable_sort(layers.body, {},
                             [](const Layer& layer) { return std::pair(layer.pass, layer.rank); });
    std::ranges::stable_sort(layers.looks, {}, &Look::priority);
    const auto fade_span = [](const auto& layer) { return layer.fade.span(); };
    performer.body_index = IntervalIndex(map_to_vector(layers.body, fade_span));
    performer.face_index = IntervalIndex(map_to_vector(layers.face, fade_span));
    const auto look_span = [](const Look& look) { return Interval{look.eyes.start, look.trunk.span().end}; };
    performer.look_index = IntervalIndex(map_to_vector(layers.looks, look_span));
  }
  note_carried(*program_, tracks_, cast_);
}

void Performance::note_books_and_chairs(Id<Actor> actor) {
  const Scenery* scenery = program_->scenery.get();
  for (const Cue& cue : program_->actors[actor.index].cues) {
    const auto* use = std::get_if<UseAction>(&cue.action);
    const Prop* book =
        use != nullptr && use->purpose == Purpose::read ? prop_named(scenery, use->prop) : nullptr;
    if (book != nullptr && book->hinge)
      swings_[index_of(*book, *program_)].push_back(
          {is_cut(cue) ? Fade::within(cue.start, cue.end) : fade_of_use(cue), book->hinge->angle});
  }
  const std::vector<SeatChange>& changes = ground(actor.index).seat_changes;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Prop* chair = changes[i].to > 0 ? prop_named(scenery, changes[i].sit.seat) : nullptr;
    if (chair != nullptr && chair->pull > 0)
      sittings_[index_of(*chair, *program_)].push_back(
          {actor, {changes[i].end, i + 1 < changes.size() ? changes[i + 1].start : Fade::never}});
  }
}

Performance::Performance(Performance&&) noexcept = default;
Performance::~Performance() = default;

const Skeleton& Performance::skeleton(std::size_t actor) const { return cast_[actor].skeleton; }

const GroundTrack& Performance::ground(std::size_t actor) const { return cast_[actor].ground; }

Placement Performance::place_at(std::size_t actor, Time time) const {
  return options_.in_place ? Placement() : ground(actor).place_at(time);
}

Pose Performance::pose_at(std::size_t actor, Time time) const {
  const Performer& performer = performers_[actor];
  const Presence& presence = cast_[actor];
  const Layers& layers = performer.layers;
  std::array<std::byte, 4096> room;
  std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
  std::pmr::vector<ActiveLayer> active(&memory);
  std::pmr::vector<const FaceLayer*> faces(&memory);
  std::pmr::vector<const Look*> looks(&memory);
  performer.body_index.for_each_at(time, [&](std::size_t i) {
    if (const float weight = layers.body[i].fade.weight_at(time); weight > 0)
      active.push_back({&layers.body[i], weight});
  });
  performer.face_index.for_each_at(time, [&](std::size_t i) { faces.push_back(&layers.face[i]); });
  performer.look_index.for_each_at(time, [&](std::size_t i) { looks.push_back(&layers.looks[i]); });
  std::ranges::sort(active, {}, &ActiveLayer::layer);
  std::ranges::sort(looks);

  const IdleLife* idle = performer.body_language ? &performer.body_language->idle : nullptr;
  Pose pose{idle != nullptr ? idle->body_at(time) : BodyPose{}, mix_face(faces, idle, time)};
  BodyPose rest;
  Moment moment{time,
                presence.skeleton,
                presence.ground,
                presence.ground.place_at(time),
                idle != nullptr ? relaxed_splay : 0,
                0,
                pose.body,
                rest,
                cast_,
                program_->scenery ? std::span(program_->scenery->tabletops) : std::span<const Tabletop>()};
  const Attention attention{moment, looks, active};
  const auto mix_pass = [&](Pass pass) {
    mix(std::ranges::equal_range(active, pass, {}, [](const ActiveLayer& each) { return each.layer->pass; }),
        moment, pose.body, rest);
  };
  mix_pass(Pass::trunk);
  const Seating seating = presence.ground.seating_at(time);
  lower_onto_seat(presence.skeleton, seating, pose.body);
  turn_trunk(attention, pose.body);
  moment.hips_height = pose.body[Bap::root_vertical];
  mix_pass(Pass::legs);
  mix_pass(Pass::head);
  lie_back(presence.skeleton, seating, moment.place, pose.body);
  turn_head(attention, pose.body);
  mix_pass(Pass::arms);
  keep_hands_out_of(*performer.low_furniture, moment, pose.body);
  keep_hands_out_of_tables(moment, pose.body);
  turn_eyes(attention, pose);
  if (!options_.in_place) put_at(moment.place, presence.skeleton, pose.body);
  return pose;
}

}  // namespace troupe
