#include "runtime/camera/shot_analysis.h"

#include "runtime/camera/business.h"
#include "runtime/motion/viewer.h"
#include "runtime/program/cast.h"

namespace troupe {
namespace {

struct Watching {
  double sample_seconds = 0.1;
  std::size_t most_silhouettes = 6000;  ///< In one setup.
  float still_within = 0.35F;           ///< Metres: a written shot follows subjects who go farther.
  float long_walk = 1.5F;               ///< Metres.
  float turned_head = radians(15);      ///< A stand-in's head that is turned farther has been told to look.
  float widest_look = radians(120);     ///< Nobody looks at a partner who is farther round.
  float look_share = 0.6F;
  float beside_the_lying = radians(45);
  Time in_doorway = from_seconds(0.8);  ///< Before and after the threshold.
  float room_height = 2.7F;             ///< Metres of a set that an establishing shot shows,
  float room_width = 2.4F;              ///< and at least this much from side to side.
};

constexpr Watching watching;

std::vector<Id<Actor>> subjects_of(const Setup& setup, const StandIns& stand_ins) {
  const Shot& shot = setup.shot;
  if (shot.look && shot.look->actor) return {*shot.look->actor};
  if (!shot.on.empty() || has_exhibit(shot)) return shot.on;
  std::vector<Id<Actor>> everyone = cast_of(stand_ins.program());
  std::erase_if(everyone,
                [&](Id<Actor> actor) { return !stand_ins.attendance().is_in_view(actor, setup.span); });
  return everyone;
}

/// Whether most of what the actor says within the span is said to the camera.
bool speaks_to_camera(const Actor& actor, const Interval& span) {
  Time balance{};
  for (const Cue& cue : actor.cues) {
    if (const auto* speech = std::get_if<SpeechAction>(&cue.action))
      balance += (speech->is_to_camera ? 1 : -1) *
                 std::max(std::min(cue.end, span.end) - std::max(cue.start, span.start), Time());
  }
  return balance > Time();
}

bool looks_at_camera(const Actor& actor, const Interval& span) {
  Time looking{};
  for (const Cue& cue : actor.cues) {
    const auto* gaze = std::get_if<GazeAction>(&cue.action);
    if (gaze != nullptr && !gaze->target.point && !gaze->target.actor && cue.reason.director.empty())
      looking += std::max(std::min(cue.end, span.end) - std::max(cue.start, span.start), Time());
  }
  return 3 * looking > span.end - span.start;
}

bool is_speech(const Cue& cue) { return std::holds_alternative<SpeechAction>(cue.action); }

/// What the author would not want to miss.
bool draws_attention(const Cue& cue) {
  return cue.reason.director.empty() && traits_of(cue.action).draws_attention;
}

bool is_under_way(const Actor& actor, Time time, bool (*is_of_kind)(const Cue&)) {
  return std::ranges::any_of(
      actor.cues, [&](const Cue& cue) { return cue.start <= time && time < cue.end && is_of_kind(cue); });
}

const Prop* prop_in_use(const Actor& actor, Time time, const Scenery* scenery) {
  for (const Cue& cue : actor.cues) {
    const std::optional<Business> business =
        cue.start <= time && time < cue.end ? business_of(cue) : std::nullopt;
    if (business && business->span.start <= time && time < business->span.end && !business->prop.empty())
      return prop_named(scenery, business->prop);
  }
  return nullptr;
}

void add_doors(const StandIns& stand_ins, Time time, CastSample& sample) {
  const std::span<const ThresholdCrossing> crossings = stand_ins.attendance().crossings();
  auto crossing =
      std::ranges::lower_bound(crossings, time - watching.in_doorway, {}, &ThresholdCrossing::time);
  for (; crossing != crossings.end() && crossing->time < time + watching.in_doorway; ++crossing) {
    const bool has_door = crossing->way != nullptr && crossing->way->outside;
    if (const Prop* door =
            has_door ? prop_named(stand_ins.program().scenery.get(), crossing->way->name) : nullptr)
      sample.things.push_back(exhibit_of(*door, stand_ins, time));
  }
}

CastSample sample_at(const ShotAnalysis& analysis, const StandIns& stand_ins, Time time) {
  const Setup& setup = analysis.setup;
  const std::vector<Actor>& actors = analysis.program.actors;
  CastSample sample{.held = analysis.subjects, .exhibit = exhibit_of(setup.shot, stand_ins, time)};
  for (Id<Actor> actor; actor.index < actors.size(); ++actor.index) {
    sample.cast.push_back(stand_ins.at(actor, time));
    if (setup.tracks && is_under_way(actors[actor.index], time, draws_attention) &&
        std::ranges::find(sample.held, actor) == sample.held.end())
      sample.held.push_back(actor);
  }
  std::erase_if(sample.held, [&](Id<Actor> actor) { return !sample.cast[actor.index].is_seen; });
  for (const Id<Actor> actor : sample.held) {
    const Prop* prop =
        setup.is_automatic ? prop_in_use(actors[actor.index], time, analysis.program.scenery.get()) : nullptr;
    if (prop != nullptr) sample.things.push_back(exhibit_of(*prop, stand_ins, time));
    if (prop != nullptr || is_under_way(actors[actor.index], time, is_speech))
      sample.speakers.push_back(actor);
  }
  if (setup.is_automatic && setup.shot.kind == ShotKind::wide) add_doors(stand_ins, time, sample);
  return sample;
}

/// A prop that a shot is on by itself, if that is carried off.
const Prop* prop_to_follow(const ShotAnalysis& analysis) {
  if (!analysis.subjects.empty() || !analysis.midway().exhibit) return nullptr;
  Eigen::AlignedBox3f roamed;
  for (const CastSample& sample : analysis.samples) roamed.extend(sample.exhibit->centre);
  return roamed.sizes().norm() > watching.still_within
             ? prop_named(analysis.program.scenery.get(), analysis.midway().exhibit->name)
             : nullptr;
}

Vector3 pivot_of(const ShotAnalysis& analysis) {
  Vector3 sum = Vector3::Zero();
  float count = 0;
  for (const CastSample& sample : analysis.samples) {
    for (const Id<Actor> actor : analysis.subjects) {
      if (!sample.cast[actor.index].is_seen) continue;
      sum += sample.cast[actor.index].head.centre - sample.drift;
      ++count;
    }
    if (!sample.exhibit) continue;
    sum += sample.exhibit->centre - sample.drift;
    ++count;
  }
  if (count > 0) return sum / count;
  const Place* middle = place_named(analysis.program.scenery.get(), "middle");
  const Vector2 spot = middle != nullptr ? middle->stand.position : Vector2(0, 0);
  return {spot.x(), watching.room_height / 2, spot.y()};
}

void hold_room(const Vector3& pivot, Composition& wanted) {
  wanted.rest.push_back({{pivot.x(), watching.room_height / 2, pivot.z()}, watching.room_width / 2});
  for (const float height : {0.0F, watching.room_height})
    wanted.rest.push_back({{pivot.x(), height, pivot.z()}, 0});
  if (wanted.faces.empty()) wanted.faces.push_back({pivot, 0});
}

bool should_follow(const ShotAnalysis& analysis) {
  const Setup& setup = analysis.setup;
  const bool may_follow =
      setup.shot.kind == ShotKind::free
          ? setup.shot.look && setup.shot.look->actor
          : setup.tracks || (setup.shot.kind != ShotKind::wide && !setup.is_automatic && !setup.shot.look);
  if (!may_follow || analysis.subjects.empty()) return false;
  Eigen::AlignedBox3f roamed;
  for (const CastSample& sample : analysis.samples) {
    Vector3 hips = Vector3::Zero();
    for (const Id<Actor> actor : analysis.subjects) hips += sample.cast[actor.index].trunk.front().centre;
    roamed.extend(Vector3(hips / static_cast<float>(analysis.subjects.size())));
  }
  return roamed.sizes().norm() > watching.still_within;
}

void hold_screens(const Program& program, Composition& wanted) {
  if (!program.scenery) return;
  for (const Prop& prop : program.scenery->props) {
    // Words that never change, as on a sign, are only part of the set.
    const bool presents = prop.kind == "screen" || prop.showings.size() > 1 ||
                          std::ranges::any_of(prop.showings, [](const Showing& each) { return each.image || each.start > Time(); });
    if (!prop.page || prop.grip || !presents) continue;
    for (const float side : {-0.5F, 0.5F}) {
      const Vector3 across = side * prop.size.x() * along_heading(prop.heading + pi / 2);
      wanted.rest.push_back({prop.position + across + Vector3(0, prop.size.y(), 0), 0.05F});
    }
  }
}

}  // namespace

ShotAnalysis::ShotAnalysis(const Setup& watched, const StandIns& stand_ins)
    : setup(watched), program(stand_ins.program()), subjects(subjects_of(setup, stand_ins)) {
  const Time length = setup.span.end - setup.span.start;
  const auto wanted = static_cast<std::size_t>(to_seconds(length) / watching.sample_seconds) + 1;
  const auto steps =
      static_cast<Time::rep>(std::min(wanted, watching.most_silhouettes / program.actors.size() + 1));
  const auto time_at = [&](Time::rep step) { return setup.span.start + length * step / steps; };
  for (Time::rep step = 0; step <= steps; ++step)
    samples.push_back(sample_at(*this, stand_ins, time_at(step)));
  if (is_single() && speaks_to_camera(program.actors[subjects.front().index], setup.span))
    viewer = heading_of_viewer(middle(subjects.front()).place.heading);
  addresses_camera =
      viewer || (is_single() && looks_at_camera(program.actors[subjects.front().index], setup.span));
  follows = should_follow(*this);
  followed_prop = prop_to_follow(*this);
  for (Time::rep step = 0; (follows || followed_prop != nullptr) && step <= steps; ++step) {
    samples[static_cast<std::size_t>(step)].drift = follows
                                                        ? stand_ins.followed(subjects, time_at(step))
                                                        : stand_ins.followed(*followed_prop, time_at(step));
  }
  pivot = pivot_of(*this);
  for (const CastSample& sample : samples) {
    for (const Id<Actor> actor : subjects)
      recline += sample.cast[actor.index].recline / static_cast<float>(samples.size() * subjects.size());
  }
}

Vector3 ShotAnalysis::to_partner() const {
  return middle(*setup.partner).head.centre - middle(subjects.front()).head.centre;
}

float ShotAnalysis::facing_of(Id<Actor> actor, const CastSample& sample) const {
  const Silhouette& body = sample.cast[actor.index];
  const float heading = body.place.heading;
  if (body.recline > 0.5F) {
    // The face of one who lies is seen from the way of the feet, on the side from which company comes.
    const Place* door = place_named(program.scenery.get(), "door");
    const Vector2 company = setup.partner     ? sample.cast[setup.partner->index].place.position
                            : door != nullptr ? door->stand.position
                                              : Vector2(on_floor(body.head.centre) + Vector2(0, 1));
    const float feet = heading_of(on_floor(body.trunk.front().centre - body.head.centre));
    return feet + std::copysign(watching.beside_the_lying,
                                wrap_angle(heading_of(company - on_floor(body.head.centre)) - feet));
  }
  if (addresses_camera) return viewer.value_or(0);
  const float facing = heading_of(on_floor(body.facing));
  if (std::abs(wrap_angle(facing - heading)) > watching.turned_head) return facing;
  if (!is_single() || !setup.partner || follows || !sample.things.empty()) return heading;
  const Vector2 way = sample.cast[setup.partner->index].place.position - body.place.position;
  const float bearing = wrap_angle(heading_of(way) - heading);
  if (std::abs(bearing) > watching.widest_look) return heading;
  return heading + watching.look_share * std::clamp(bearing, -pi / 2, pi / 2);
}

Composition ShotAnalysis::composition_of(ShotKind kind) const {
  Composition wanted{.room_above = kind == ShotKind::wide || subjects.empty() ? 0.5F : 0.3F};
  if (is_single() && kind != ShotKind::wide)
    wanted.looking = along_heading(facing_of(subjects.front(), midway()));
  for (const CastSample& sample : samples) {
    const auto hold = [&](std::vector<Ball>& list, const Ball& ball, float share = 1) {
      list.push_back({ball.centre - sample.drift, share * ball.radius});
    };
    if (sample.exhibit) hold_exhibit(*sample.exhibit, sample.drift, kind, subjects.empty(), wanted);
    for (const Exhibit& thing : sample.things) hold_exhibit(thing, sample.drift, kind, false, wanted);
    if (kind == ShotKind::over_shoulder) hold(wanted.rest, sample.cast[setup.partner->index].head, 0.8F);
    for (const Id<Actor> actor : sample.held) {
      const Silhouette& body = sample.cast[actor.index];
      hold(wanted.faces, body.head, kind == ShotKind::close ? 1.2F : 1);
      if (kind == ShotKind::close) {
        hold(wanted.rest, body.trunk.back(), 0.1F);
        continue;
      }
      hold(wanted.rest, body.trunk[kind == ShotKind::over_shoulder ? 1 : 0], 0.1F);
      for (std::size_t side = 0; side < 2; ++side) {
        hold(wanted.rest, body.shoulders[side]);
        if (body.gestures[side] || kind == ShotKind::wide) hold(wanted.rest, body.hands[side]);
        if (kind == ShotKind::wide) hold(wanted.rest, body.feet[side], 1.3F);
      }
    }
  }
  if (kind == ShotKind::wide && setup.shot.on.empty() && !midway().exhibit) hold_screens(program, wanted);
  const bool has_set = program.scenery && (program.scenery->structure || program.scenery->set_model);
  // A shot that holds a long walk shows enough of the place.
  if (wanted.faces.empty() || (setup.establishes && has_set && walkers().empty())) hold_room(pivot, wanted);
  return wanted;
}

std::vector<Id<Actor>> ShotAnalysis::walkers() const {
  std::vector<Id<Actor>> found;
  for (const Id<Actor> actor : subjects) {
    const Vector2 start = samples.front().cast[actor.index].place.position;
    const auto is_far = [&](const CastSample& sample) {
      return (sample.cast[actor.index].place.position - start).norm() > watching.long_walk;
    };
    const auto is_seen = [&](const CastSample& sample) { return sample.cast[actor.index].is_seen; };
    if (std::ranges::any_of(samples, is_far) && std::ranges::all_of(samples, is_seen)) found.push_back(actor);
  }
  return found;
}

}  // namespace troupe
