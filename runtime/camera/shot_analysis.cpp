#include "runtime/camera/shot_analysis.h"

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
};

constexpr Watching watching;

std::vector<Id<Actor>> subjects_of(const Shot& shot, const Program& program) {
  if (shot.look && shot.look->actor) return {*shot.look->actor};
  std::vector<Id<Actor>> subjects = shot.on;
  const bool is_on_everyone = shot.on.empty() && !has_exhibit(shot);
  for (std::uint32_t actor = 0; is_on_everyone && actor < program.actors.size(); ++actor)
    subjects.push_back({actor});
  return subjects;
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

CastSample sample_at(const ShotAnalysis& analysis, const StandIns& stand_ins, Time time) {
  const std::vector<Actor>& actors = analysis.program.actors;
  CastSample sample{.held = analysis.subjects, .exhibit = exhibit_of(analysis.setup.shot, stand_ins, time)};
  for (Id<Actor> actor; actor.index < actors.size(); ++actor.index) {
    sample.cast.push_back(stand_ins.at(actor, time));
    if (analysis.setup.tracks && is_under_way(actors[actor.index], time, draws_attention) &&
        std::ranges::find(sample.held, actor) == sample.held.end())
      sample.held.push_back(actor);
  }
  for (const Id<Actor> actor : sample.held) {
    if (is_under_way(actors[actor.index], time, is_speech)) sample.speakers.push_back(actor);
  }
  return sample;
}

bool should_follow(const ShotAnalysis& analysis) {
  const Setup& setup = analysis.setup;
  const bool may_follow =
      setup.shot.kind == ShotKind::free
          ? setup.shot.look && setup.shot.look->actor
          : setup.tracks || (setup.shot.kind != ShotKind::wide && !setup.is_automatic && !setup.shot.look);
  if (!may_follow) return false;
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
    if (!prop.page || prop.grip || (prop.kind != "screen" && prop.showings.empty())) continue;
    for (const float side : {-0.5F, 0.5F}) {
      const Vector3 across = side * prop.size.x() * along_heading(prop.heading + pi / 2);
      wanted.rest.push_back({prop.position + across + Vector3(0, prop.size.y(), 0), 0.05F});
    }
  }
}

}  // namespace

ShotAnalysis::ShotAnalysis(const Setup& watched, const StandIns& stand_ins)
    : setup(watched), program(stand_ins.program()), subjects(subjects_of(setup.shot, program)) {
  const Time length = setup.span.end - setup.span.start;
  const auto wanted = static_cast<std::size_t>(to_seconds(length) / watching.sample_seconds) + 1;
  const auto steps =
      static_cast<Time::rep>(std::min(wanted, watching.most_silhouettes / program.actors.size() + 1));
  const auto time_at = [&](Time::rep step) { return setup.span.start + length * step / steps; };
  for (Time::rep step = 0; step <= steps; ++step)
    samples.push_back(sample_at(*this, stand_ins, time_at(step)));
  addresses_camera = is_single() && looks_at_camera(program.actors[subjects.front().index], setup.span);
  follows = should_follow(*this);
  for (Time::rep step = 0; follows && step <= steps; ++step)
    samples[static_cast<std::size_t>(step)].drift = stand_ins.followed(subjects, time_at(step));
  const auto count = static_cast<float>(samples.size() * (subjects.size() + (midway().exhibit ? 1U : 0U)));
  for (const CastSample& sample : samples) {
    for (const Id<Actor> actor : subjects)
      pivot += (sample.cast[actor.index].head.centre - sample.drift) / count;
    if (sample.exhibit) pivot += sample.exhibit->centre / count;
  }
}

Vector3 ShotAnalysis::to_partner() const {
  return middle(*setup.partner).head.centre - middle(subjects.front()).head.centre;
}

float ShotAnalysis::facing_of(Id<Actor> actor, const CastSample& sample) const {
  const Silhouette& body = sample.cast[actor.index];
  const float heading = body.place.heading;
  if (addresses_camera) return 0;
  if (std::abs(wrap_angle(body.facing - heading)) > watching.turned_head) return body.facing;
  if (!is_single() || !setup.partner || follows) return heading;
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
    if (sample.exhibit) hold_exhibit(*sample.exhibit, kind, subjects.empty(), wanted);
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
  return wanted;
}

std::vector<Id<Actor>> ShotAnalysis::walkers() const {
  std::vector<Id<Actor>> found;
  for (const Id<Actor> actor : subjects) {
    const Vector2 start = samples.front().cast[actor.index].place.position;
    const auto is_far = [&](const CastSample& sample) {
      return (sample.cast[actor.index].place.position - start).norm() > watching.long_walk;
    };
    if (std::ranges::any_of(samples, is_far)) found.push_back(actor);
  }
  return found;
}

}  // namespace troupe
