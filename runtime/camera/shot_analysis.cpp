#include "runtime/camera/shot_analysis.h"

#include "runtime/program/cast.h"

namespace troupe {
namespace {

struct Watching {
  double sample_seconds = 0.125;
  std::size_t most_silhouettes = 6000;  ///< In one setup.
  float still_within = 0.35F;           ///< Metres: a written shot follows subjects who go farther.
  float long_walk = 1.5F;               ///< Metres.
  Time::rep between_bystanders = 4;     ///< Samples for which one who is not shown and does not move is kept.
  Time of_insert = from_seconds(0.15);  ///< Before and after its moment, the thing is kept in the picture.
  float round_insert = 0.14F;           ///< Metres, at the least.
  float sway = 0.06F;                   ///< Metres by which a speaker moves about its mark.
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

/// What the author would not want to miss.
bool draws_attention(const Cue& cue) {
  return cue.reason.director.empty() && traits_of(cue.action).draws_attention;
}

bool is_acting(std::span<const Cue* const> cues, Time time) {
  return std::ranges::any_of(
      cues, [&](const Cue* cue) { return cue->start <= time && time < cue->end && draws_attention(*cue); });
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

/// Bystanders who have not moved are taken from `earlier`, if there is one.
CastSample sample_at(const ShotAnalysis& analysis, const StandIns& stand_ins, Time time,
                     const CastSample* earlier) {
  const Setup& setup = analysis.setup;
  const std::vector<Actor>& actors = analysis.program.actors;
  CastSample sample{
      .held = analysis.subjects, .time = time, .exhibit = exhibit_of(setup.shot, stand_ins, time)};
  for (Id<Actor> actor; actor.index < actors.size(); ++actor.index) {
    const bool is_as_before =
        earlier != nullptr && std::ranges::count(sample.held, actor) == 0 &&
        earlier->cast[actor.index].place.position == stand_ins.attendance().position(actor, time);
    sample.cast.push_back(is_as_before ? earlier->cast[actor.index] : stand_ins.at(actor, time));
    if (setup.tracks && setup.shot.kind == ShotKind::wide && is_acting(analysis.cues[actor.index], time) &&
        std::ranges::find(sample.held, actor) == sample.held.end())
      sample.held.push_back(actor);
  }
  std::erase_if(sample.held, [&](Id<Actor> actor) { return !sample.cast[actor.index].is_seen; });
  for (const Id<Actor> actor : sample.held) {
    const std::optional<Business> business =
        setup.is_automatic ? analysis.business_at(actor, time) : std::nullopt;
    // A shot of a face that only catches the end of it need not hold the thing.
    const bool is_shown = business && (setup.is_on_business || business->telling >= setup.span.start);
    if (const Prop* prop = is_shown ? prop_named(analysis.program.scenery.get(), business->prop) : nullptr)
      sample.things.push_back(exhibit_of(*prop, stand_ins, time));
  }
  if (setup.is_automatic && setup.shot.kind == ShotKind::wide) add_doors(stand_ins, time, sample);
  return sample;
}

/// A prop that a shot is on by itself, if that is carried off.
const Prop* prop_to_follow(const ShotAnalysis& analysis) {
  if (!analysis.subjects.empty() || !analysis.midway().exhibit || analysis.setup.insert) return nullptr;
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

float spread_of(const ShotAnalysis& analysis) {
  constexpr float beside = 0.5F;
  float spread = 0;
  for (const CastSample& sample : analysis.samples) {
    const auto reach = [&](const Vector3& point, float size) {
      spread = std::max(spread, size + on_floor(point - analysis.pivot - analysis.midway().drift).norm());
    };
    for (const Id<Actor> actor : sample.held) reach(sample.cast[actor.index].head.centre, 0);
    for (const Exhibit& thing : sample.things) reach(thing.centre, thing.half_size.x());
    if (sample.exhibit) reach(sample.exhibit->centre, sample.exhibit->half_size.x());
  }
  return spread + beside;
}

/// The lowest point of the trunk that a shot of this kind shows.
Vector3 lowest_shown(const Silhouette& body, ShotKind kind, bool is_tight) {
  const auto& [hips, waist, chest] = body.trunk;
  if (kind == ShotKind::close) return chest.centre;
  if (kind == ShotKind::over_shoulder && is_tight) return (waist.centre + chest.centre) / 2;
  return kind == ShotKind::over_shoulder || is_tight ? waist.centre : hips.centre;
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
                          std::ranges::any_of(prop.showings, [](const Showing& each) {
                            return each.image || each.start > Time();
                          });
    if (!prop.page || prop.grip || !presents) continue;
    for (const float side : {-0.5F, 0.5F}) {
      const Vector3 across = side * prop.size.x() * along_heading(prop.heading + pi / 2);
      wanted.rest.push_back({prop.position + across + Vector3(0, prop.size.y(), 0), 0.05F});
    }
  }
}

}  // namespace

ShotAnalysis::ShotAnalysis(const Setup& watched, const StandIns& stand_ins)
    : setup(watched),
      program(stand_ins.program()),
      subjects(subjects_of(setup, stand_ins)),
      blockers(stand_ins.blockers((setup.span.start + setup.span.end) / 2)) {
  for (const Actor& actor : program.actors) {
    std::vector<const Cue*>& own = cues.emplace_back();
    for (const Cue& cue : actor.cues) {
      if (cue.start <= setup.span.end && cue.end > setup.span.start) own.push_back(&cue);
    }
  }
  for (const ThresholdCrossing& crossing : stand_ins.attendance().crossings()) {
    const Place* way = crossing.way;
    if (way != nullptr && way->outside && program.scenery->set_model && crossing.time > setup.span.start &&
        crossing.time < setup.span.end)
      vanishing_spots.emplace_back(way->outside->x(), 1, way->outside->y());
  }
  const Interval span = setup.insert
                            ? Interval{*setup.insert - watching.of_insert, *setup.insert + watching.of_insert}
                            : setup.span;
  const Time length = span.end - span.start;
  const auto wanted = static_cast<std::size_t>(to_seconds(length) / watching.sample_seconds) + 1;
  const auto steps =
      static_cast<Time::rep>(std::min(wanted, watching.most_silhouettes / program.actors.size() + 1));
  const auto time_at = [&](Time::rep step) { return span.start + length * step / steps; };
  for (Time::rep step = 0; step <= steps; ++step) {
    const bool is_afresh = step % watching.between_bystanders == 0 || setup.insert;
    samples.push_back(sample_at(*this, stand_ins, time_at(step), is_afresh ? nullptr : &samples.back()));
  }
  follows = should_follow(*this);
  followed_prop = prop_to_follow(*this);
  for (Time::rep step = 0; (follows || followed_prop != nullptr) && step <= steps; ++step) {
    samples[static_cast<std::size_t>(step)].drift = follows
                                                        ? stand_ins.followed(subjects, time_at(step))
                                                        : stand_ins.followed(*followed_prop, time_at(step));
  }
  pivot = pivot_of(*this);
  spread = spread_of(*this);
  watch_faces(*this);
  for (const CastSample& sample : samples) {
    for (const Id<Actor> actor : subjects)
      recline += sample.cast[actor.index].recline / static_cast<float>(samples.size() * subjects.size());
  }
}

Vector3 ShotAnalysis::to_partner() const {
  return middle(*setup.partner).head.centre - middle(subjects.front()).head.centre;
}

std::optional<Business> ShotAnalysis::business_at(Id<Actor> actor, Time time) const {
  for (const Cue* cue : cues[actor.index]) {
    std::optional<Business> business = business_of(*cue);
    if (business && business->span.start <= time && time < business->span.end) return business;
  }
  return std::nullopt;
}

Composition ShotAnalysis::composition_of(ShotKind kind, bool holds_hands) const {
  Composition wanted{.room_above = kind == ShotKind::wide || subjects.empty() ? 0.5F : 0.3F};
  if (is_single() && kind != ShotKind::wide) wanted.looking = along_heading(facings[subjects.front().index]);
  const bool is_embrace = setup.is_tight && setup.is_on_business && subjects.size() == 2;
  const auto apart_in = [&](const CastSample& sample) {
    return (sample.cast[subjects[0].index].place.position - sample.cast[subjects[1].index].place.position)
        .norm();
  };
  const float closest = is_embrace ? apart_in(*std::ranges::min_element(samples, {}, apart_in)) : 0;
  for (const CastSample& sample : samples) {
    const auto hold = [&](std::vector<Ball>& list, const Ball& ball, float share = 1) {
      list.push_back({ball.centre - sample.drift, share * ball.radius});
    };
    if (setup.insert) {
      hold(wanted.rest,
           {sample.exhibit->centre, std::max(sample.exhibit->half_size.x(), watching.round_insert)});
      hold(wanted.faces, {sample.exhibit->centre, 0});
      continue;
    }
    if (sample.exhibit) hold_exhibit(*sample.exhibit, sample.drift, kind, subjects.empty(), wanted);
    for (const Exhibit& thing : sample.things) hold_exhibit(thing, sample.drift, kind, false, wanted);
    if (kind == ShotKind::over_shoulder) hold(wanted.rest, sample.cast[setup.partner->index].head, 0.8F);
    for (const Id<Actor> actor : sample.held) {
      const Silhouette& body = sample.cast[actor.index];
      if (is_embrace && favoured && actor != favoured) {
        // The other may step into the picture.
        if (apart_in(sample) < closest + watching.sway) hold(wanted.faces, body.head);
        continue;
      }
      hold(wanted.faces, body.head, kind == ShotKind::close ? 1.2F : 1);
      hold(wanted.rest, {lowest_shown(body, kind, setup.is_tight), 0.02F});
      if (kind == ShotKind::close) {
        hold(wanted.rest,
             {body.head.centre - Vector3(0, watching.sway, 0), body.head.radius + watching.sway});
        continue;
      }
      for (std::size_t side = 0; side < 2; ++side) {
        if (!is_embrace) hold(wanted.rest, body.shoulders[side]);
        const bool tells = body.gestures[side] && holds_hands &&
                           (!is_embrace || body.hands[side].centre.y() > body.trunk.back().centre.y());
        if (tells || kind == ShotKind::wide) hold(wanted.rest, body.hands[side]);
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
