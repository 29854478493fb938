#include "runtime/camera/addressing.h"
#include "runtime/camera/scouting.h"

namespace troupe {
namespace {

/// How far the subjects are turned from the camera.
float turned_away(const ShotAnalysis& analysis, float orbit, float aspect) {
  if (analysis.favoured) {
    const float off = std::abs(wrap_angle(orbit - analysis.facings[analysis.favoured->index]));
    return square((off - (aspect < 1 ? camerawork.raking_upright : camerawork.raking)) / radians(18));
  }
  const float wanted = !analysis.is_single() || analysis.viewer || analysis.recline > 0.5F ? 0
                       : analysis.setup.is_on_business ? camerawork.beside_business
                       : analysis.setup.partner        ? camerawork.three_quarters
                                                       : 0;
  float sum = 0;
  auto count = static_cast<float>(analysis.subjects.size());
  const auto add = [&](float facing) {
    sum += square((std::abs(wrap_angle(orbit - facing)) - wanted) / radians(40));
  };
  for (const Id<Actor> actor : analysis.subjects) add(analysis.facings[actor.index]);
  const std::optional<Exhibit>& exhibit = analysis.midway().exhibit;
  if (!exhibit || (exhibit->is_portable && count > 0)) return sum / std::max(count, 1.0F);
  add(exhibit->heading);
  const float readable = radians(analysis.setup.is_automatic && count > 0 ? 35 : 20);
  return sum / ++count + (exhibit->is_flat ? square(wrap_angle(orbit - exhibit->heading) / readable) : 0);
}

float shoulder_cost(const ShotAnalysis& analysis, const Vector3& eye, float aspect) {
  const Vector2 to_subject = on_floor(analysis.middle(analysis.subjects.front()).head.centre - eye);
  const Vector2 to_shoulder = on_floor(analysis.middle(*analysis.setup.partner).head.centre - eye);
  const float apart = std::abs(wrap_angle(heading_of(to_subject) - heading_of(to_shoulder)));
  const float beside =
      1 - (to_subject.norm() - to_shoulder.norm()) / std::max(analysis.to_partner().norm(), 0.1F);
  const float looming =
      std::max(to_subject.norm() / std::max(to_shoulder.norm(), 0.1F) - camerawork.largest_shoulder, 0.0F);
  // Radians between the two heads. A narrow picture must have them nearer.
  const float wanted = std::clamp(0.15F * aspect, 0.12F, analysis.setup.is_tight ? 0.21F : 0.26F);
  return square(looming / 0.15F) + square((apart - wanted) / 0.05F) + square(beside / 0.2F);
}

/// A page is seen from where it can be read, and any other thing from the side that no hand covers.
float insert_cost(const ShotAnalysis& analysis, const Vector3& eye, float orbit) {
  const Exhibit& thing = *analysis.midway().exhibit;
  const Vector3 way = (eye - thing.centre).normalized();
  const auto off = [&](const Vector3& best) {
    return std::acos(std::clamp(way.dot(best.normalized()), -1.0F, 1.0F));
  };
  if (thing.read_from) return square(off(*thing.read_from) / radians(25));
  float cost = 0.3F * square(orbit / radians(80)) + square((way.y() - 0.65F) / 0.25F);
  for (const Silhouette& body : analysis.midway().cast) {
    for (const Ball& hand : body.hands) {
      const Vector3 to_hand = hand.centre - thing.centre;
      if (body.is_seen && to_hand.norm() < 2 * hand.radius)
        cost += 3 * square(std::max(1 - off(to_hand) / radians(110), 0.0F));
    }
  }
  return cost;
}

/// The eyes find the lens wherever it is, but it must come to where a body has turned.
float viewer_cost(const ShotAnalysis& analysis, float orbit) {
  const auto is_turn = [](const Cue* cue) {
    const auto* turn = std::get_if<FaceAction>(&cue->action);
    return turn != nullptr && is_lens(turn->target);
  };
  const float off = wrap_angle(orbit - *analysis.viewer);
  const bool turns = std::ranges::any_of(analysis.cues[analysis.setup.lookers.front().index], is_turn);
  return square(off / camerawork.off_the_front) +
         (turns ? std::min(square(off / camerawork.off_the_turn), camerawork.lost_face) : 0);
}

float line_cost(const ShotAnalysis& analysis, const Vector3& eye) {
  if (is_on_a_crowd(analysis)) return 0;
  // A line that runs straight upstage is seen from +X.
  const Vector2 audience(0.17F, 1);
  float crossed = 0;
  for (const auto& [one, other] : analysis.setup.lines) {
    const Placement& first = analysis.middle(one).place;
    const Placement& second = analysis.middle(other).place;
    const Vector2 way = second.position - first.position;
    if (way.norm() < 0.05F) continue;
    Vector2 out = Vector2(-way.y(), way.x()).normalized();
    // Two who are side by side are seen from their front.
    const float open = out.dot(turned({0, 1}, first.heading) + turned({0, 1}, second.heading));
    if (std::abs(open) > 1 ? open < 0 : out.dot(audience) < 0) out = -out;
    if (out.dot((on_floor(eye) - first.position - way / 2).normalized()) < camerawork.off_the_line) ++crossed;
  }
  return crossed * (analysis.has_company ? camerawork.crossed_in_company : camerawork.crossed_line);
}

}  // namespace

float angle_cost(const ShotAnalysis& analysis, ShotKind kind, const Vector3& eye, float orbit, float aspect) {
  if (analysis.setup.insert) return insert_cost(analysis, eye, orbit);
  if (analysis.subjects.empty() && analysis.midway().exhibit) return turned_away(analysis, orbit, aspect);
  if (analysis.viewer && kind != ShotKind::over_shoulder) return viewer_cost(analysis, orbit);
  const float turned_cost = turned_away(analysis, orbit, aspect);
  return line_cost(analysis, eye) + (kind == ShotKind::wide ? square(orbit / radians(25)) + 0.3F * turned_cost
                                     : kind == ShotKind::over_shoulder
                                         ? shoulder_cost(analysis, eye, aspect) + 0.5F * turned_cost
                                         : 0.3F * square(orbit / radians(80)) + turned_cost);
}

float faces_cost(const ShotAnalysis& analysis, ShotKind kind, const Vector3& eye) {
  // A written wide shot stays in front.
  if ((kind == ShotKind::wide && !analysis.setup.is_automatic) || is_on_a_crowd(analysis)) return 0;
  float sum = 0;
  float weights = 0;
  for (const WatchedFace& face : analysis.faces) {
    const auto& [losing, lost] =
        face.is_busy || kind == ShotKind::wide ? camerawork.turning_back : camerawork.losing_face;
    const float off = std::abs(wrap_angle(heading_of(on_floor(eye - face.position)) - face.heading));
    sum += face.weight * (ease_between(losing, lost, off) + std::max(off - lost, 0.0F) / pi);
    weights += face.weight;
  }
  return camerawork.lost_face * (kind == ShotKind::wide ? camerawork.share_in_wide : 1) * sum /
         std::max(weights, 1.0F);
}

}  // namespace troupe
