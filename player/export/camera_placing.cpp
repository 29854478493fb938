#include "player/export/camera_placing.h"

#include "player/export/composition.h"
#include "player/export/sight_lines.h"

namespace troupe {
namespace {

struct Camerawork {
  double sample_seconds = 0.1;
  std::size_t most_silhouettes = 6000;  ///< In one setup.
  std::size_t most_judged = 32;         ///< Moments at which sight lines are tried.
  std::size_t most_guarded = 8;         ///< Faces that are kept clear.
  int widest_orbit = 80;                ///< Degrees: sets are built to be seen from within this.
  float free_field_of_view = radians(35);
  float still_within = 0.35F;    ///< Metres: a written shot follows subjects who go farther.
  float behind_shoulder = 2.1F;  ///< Metres.
  float farthest_shoulder = 2.5F;
  float steepest_shoulder = 0.3F;      ///< Between the heights of the two heads.
  float three_quarters = radians(22);  ///< Between where a lone subject faces and the camera.
  float off_the_line = 0.1F;           ///< The least distance from it, as a share of the camera's.

  // The place that costs least is taken.
  float hidden_face = 400;
  float crossed_line = 100;
  float hand_before_face = 10;
  float hidden_trunk = 1.5F;
  float intruder = 1.2F;  ///< For another actor between the camera and a lone subject, at the picture's side.
  float nearer = 1.5F;
  float higher = 0.06F;        ///< For each degree.
  float poor_shoulder = 3.5F;  ///< An automatic shot over a shoulder that costs more is taken clean.
};

constexpr Camerawork camerawork;

constexpr float square(float value) { return value * value; }

Vector3 along_heading(float heading) { return {std::sin(heading), 0, std::cos(heading)}; }

/// The whole cast at one moment, and how far a camera that follows has been carried.
struct Glimpse {
  std::vector<Silhouette> cast;
  Vector3 drift = Vector3::Zero();
};

std::vector<Id<Actor>> subjects_of(const Shot& shot, const Program& program) {
  if (shot.look && shot.look->actor) return {*shot.look->actor};
  std::vector<Id<Actor>> subjects = shot.on;
  for (std::uint32_t actor = 0; shot.on.empty() && actor < program.actors.size(); ++actor)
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

/// Tries places for one setup's camera.
class Scouting {
 public:
  Scouting(const Setup& setup, const StandIns& stand_ins, float aspect)
      : setup_(setup),
        program_(stand_ins.program()),
        aspect_(aspect),
        subjects_(subjects_of(setup.shot, program_)) {
    watch(stand_ins);
    for (const Glimpse& glimpse : glimpses_) {
      for (const Id<Actor> actor : subjects_)
        pivot_ += (glimpse.cast[actor.index].head.centre - glimpse.drift) /
                  static_cast<float>(glimpses_.size() * subjects_.size());
    }
  }

  PlacedCamera place() const {
    PlacedCamera placed{.follows = follows_ ? subjects_ : std::vector<Id<Actor>>()};
    const Shot& shot = setup_.shot;
    if (shot.kind == ShotKind::free) {
      const Vector3 chest = pivot_ - Vector3(0, 2 * middle(subjects_.front()).head.radius, 0);
      const Vector3 target = shot.look && !shot.look->actor ? shot.look->point.value_or(chest) : chest;
      placed.camera = {*shot.from, target, shot.field_of_view.value_or(camerawork.free_field_of_view)};
      placed.only_pans = true;
    } else {
      ShotKind kind = shot.kind;
      Spot spot = best_spot(kind);
      if (kind == ShotKind::over_shoulder && setup_.is_automatic &&
          (spot.cost > camerawork.poor_shoulder || aspect_ < 1 ||
           to_partner().norm() > camerawork.farthest_shoulder ||
           std::abs(to_partner().y()) > camerawork.steepest_shoulder))
        spot = best_spot(kind = ShotKind::medium);
      placed.camera = compose(composition_of(kind), spot.eye, aspect_);
    }
    placed.has_low_faces = has_faces_in(placed, -1) && !has_faces_in(placed, 1);
    return placed;
  }

 private:
  struct Spot {
    Vector3 eye;
    float cost = 0;
  };

  void watch(const StandIns& stand_ins) {
    const Time length = setup_.span.end - setup_.span.start;
    const auto wanted = static_cast<std::size_t>(to_seconds(length) / camerawork.sample_seconds) + 1;
    const auto steps =
        static_cast<Time::rep>(std::min(wanted, camerawork.most_silhouettes / program_.actors.size() + 1));
    const auto time_at = [&](Time::rep step) { return setup_.span.start + length * step / steps; };
    Eigen::AlignedBox3f roamed;
    for (Time::rep step = 0; step <= steps; ++step) {
      std::vector<Silhouette>& cast = glimpses_.emplace_back().cast;
      for (std::uint32_t actor = 0; actor < program_.actors.size(); ++actor)
        cast.push_back(stand_ins.at({actor}, time_at(step)));
      Vector3 hips = Vector3::Zero();
      for (const Id<Actor> actor : subjects_) hips += cast[actor.index].trunk.front().centre;
      roamed.extend(Vector3(hips / static_cast<float>(subjects_.size())));
    }
    const Shot& shot = setup_.shot;
    const bool may_follow = shot.kind == ShotKind::free ? shot.look && shot.look->actor
                                                        : shot.kind != ShotKind::wide && !setup_.is_automatic;
    follows_ = may_follow && roamed.sizes().norm() > camerawork.still_within;
    for (Time::rep step = 0; follows_ && step <= steps; ++step)
      glimpses_[static_cast<std::size_t>(step)].drift = stand_ins.followed(subjects_, time_at(step));
  }

  const Glimpse& midway() const { return glimpses_[glimpses_.size() / 2]; }
  const Silhouette& middle(Id<Actor> actor) const { return midway().cast[actor.index]; }

  Vector3 to_partner() const {
    return middle(*setup_.partner).head.centre - middle(subjects_.front()).head.centre;
  }

  /// A lone subject turns most of the way to its partner.
  float facing_of(Id<Actor> actor) const {
    const float heading = middle(actor).place.heading;
    if (subjects_.size() > 1) return heading;
    if (addresses_camera_) return 0;
    if (!setup_.partner || follows_) return heading;
    return heading + 0.6F * std::clamp(wrap_angle(heading_of(on_floor(to_partner())) - heading), -1.5F, 1.5F);
  }

  Composition composition_of(ShotKind kind) const {
    Composition wanted{.room_above = kind == ShotKind::wide ? 0.5F : 0.3F};
    if (subjects_.size() == 1 && kind != ShotKind::wide)
      wanted.looking = along_heading(facing_of(subjects_.front()));
    for (const Glimpse& glimpse : glimpses_) {
      const auto hold = [&](std::vector<Ball>& list, const Ball& ball, float share = 1) {
        list.push_back({ball.centre - glimpse.drift, share * ball.radius});
      };
      if (kind == ShotKind::over_shoulder) hold(wanted.rest, glimpse.cast[setup_.partner->index].head, 0.8F);
      for (const Id<Actor> actor : subjects_) {
        const Silhouette& body = glimpse.cast[actor.index];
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
    if (kind == ShotKind::wide && setup_.shot.on.empty()) hold_screens(wanted);
    return wanted;
  }

  void hold_screens(Composition& wanted) const {
    if (!program_.scenery) return;
    for (const Prop& prop : program_.scenery->props) {
      if (prop.kind != PropKind::screen) continue;
      for (const float side : {-0.5F, 0.5F}) {
        const Vector3 across = side * prop.size.x() * along_heading(prop.heading + pi / 2);
        wanted.rest.push_back({prop.position + across + Vector3(0, prop.size.y(), 0), 0.05F});
      }
    }
  }

  /// Lenses are long, as they flatter faces; the distance does not depend on the picture's shape.
  float usual_distance(ShotKind kind) const {
    if (kind == ShotKind::over_shoulder) return to_partner().norm() + camerawork.behind_shoulder;
    const Composition wanted = composition_of(kind);
    Eigen::AlignedBox3f box;
    for (const auto* balls : {&wanted.faces, &wanted.rest}) {
      for (const Ball& ball : *balls) {
        box.extend(Vector3(ball.centre.array() - ball.radius))
            .extend(Vector3(ball.centre.array() + ball.radius));
      }
    }
    const float size = std::max(box.sizes().y(), 0.6F * on_floor(box.sizes()).norm());
    return size * (kind == ShotKind::wide ? 2.7F : kind == ShotKind::close ? 4.5F : 3);
  }

  Spot best_spot(ShotKind kind) const {
    const float distance = usual_distance(kind);
    const int widest = setup_.shot.orbit ? 0 : camerawork.widest_orbit;
    std::vector<Spot> spots;
    for (int angle = -widest; angle <= widest; angle += 2) {
      const float orbit = setup_.shot.orbit.value_or(radians(static_cast<float>(angle)));
      for (const float share : {1.0F, 0.75F, 0.55F, 0.35F}) {
        for (const float raised : {0.0F, 8.0F, 18.0F}) {
          const float rise = std::tan(radians(raised + (kind == ShotKind::wide ? 2.5F : 0.5F)));
          const Vector3 eye = pivot_ + share * distance * (along_heading(orbit) + Vector3(0, rise, 0));
          spots.push_back({eye, camerawork.nearer * square(1 / share - 1) + camerawork.higher * raised +
                                    angle_cost(kind, orbit, eye + midway().drift) +
                                    line_cost(eye + midway().drift)});
        }
      }
    }
    // Sight lines are the dear part, so they are tried only while they can change the choice.
    std::ranges::stable_sort(spots, {}, &Spot::cost);
    Spot best{spots.front().eye, std::numeric_limits<float>::infinity()};
    for (const Spot& spot : spots) {
      if (spot.cost >= best.cost) break;
      const float cost = spot.cost + sight_cost(kind, spot.eye);
      if (cost < best.cost) best = {spot.eye, cost};
    }
    return best;
  }

  float angle_cost(ShotKind kind, float orbit, const Vector3& eye) const {
    float turned_away = 0;
    for (const Id<Actor> actor : subjects_) {
      const float off = std::abs(wrap_angle(orbit - facing_of(actor)));
      const float wanted =
          subjects_.size() == 1 && setup_.partner && !addresses_camera_ ? camerawork.three_quarters : 0;
      turned_away += square((off - wanted) / radians(45)) / static_cast<float>(subjects_.size());
    }
    if (kind == ShotKind::wide) return square(orbit / radians(25)) + 0.3F * turned_away;
    if (kind != ShotKind::over_shoulder) return 0.3F * square(orbit / radians(80)) + turned_away;
    const Vector2 to_subject = on_floor(middle(subjects_.front()).head.centre - eye);
    const Vector2 to_shoulder = on_floor(middle(*setup_.partner).head.centre - eye);
    const float apart = std::abs(wrap_angle(heading_of(to_subject) - heading_of(to_shoulder)));
    const float beside = 1 - (to_subject.norm() - to_shoulder.norm()) / std::max(to_partner().norm(), 0.1F);
    return square((apart - (aspect_ < 1 ? 0.12F : 0.2F)) / 0.05F) + square(beside / 0.2F) +
           0.5F * turned_away;
  }

  float line_cost(const Vector3& eye) const {
    // A line that runs straight upstage is seen from +X.
    const Vector2 audience(0.17F, 1);
    float cost = 0;
    for (const auto& [one, other] : setup_.lines) {
      const Vector2 from = middle(one).place.position;
      const Vector2 way = middle(other).place.position - from;
      if (way.norm() < 0.05F || addresses_camera_) continue;
      Vector2 out = Vector2(-way.y(), way.x()).normalized();
      if (out.dot(audience) < 0) out = -out;
      if (out.dot((on_floor(eye) - from - way / 2).normalized()) < camerawork.off_the_line)
        cost += camerawork.crossed_line;
    }
    return cost;
  }

  float sight_cost(ShotKind kind, const Vector3& eye) const {
    const std::size_t stride = glimpses_.size() / camerawork.most_judged + 1;
    float cost = 0;
    float judged = 0;
    for (std::size_t i = 0; i < glimpses_.size(); i += stride, ++judged) {
      for (const Id<Actor> actor :
           std::span(subjects_).first(std::min(subjects_.size(), camerawork.most_guarded)))
        cost += hiding_cost(kind, glimpses_[i], actor, eye + glimpses_[i].drift);
    }
    return cost / judged;
  }

  float hiding_cost(ShotKind kind, const Glimpse& glimpse, Id<Actor> actor, const Vector3& eye) const {
    const Silhouette& body = glimpse.cast[actor.index];
    const Ball chest{body.trunk.back().centre, 0};
    const bool is_alone = subjects_.size() == 1 && kind != ShotKind::wide;
    const Ball surroundings{body.head.centre, (kind == ShotKind::close ? 3.0F : 5.0F) * body.head.radius};
    float cost = 0;
    for (Id<Actor> id; id.index < glimpse.cast.size(); ++id.index) {
      const Silhouette& other = glimpse.cast[id.index];
      if (id == actor) continue;
      // Those who walk must pass one another, and no camera can help that.
      const bool walks = other.place.position != glimpses_.front().cast[id.index].place.position ||
                         body.place.position != glimpses_.front().cast[actor.index].place.position;
      if (covers(other, body.head, eye)) cost += camerawork.hidden_face * (walks && !is_alone ? 0.03F : 1);
      for (const Ball& hand : other.hands)
        cost += covers(hand, body.head, eye) ? camerawork.hand_before_face : 0;
      if (covers(other, chest, eye)) cost += camerawork.hidden_trunk;
      const bool is_shoulder = kind == ShotKind::over_shoulder && id == setup_.partner;
      if (is_alone && !is_shoulder && covers(other.head, surroundings, eye)) cost += camerawork.intruder;
    }
    if (!program_.scenery) return cost;
    for (const Obstacle& obstacle : program_.scenery->obstacles) {
      if (!lies_between(obstacle, 3 * body.head.radius, eye, body.head.centre)) continue;
      if (lies_between(obstacle, body.head.radius, eye, body.head.centre)) cost += camerawork.hidden_face;
      if (lies_between(obstacle, 0, eye, chest.centre)) cost += camerawork.hidden_trunk;
      // What is right beside the lens fills the picture.
      if (lies_between(obstacle, 0.35F, eye, (eye + body.head.centre) / 2)) cost += camerawork.intruder;
    }
    return cost;
  }

  /// In the band that subtitles take at the top (1) or the bottom (-1).
  bool has_faces_in(const PlacedCamera& placed, float edge) const {
    return std::ranges::any_of(glimpses_, [&](const Glimpse& glimpse) {
      Camera camera = placed.camera;
      camera.target += glimpse.drift;
      if (!placed.only_pans) camera.eye += glimpse.drift;
      return std::ranges::any_of(glimpse.cast, [&](const Silhouette& body) {
        const auto seen =
            in_picture(camera, aspect_, body.head.centre + Vector3(0, 0.7F * edge * body.head.radius, 0));
        return seen && seen->cwiseAbs().maxCoeff() < 1.1F && edge * seen->y() > 1 - 2 * subtitle_band;
      });
    });
  }

  const Setup& setup_;
  const Program& program_;
  float aspect_;
  std::vector<Id<Actor>> subjects_;
  bool addresses_camera_ =
      subjects_.size() == 1 && looks_at_camera(program_.actors[subjects_.front().index], setup_.span);
  bool follows_ = false;
  std::vector<Glimpse> glimpses_;
  Vector3 pivot_ = Vector3::Zero();  ///< The middle of the subjects' heads.
};

}  // namespace

Camera PlacedCamera::at(const StandIns& stand_ins, Time time) const {
  const Vector3 drift = follows.empty() ? Vector3::Zero() : stand_ins.followed(follows, time);
  Camera now{only_pans ? camera.eye : camera.eye + drift, camera.target + drift, camera.field_of_view};
  // Straight down, a picture would have no top.
  if (on_floor(now.target - now.eye).norm() < 0.002F) now.target.z() -= 0.005F;
  return now;
}

PlacedCamera place_camera(const Setup& setup, const StandIns& stand_ins, float aspect) {
  return Scouting(setup, stand_ins, aspect).place();
}

}  // namespace troupe
