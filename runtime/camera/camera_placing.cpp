#include "runtime/camera/camera_placing.h"

#include <utility>

#include "runtime/camera/frame_edges.h"
#include "runtime/camera/scouting.h"
#include "runtime/camera/set_walls.h"
#include "runtime/camera/sight_lines.h"

namespace troupe {
namespace {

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
        shown_aspect_(aspect),
        aspect_(analysis.setup.lookers.empty() ? aspect : usual_aspect),
        stride_(analysis.samples.size() / camerawork.most_judged + 1) {}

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
      const auto [kind, eye] = best_setting();
      placed.camera =
          picture_from(kind, composition_for(kind, eye, shown_aspect_), eye, shown_aspect_).camera;
    }
    placed.has_low_faces = has_faces_in(placed, -1) && !has_faces_in(placed, 1);
    return placed;
  }

 private:
  struct Spot {
    Vector3 eye;
    float cost = 0;
  };

  bool suits_shoulder() const {
    const Setup& setup = analysis_.setup;
    return analysis_.is_single() && setup.partner && setup.lookers.empty() && aspect_ >= 1 &&
           analysis_.to_partner().norm() <= camerawork.farthest_shoulder &&
           std::abs(analysis_.to_partner().y()) <= camerawork.steepest_shoulder;
  }

  /// An automatic single is taken over a shoulder or clean, as was meant, unless the other is better.
  std::pair<ShotKind, Vector3> best_setting() const {
    const ShotKind meant = analysis_.setup.shot.kind;
    if (!analysis_.setup.is_automatic || (meant != ShotKind::over_shoulder && meant != ShotKind::medium))
      return {meant, best_spot(meant).eye};
    if (!suits_shoulder()) return {ShotKind::medium, best_spot(ShotKind::medium).eye};
    const Spot first = best_spot(meant);
    if (first.cost <= camerawork.poor_single) return {meant, first.eye};
    const ShotKind other = meant == ShotKind::medium ? ShotKind::over_shoulder : ShotKind::medium;
    const Spot second = best_spot(other);
    return second.cost < first.cost ? std::pair(other, second.eye) : std::pair(meant, first.eye);
  }

  /// While the face stays large enough, an automatic shot also holds gestures that nobody wrote, and the head
  /// of one who stands over its subject.
  Composition composition_for(ShotKind kind, const Vector3& eye, float aspect) const {
    const Setup& setup = analysis_.setup;
    Composition wanted = analysis_.composition_of(kind, true);
    if (!setup.is_automatic || kind == ShotKind::wide || setup.insert) return wanted;
    const auto height_of = [&](const Composition& each) {
      return height_taken_in(compose(each, eye, aspect));
    };
    if (!setup.needs_hands && (setup.is_tight || height_of(wanted) > camerawork.largest_single))
      wanted = analysis_.composition_of(kind, false);
    Composition taller = wanted;
    for (const Ball& head : heads_cut_off(compose(wanted, eye, aspect), aspect, analysis_, kind))
      taller.rest.push_back(head);
    return kind != ShotKind::close && height_of(taller) <= camerawork.largest_with_head ? taller : wanted;
  }

  Trimmed picture_from(ShotKind kind, const Composition& wanted, const Vector3& eye, float aspect) const {
    const Camera camera = compose(wanted, eye, aspect);
    return kind == ShotKind::wide || analysis_.setup.insert
               ? Trimmed{camera}
               : trim_edges(camera, aspect, wanted, analysis_, kind, stride_);
  }

  /// Lenses are long, as they flatter faces; the distance hardly depends on the picture's shape.
  float usual_distance(ShotKind kind, const Composition& wanted) const {
    if (kind == ShotKind::over_shoulder) return analysis_.to_partner().norm() + camerawork.behind_shoulder;
    if (analysis_.setup.insert) return camerawork.insert_distance;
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

  struct Rise {
    float slope = 0;
    float cost = 0;
  };

  /// The lens is level with the subjects' eyes, seated or not, unless it must see over something.
  std::vector<Rise> rises_for(ShotKind kind, float distance) const {
    if (analysis_.setup.insert) return {{0.1F}, {0.45F}, {0.9F}, {1.6F}};
    // What is below the eyes is seen from their height, as one who stood there would see it.
    const float stoop =
        analysis_.subjects.empty()
            ? std::clamp((1.4F - analysis_.pivot.y() - analysis_.midway().drift.y()) / distance, 0.0F, 0.4F)
            : analysis_.recline * camerawork.over_the_lying / (kind == ShotKind::wide ? 2.0F : 1.0F);
    const float level = kind == ShotKind::wide && analysis_.setup.lookers.empty() ? radians(1.5F) : 0;
    std::vector<Rise> rises;
    for (const float raised : {0.0F, radians(6), radians(15)})
      rises.push_back({stoop + std::tan(level + raised), square(raised / camerawork.above_eyes)});
    return rises;
  }

  /// With the costs that are quick to tell.
  std::vector<Spot> spots_for(ShotKind kind, float distance) const {
    constexpr int step = 3;
    const std::optional<float>& written = analysis_.setup.shot.orbit;
    const int widest = written ? 0 : (walls_.surround() ? 179 : camerawork.open_orbit) / step * step;
    const bool is_insert = analysis_.setup.insert.has_value();
    const std::vector<Rise> rises = rises_for(kind, distance);
    std::vector<Spot> spots;
    for (int angle = -widest; angle <= widest; angle += step) {
      const float orbit = written.value_or(radians(static_cast<float>(angle)));
      const float round = std::abs(angle) > camerawork.open_orbit ? camerawork.upstage : 0;
      for (const Rise& rise : rises) {
        const Vector3 way = along_heading(orbit) + Vector3(0, rise.slope, 0);
        const float room = walls_.room_along(way);
        const auto add = [&](float away, float share) {
          const Vector3 eye = analysis_.pivot + away * (is_insert ? way.normalized() : way);
          const float beyond = walls_.are_removable() ? camerawork.removed_wall : camerawork.beyond_wall;
          spots.push_back(
              {eye, camerawork.nearer * (is_insert ? 1 - share : square(distance / away - 1)) + rise.cost +
                        round + (away > room ? beyond : 0) +
                        angle_cost(analysis_, kind, eye + analysis_.midway().drift, orbit, aspect_)});
        };
        float tried = 0;
        for (const float share :
             is_insert ? std::array{1.0F, 0.6F, 0.4F, 0.28F} : std::array{1.0F, 0.75F, 0.55F, 0.38F}) {
          const float away = std::min(share * distance, std::max(room, camerawork.least_distance));
          if (std::exchange(tried, away) != away) add(away, share);
          if (walls_.are_removable() && share * distance > room + camerawork.through_wall)
            add(share * distance, share);
        }
      }
    }
    return spots;
  }

  Spot best_spot(ShotKind kind) const {
    const Setup& setup = analysis_.setup;
    const bool holds_hands = !setup.is_automatic || setup.needs_hands || (!setup.is_tight && aspect_ >= 1);
    const Composition wanted = outline_of(analysis_.composition_of(kind, holds_hands));
    std::vector<Spot> spots = spots_for(kind, usual_distance(kind, wanted));
    // Pictures and sight lines are the dear part, so they are tried only while they can change the choice.
    std::ranges::stable_sort(spots, {}, &Spot::cost);
    Spot best{spots.front().eye, std::numeric_limits<float>::infinity()};
    for (Spot spot : spots) {
      if (spot.cost >= best.cost) break;
      spot.cost += faces_cost(analysis_, kind, spot.eye);
      if (spot.cost < best.cost)
        spot.cost += picture_cost(kind, picture_from(kind, wanted, spot.eye, aspect_));
      if (spot.cost < best.cost) spot.cost += sight_cost(analysis_, kind, spot.eye, stride_);
      if (spot.cost < best.cost) best = spot;
    }
    return best;
  }

  /// An upright picture looks along a row of people, and so shows them larger.
  float picture_cost(ShotKind kind, const Trimmed& picture) const {
    const float usual = kind == ShotKind::wide ? camerawork.usual_wide : camerawork.usual_near;
    const float smallness = std::log(std::max(height_taken_in(picture.camera) / usual, 1.0F));
    const float lens = 2 * std::atan(std::max(aspect_, 1.0F) * std::tan(picture.camera.field_of_view / 2));
    const auto sudden = std::ranges::count_if(analysis_.vanishing_spots, [&](const Vector3& spot) {
      const Eigen::AlignedBox2f seen = in_picture(Lens(picture.camera), aspect_, {spot, 0.3F});
      const auto hides = [&](const Obstacle& each) {
        return each.top > camerawork.hides_people && lies_between(each, 0, picture.camera.eye, spot);
      };
      return seen.intersects(Eigen::AlignedBox2f(Vector2(-1, -1), Vector2(1, 1))) &&
             std::ranges::none_of(analysis_.blockers, hides);
    });
    return camerawork.cut_bystander * picture.flaws + camerawork.vanishing * static_cast<float>(sudden) +
           (analysis_.midway().exhibit ? 0 : camerawork.small_people * square(smallness)) +
           square(std::max(lens - camerawork.widest_lens, 0.0F) / radians(12));
  }

  /// In the band that subtitles take at the top (1) or the bottom (-1).
  bool has_faces_in(const PlacedCamera& placed, float edge) const {
    return std::ranges::any_of(analysis_.samples, [&](const CastSample& sample) {
      Camera camera = placed.camera;
      camera.target += sample.drift;
      if (!placed.only_pans) camera.eye += sample.drift;
      return std::ranges::any_of(sample.cast, [&](const Silhouette& body) {
        const Eigen::AlignedBox2f seen =
            in_picture(Lens(camera), shown_aspect_,
                       {body.head.centre + Vector3(0, 0.7F * edge * body.head.radius, 0), 0});
        return body.is_seen && !seen.isEmpty() && seen.min().cwiseAbs().maxCoeff() < 1.1F &&
               edge * seen.min().y() > 1 - 2 * subtitle_band;
      });
    });
  }

  const ShotAnalysis& analysis_;
  SetWalls walls_;
  float shown_aspect_;
  float aspect_;        ///< That for which the place is chosen.
  std::size_t stride_;  ///< Between the samples that are judged.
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
  if (setup.is_automatic && has_exhibit(setup.shot) && !setup.shot.on.empty() && setup.lookers.empty() &&
      height > camerawork.largest_with_thing) {
    Setup alone = setup;
    alone.shot.look.reset();
    return place_camera(alone, stand_ins, aspect);
  }
  if (!setup.is_automatic || setup.shot.kind != ShotKind::wide || height < camerawork.largest_still ||
      !setup.lookers.empty())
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
