#include "runtime/camera/camera_placing.h"

#include <map>
#include <utility>

#include "runtime/camera/frame_edges.h"
#include "runtime/camera/set_walls.h"
#include "runtime/camera/sight_lines.h"

namespace troupe {
namespace {

struct Camerawork {
  std::size_t most_judged = 32;  ///< Moments at which sight lines are tried.
  std::size_t most_guarded = 8;  ///< Faces that are kept clear.
  std::size_t least_crowd = 4;
  int open_orbit = 80;  ///< Degrees: sets are best seen from within this.
  float free_field_of_view = radians(35);
  float least_distance = 0.6F;   ///< Metres.
  float behind_shoulder = 2.1F;  ///< Metres.
  float farthest_shoulder = 2.5F;
  float largest_shoulder = 1.6F;        ///< How many times larger than the subject it is shown.
  float steepest_shoulder = 0.3F;       ///< Between the heights of the two heads.
  float three_quarters = radians(22);   ///< Between where a lone subject faces and the camera.
  float beside_business = radians(35);  ///< The same, for one who is busy with a prop.
  float off_the_lens = radians(10);     ///< One who speaks to the viewer still seems to look into it.
  float edge_on = radians(60);          ///< From here a door or a board is hard to make out.
  float over_the_lying =
      0.7F;  ///< The slope at which the camera looks down on them; half of it in a wide shot.
  float profile = radians(90);       ///< From here a face is lost,
  float from_behind = radians(115);  ///< and from here it is gone.
  float off_the_line = 0.1F;         ///< The least distance from it, as a share of the camera's.
  float usual_wide = 4.5F;  ///< Metres from the top of the picture to the bottom; in more, people look small.
  float usual_group = 2.2F;      ///< The same, for a two-shot.
  float largest_still = 6.5F;    ///< An automatic wide shot that takes in more goes with those who walk,
  float worth_tracking = 0.75F;  ///< if it then takes in less than this share.
  float widest_lens = radians(55);

  // The place that costs least is taken.
  float hidden_face = 400;
  float crossed_line = 100;
  float hidden_thing = 30;  ///< For a prop that can be carried, while it is handled.
  float speakers_back = 20;
  float hidden_fixture = 4;  ///< For any other, which its user must hide in part.
  float hand_before_face = 10;
  float small_people = 8;
  float cut_bystander = 6;
  float hidden_trunk = 1.5F;
  float intruder = 1.2F;  ///< For another actor between the camera and a lone subject, at the picture's side.
  float nearer = 1.5F;
  float upstage = 0.5F;
  float higher = 0.06F;  ///< For each degree.
  float higher_off_face =
      0.3F;  ///< Where that loses a face which is bent over a thing, or eyes that seek the lens.
  float poor_shoulder = 3.5F;  ///< An automatic shot over a shoulder that costs more is taken clean.
};

constexpr Camerawork camerawork;

constexpr float square(float value) { return value * value; }

/// Metres from the top of the picture to the bottom, where its subjects are.
float height_taken_in(const Camera& camera) {
  return 2 * (camera.target - camera.eye).norm() * std::tan(camera.field_of_view / 2);
}

/// Tries places for one setup's camera.
class Scouting {
 public:
  Scouting(const ShotAnalysis& analysis, float aspect)
      : analysis_(analysis),
        walls_(analysis),
        aspect_(aspect),
        stride_(analysis.samples.size() / camerawork.most_judged + 1) {
    for (const CastSample& sample : analysis_.samples) {
      for (const Id<Actor> speaker : sample.speakers)
        speaking_[speaker] += 1 / static_cast<float>(analysis_.samples.size());
    }
  }

  PlacedCamera place() const {
    PlacedCamera placed{.follows = analysis_.follows ? analysis_.subjects : std::vector<Id<Actor>>(),
                        .followed_prop = analysis_.followed_prop};
    const Shot& shot = analysis_.setup.shot;
    if (shot.kind == ShotKind::free) {
      const float head =
          analysis_.subjects.empty() ? 0 : analysis_.middle(analysis_.subjects.front()).head.radius;
      const Vector3 chest = analysis_.pivot - Vector3(0, 2 * head, 0);
      const Vector3 target = shot.look && !shot.look->actor ? shot.look->point.value_or(chest) : chest;
      placed.camera = {*shot.from, target, shot.field_of_view.value_or(camerawork.free_field_of_view)};
      placed.only_pans = true;
    } else {
      ShotKind kind = shot.kind;
      Spot spot = best_spot(kind);
      if (kind == ShotKind::over_shoulder && analysis_.setup.is_automatic &&
          (spot.cost > camerawork.poor_shoulder || aspect_ < 1 ||
           analysis_.to_partner().norm() > camerawork.farthest_shoulder ||
           std::abs(analysis_.to_partner().y()) > camerawork.steepest_shoulder))
        spot = best_spot(kind = ShotKind::medium);
      placed.camera = picture_from(kind, analysis_.composition_of(kind), spot.eye).camera;
    }
    placed.has_low_faces = has_faces_in(placed, -1) && !has_faces_in(placed, 1);
    return placed;
  }

 private:
  struct Spot {
    Vector3 eye;
    float cost = 0;
  };

  Trimmed picture_from(ShotKind kind, const Composition& wanted, const Vector3& eye) const {
    const Camera camera = compose(wanted, eye, aspect_);
    return kind == ShotKind::wide ? Trimmed{camera}
                                  : trim_edges(camera, aspect_, wanted, analysis_, kind, stride_);
  }

  /// Lenses are long, as they flatter faces; the distance does not depend on the picture's shape.
  float usual_distance(ShotKind kind, const Composition& wanted) const {
    if (kind == ShotKind::over_shoulder) return analysis_.to_partner().norm() + camerawork.behind_shoulder;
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

  /// With the costs that are quick to tell.
  std::vector<Spot> spots_for(ShotKind kind, float distance) const {
    const std::optional<float>& written = analysis_.setup.shot.orbit;
    const int widest = written ? 0 : walls_.surround() ? 178 : camerawork.open_orbit;
    const Vector3& drift = analysis_.midway().drift;
    // What is below the eyes is seen from their height, as one who stood there would see it.
    const float stoop =
        analysis_.subjects.empty()
            ? std::clamp((1.4F - analysis_.pivot.y() - drift.y()) / distance, 0.0F, 0.4F)
            : analysis_.recline * camerawork.over_the_lying / (kind == ShotKind::wide ? 2 : 1);
    const float higher =
        analysis_.setup.is_on_business || analysis_.viewer ? camerawork.higher_off_face : camerawork.higher;
    std::vector<Spot> spots;
    for (int angle = -widest; angle <= widest; angle += 2) {
      const float orbit = written.value_or(radians(static_cast<float>(angle)));
      const float round = std::abs(angle) > camerawork.open_orbit ? camerawork.upstage : 0;
      for (const float raised : {0.0F, 8.0F, 18.0F}) {
        const float rise = stoop + std::tan(radians(raised + (kind == ShotKind::wide ? 2.5F : 0.5F)));
        const Vector3 way = along_heading(orbit) + Vector3(0, rise, 0);
        const float room = walls_.room_along(way);
        float tried = 0;
        for (const float share : {1.0F, 0.75F, 0.55F, 0.35F}) {
          const float away = std::min(share * distance, std::max(room, camerawork.least_distance));
          if (std::exchange(tried, away) == away) continue;
          const Vector3 eye = analysis_.pivot + away * way;
          spots.push_back({eye, camerawork.nearer * square(distance / away - 1) + higher * raised + round +
                                    angle_cost(kind, orbit, eye + drift) + line_cost(eye + drift)});
        }
      }
    }
    return spots;
  }

  Spot best_spot(ShotKind kind) const {
    const Composition wanted = outline_of(analysis_.composition_of(kind));
    std::vector<Spot> spots = spots_for(kind, usual_distance(kind, wanted));
    // Pictures and sight lines are the dear part, so they are tried only while they can change the choice.
    std::ranges::stable_sort(spots, {}, &Spot::cost);
    Spot best{spots.front().eye, std::numeric_limits<float>::infinity()};
    for (Spot spot : spots) {
      if (spot.cost >= best.cost) break;
      spot.cost += backs_cost(kind, spot.eye);
      if (spot.cost < best.cost) spot.cost += picture_cost(kind, picture_from(kind, wanted, spot.eye));
      if (spot.cost < best.cost) spot.cost += sight_cost(kind, spot.eye);
      if (spot.cost < best.cost) best = spot;
    }
    return best;
  }

  /// How far the subjects are turned from the camera. Whoever speaks counts most.
  float turned_away(float orbit) const {
    const float wanted = !analysis_.is_single() || analysis_.addresses_camera || analysis_.recline > 0.5F ? 0
                         : analysis_.setup.is_on_business ? camerawork.beside_business
                         : analysis_.setup.partner        ? camerawork.three_quarters
                                                          : 0;
    float sum = 0;
    float weights = 0;
    const auto add = [&](float facing, float weight) {
      sum += weight * square((std::abs(wrap_angle(orbit - facing)) - wanted) / radians(45));
      weights += weight;
    };
    for (const Id<Actor> actor : analysis_.subjects) {
      const auto share = speaking_.find(actor);
      add(analysis_.facing_of(actor, analysis_.midway()), 1 + (share != speaking_.end() ? share->second : 0));
    }
    const std::optional<Exhibit>& exhibit = analysis_.midway().exhibit;
    if (!exhibit) return sum / std::max(weights, 1.0F);
    add(exhibit->heading, 1);
    return sum / weights +
           (exhibit->is_flat ? square(wrap_angle(orbit - exhibit->heading) / radians(20)) : 0);
  }

  float angle_cost(ShotKind kind, float orbit, const Vector3& eye) const {
    if (analysis_.subjects.empty() && analysis_.midway().exhibit) return turned_away(orbit);
    if (analysis_.viewer && kind != ShotKind::over_shoulder)
      return square(wrap_angle(orbit - *analysis_.viewer) / camerawork.off_the_lens);
    if (kind == ShotKind::wide) return square(orbit / radians(25)) + 0.3F * turned_away(orbit);
    if (kind != ShotKind::over_shoulder) return 0.3F * square(orbit / radians(80)) + turned_away(orbit);
    const Vector2 to_subject = on_floor(analysis_.middle(analysis_.subjects.front()).head.centre - eye);
    const Vector2 to_shoulder = on_floor(analysis_.middle(*analysis_.setup.partner).head.centre - eye);
    const float apart = std::abs(wrap_angle(heading_of(to_subject) - heading_of(to_shoulder)));
    const float beside =
        1 - (to_subject.norm() - to_shoulder.norm()) / std::max(analysis_.to_partner().norm(), 0.1F);
    const float looming =
        std::max(to_subject.norm() / std::max(to_shoulder.norm(), 0.1F) - camerawork.largest_shoulder, 0.0F);
    return square(looming / 0.15F) + square((apart - (aspect_ < 1 ? 0.12F : 0.28F)) / 0.05F) +
           square(beside / 0.2F) + 0.5F * turned_away(orbit);
  }

  /// From a given side some of a crowd always hide others, and climbing to see them all would distort
  /// everyone.
  bool is_on_a_crowd() const {
    const Shot& shot = analysis_.setup.shot;
    return shot.kind == ShotKind::wide && shot.orbit && analysis_.subjects.size() >= camerawork.least_crowd;
  }

  float line_cost(const Vector3& eye) const {
    if (is_on_a_crowd()) return 0;
    // A line that runs straight upstage is seen from +X.
    const Vector2 audience(0.17F, 1);
    float cost = 0;
    for (const auto& [one, other] : analysis_.setup.lines) {
      const Vector2 from = analysis_.middle(one).place.position;
      const Vector2 way = analysis_.middle(other).place.position - from;
      if (way.norm() < 0.05F || analysis_.addresses_camera) continue;
      Vector2 out = Vector2(-way.y(), way.x()).normalized();
      if (out.dot(audience) < 0) out = -out;
      if (out.dot((on_floor(eye) - from - way / 2).normalized()) < camerawork.off_the_line)
        cost += camerawork.crossed_line;
    }
    return cost;
  }

  /// For speakers who are seen from behind, however short their lines. A written wide shot stays in front.
  float backs_cost(ShotKind kind, const Vector3& eye) const {
    if (kind == ShotKind::wide && !analysis_.setup.is_automatic) return 0;
    float sum = 0;
    float count = 0;
    for (std::size_t i = 0; i < analysis_.samples.size(); i += stride_) {
      const CastSample& sample = analysis_.samples[i];
      for (const Id<Actor> speaker : sample.speakers) {
        const Vector2 to_eye = on_floor(eye + sample.drift - sample.cast[speaker.index].head.centre);
        const float off = std::abs(wrap_angle(heading_of(to_eye) - analysis_.facing_of(speaker, sample)));
        sum += ease_between(camerawork.profile, camerawork.from_behind, off) +
               std::max(off - camerawork.from_behind, 0.0F) / pi;
        ++count;
      }
    }
    return camerawork.speakers_back * sum / std::max(count, 1.0F);
  }

  /// An upright picture looks along a row of people, and so shows them larger.
  float picture_cost(ShotKind kind, const Trimmed& picture) const {
    const float usual = kind == ShotKind::wide ? camerawork.usual_wide : camerawork.usual_group;
    const float smallness = std::log(std::max(height_taken_in(picture.camera) / usual, 1.0F));
    const float lens = 2 * std::atan(std::max(aspect_, 1.0F) * std::tan(picture.camera.field_of_view / 2));
    return camerawork.cut_bystander * picture.flaws +
           (analysis_.midway().exhibit ? 0 : camerawork.small_people * square(smallness)) +
           square(std::max(lens - camerawork.widest_lens, 0.0F) / radians(20));
  }

  float sight_cost(ShotKind kind, const Vector3& eye) const {
    float cost = 0;
    float judged = 0;
    float things_cost = 0;
    float things = 0;
    for (std::size_t i = 0; i < analysis_.samples.size(); i += stride_, ++judged) {
      const CastSample& sample = analysis_.samples[i];
      for (const Id<Actor> actor :
           std::span(sample.held).first(std::min(sample.held.size(), camerawork.most_guarded)))
        cost += hiding_cost(kind, sample, actor, eye + sample.drift);
      if (sample.exhibit)
        cost += camerawork.hidden_face *
                hidden_share(*sample.exhibit, sample.cast, analysis_.program, eye + sample.drift);
      for (const Exhibit& thing : sample.things) things_cost += thing_cost(thing, sample, eye + sample.drift);
      things += static_cast<float>(sample.things.size());
    }
    // A thing is handled for a moment only, and must be seen then however long the shot is.
    return cost / judged + things_cost / std::max(things, 1.0F);
  }

  float thing_cost(const Exhibit& thing, const CastSample& sample, const Vector3& eye) const {
    const float hidden = hidden_share(thing, sample.cast, analysis_.program, eye);
    if (thing.is_portable) return camerawork.hidden_thing * hidden;
    const float aside = std::abs(wrap_angle(heading_of(on_floor(eye - thing.centre)) - thing.heading));
    const bool is_thin = thing.half_size.z() < thing.half_size.x() / 2;
    return camerawork.hidden_fixture *
           (hidden + (is_thin ? ease_between(camerawork.edge_on, pi / 2, aside) : 0));
  }

  float hiding_cost(ShotKind kind, const CastSample& sample, Id<Actor> actor, const Vector3& eye) const {
    const Silhouette& body = sample.cast[actor.index];
    const Ball chest{body.trunk.back().centre, 0};
    const bool is_alone = analysis_.is_single() && kind != ShotKind::wide;
    const Ball surroundings{body.head.centre, (kind == ShotKind::close ? 3.0F : 5.0F) * body.head.radius};
    float cost = 0;
    for (Id<Actor> id; id.index < sample.cast.size() && !is_on_a_crowd(); ++id.index) {
      const Silhouette& other = sample.cast[id.index];
      if (id == actor || !other.is_seen) continue;
      // Those who walk must pass one another, and no camera can help that.
      const bool walks = other.place.position != analysis_.samples.front().cast[id.index].place.position ||
                         body.place.position != analysis_.samples.front().cast[actor.index].place.position;
      if (covers(other, body.head, eye)) cost += camerawork.hidden_face * (walks && !is_alone ? 0.03F : 1);
      for (const Ball& hand : other.hands)
        cost += covers(hand, body.head, eye) ? camerawork.hand_before_face : 0;
      if (covers(other, chest, eye)) cost += camerawork.hidden_trunk;
      const bool is_shoulder = kind == ShotKind::over_shoulder && id == analysis_.setup.partner;
      if (is_alone && !is_shoulder && covers(other.head, surroundings, eye)) cost += camerawork.intruder;
    }
    if (!analysis_.program.scenery) return cost;
    for (const Obstacle& obstacle : analysis_.program.scenery->obstacles) {
      if (!lies_between(obstacle, 3 * body.head.radius, eye, body.head.centre)) continue;
      // No place for the camera can clear the bed that a head lies on.
      if (body.recline > 0 && lies_between(obstacle, body.head.radius, body.head.centre, body.head.centre))
        continue;
      if (lies_between(obstacle, body.head.radius, eye, body.head.centre)) cost += camerawork.hidden_face;
      if (lies_between(obstacle, 0, eye, chest.centre)) cost += camerawork.hidden_trunk;
      // What is right beside the lens fills the picture.
      if (lies_between(obstacle, 0.35F, eye, (eye + body.head.centre) / 2)) cost += camerawork.intruder;
    }
    return cost;
  }

  /// In the band that subtitles take at the top (1) or the bottom (-1).
  bool has_faces_in(const PlacedCamera& placed, float edge) const {
    return std::ranges::any_of(analysis_.samples, [&](const CastSample& sample) {
      Camera camera = placed.camera;
      camera.target += sample.drift;
      if (!placed.only_pans) camera.eye += sample.drift;
      return std::ranges::any_of(sample.cast, [&](const Silhouette& body) {
        const Eigen::AlignedBox2f seen = in_picture(
            Lens(camera), aspect_, {body.head.centre + Vector3(0, 0.7F * edge * body.head.radius, 0), 0});
        return body.is_seen && !seen.isEmpty() && seen.min().cwiseAbs().maxCoeff() < 1.1F &&
               edge * seen.min().y() > 1 - 2 * subtitle_band;
      });
    });
  }

  const ShotAnalysis& analysis_;
  SetWalls walls_;
  float aspect_;
  std::size_t stride_;                   ///< Between the samples that are judged.
  std::map<Id<Actor>, float> speaking_;  ///< For what share of the shot.
};

}  // namespace

Camera PlacedCamera::at(const StandIns& stand_ins, Time time) const {
  const Vector3 drift = followed_prop != nullptr ? stand_ins.followed(*followed_prop, time)
                        : follows.empty()        ? Vector3(0, 0, 0)
                                                 : stand_ins.followed(follows, time);
  Camera now{only_pans ? camera.eye : camera.eye + drift, camera.target + drift, camera.field_of_view};
  // Straight down, a picture would have no top.
  if (on_floor(now.target - now.eye).norm() < 0.002F) now.target.z() -= 0.005F;
  return now;
}

PlacedCamera place_camera(const Setup& setup, const StandIns& stand_ins, float aspect) {
  const ShotAnalysis analysis(setup, stand_ins);
  PlacedCamera still = Scouting(analysis, aspect).place();
  const float height = height_taken_in(still.camera);
  if (!setup.is_automatic || setup.shot.kind != ShotKind::wide || height < camerawork.largest_still)
    return still;
  Setup tracking = setup;
  tracking.shot.on = analysis.walkers();
  tracking.tracks = true;
  if (tracking.shot.on.empty()) return still;
  const ShotAnalysis walk(tracking, stand_ins);
  const PlacedCamera moving = Scouting(walk, aspect).place();
  return height_taken_in(moving.camera) < camerawork.worth_tracking * height ? moving : still;
}

}  // namespace troupe
