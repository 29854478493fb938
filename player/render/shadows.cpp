#include "player/render/shadows.h"

#include <utility>

#include "runtime/program/placement.h"

namespace troupe {
namespace {

struct ShadowModel {
  float cell = 0.018F;       ///< Metres of floor to each sample.
  float least_blur = 0.02F;  ///< Metres, at the floor.
  float spread = 0.11F;      ///< Metres of blur for each metre above the floor.
  float cast = 0.40F;        ///< The darkness of the key light's shadow.
  float fading = 0.9F;       ///< How fast that fades for each metre above the floor.
  float contact = 0.62F;     ///< The darkness right under a thing.
  float shortening = 0.55F;  ///< Raises the light, so that shadows stay with their owners.
  float highest = 4;         ///< Nothing higher than this casts a shadow.
  std::array<float, 3> tint = {0.82F, 0.80F, 0.72F};  ///< Shade is lit by the blue of the studio.
};

constexpr ShadowModel shadow_model;

/// Neighbouring cells, which the processor works on at once.
constexpr int run_length = 4;
using Run = Eigen::Array<float, run_length, 1>;

[[gnu::always_inline]] inline Run eased(const Run& along) {
  const Run x = along.max(0.0F).min(1.0F);
  return x * x * (3 - 2 * x);
}

/// How far along a segment, from 0 to 1, it is nearest to each cell, and how far away it is there.
[[gnu::always_inline]] inline std::pair<Run, Run> nearest_on(const Vector2& from, const Vector2& span,
                                                             const Run& x, float z) {
  const Run across = x - from.x();
  const float ahead = z - from.y();
  const Run along =
      ((across * span.x() + ahead * span.y()) * (1 / (span.squaredNorm() + 1e-9F))).max(0.0F).min(1.0F);
  return {along, ((along * span.x() - across).square() + (along * span.y() - ahead).square()).sqrt()};
}

void darken_run(std::uint8_t* pixel, int count, float dark, float change) {
  for (; count > 0; --count, pixel += 4, dark += change) {
    for (std::size_t i = 0; i < 3; ++i)
      pixel[i] -= static_cast<std::uint8_t>(static_cast<float>(pixel[i]) * dark * shadow_model.tint[i]);
  }
}

/// The darkness of a patch of floor, sampled on a grid whose border stays light.
class ShadowPatch {
 public:
  ShadowPatch(std::span<const Capsule> capsules, const Vector3& to_light, const View& view)
      : to_light_(to_light) {
    Eigen::AlignedBox2f bounds;
    for (const Capsule& capsule : capsules)
      bounds.extend(cast_bounds(capsule)).extend(contact_bounds(capsule));
    origin_ = (bounds.min() / shadow_model.cell).array().floor() - 1;
    const Eigen::Vector2i cells = (bounds.sizes() / shadow_model.cell).cast<int>().array() + 5;
    const Vector2 far = (origin_ + cells.cast<float>()) * shadow_model.cell;
    seen_ = view.cover({Vector3(origin_.x() * shadow_model.cell, 0, origin_.y() * shadow_model.cell),
                        Vector3(far.x(), 0, far.y())});
    if (seen_.empty()) {
      seen_ = {};
      return;
    }
    darkness_.setZero(cells.x() + run_length, cells.y());
    for (const Capsule& capsule : capsules) add_cast(capsule);
    for (const Capsule& capsule : capsules) add_contact(capsule);
  }

  void darken(const View& view, Image& image) const {
    const Vector2 last(static_cast<float>(darkness_.rows()) - 1.01F,
                       static_cast<float>(darkness_.cols()) - 1.01F);
    for (int row = seen_.top; row < seen_.bottom; ++row) {
      // The camera is level, so a row of pixels is an even line on the floor.
      const Vector3 ray = view.ray(0.5F, static_cast<float>(row) + 0.5F);
      if (ray.y() > -1e-4F) continue;
      const float reach = -view.eye.y() / ray.y() / shadow_model.cell;
      const Vector2 start = on_floor(view.eye) / shadow_model.cell - origin_ + reach * on_floor(ray);
      const Vector2 step = reach / view.focal_length * on_floor(view.right) + Vector2::Constant(1e-12F);
      const Vector2 to_low = -start.cwiseQuotient(step);
      const Vector2 to_high = (last - start).cwiseQuotient(step);
      const auto width = static_cast<float>(image.size.width);
      const auto first = static_cast<int>(std::clamp(to_low.cwiseMin(to_high).maxCoeff(), 0.0F, width));
      const auto end = static_cast<int>(std::clamp(to_low.cwiseMax(to_high).minCoeff(), 0.0F, width));
      const auto dark_at = [&](int column) {
        return darkness_at((start + static_cast<float>(column) * step).cwiseMax(0.0F).cwiseMin(last));
      };
      // A cell is many pixels wide, so darkness is looked up a few times in each, and is straight between.
      const int stride = static_cast<int>(std::clamp(0.5F / step.norm(), 1.0F, 16.0F));
      std::uint8_t* pixels = image.pixels.data() + 4 * std::ptrdiff_t{row} * image.size.width;
      float next = dark_at(first);
      for (int column = first; column < end; column += stride) {
        const float dark = std::exchange(next, dark_at(column + stride));
        if (dark > 0 || next > 0)
          darken_run(pixels + 4 * std::ptrdiff_t{column}, std::min(stride, end - column), dark,
                     (next - dark) / static_cast<float>(stride));
      }
    }
  }

 private:
  Vector2 shadow_of(const Vector3& point) const {
    return on_floor(point - point.y() / to_light_.y() * to_light_);
  }

  static Eigen::AlignedBox2f around(const Vector2& one, const Vector2& other, float margin) {
    return {Vector2(one.cwiseMin(other).array() - margin), Vector2(one.cwiseMax(other).array() + margin)};
  }

  static float blur_at(float height) {
    return shadow_model.least_blur + shadow_model.spread * std::max(height, 0.0F);
  }

  Eigen::AlignedBox2f cast_bounds(const Capsule& capsule) const {
    return around(shadow_of(capsule.from), shadow_of(capsule.to),
                  capsule.radius + blur_at(std::max(capsule.from.y(), capsule.to.y())));
  }

  static float contact_reach(const Capsule& capsule, float height) {
    return capsule.radius + 0.05F + 0.4F * std::max(height, 0.0F);
  }

  static Eigen::AlignedBox2f contact_bounds(const Capsule& capsule) {
    return around(on_floor(capsule.from), on_floor(capsule.to),
                  contact_reach(capsule, std::min(capsule.from.y(), capsule.to.y())));
  }

  /// Calls `shade` with the X of a run of cells, their Z, and their darkness.
  template <class Shade>
  void for_each_run(const Eigen::AlignedBox2f& bounds, const Shade& shade) {
    const Eigen::Vector2i low = (bounds.min() / shadow_model.cell - origin_).cast<int>();
    const Eigen::Vector2i high = (bounds.max() / shadow_model.cell - origin_).cast<int>();
    for (int z = low.y(); z <= high.y(); ++z) {
      for (int x = low.x(); x <= high.x(); x += run_length) {
        Run dark = darkness_.col(z).segment<run_length>(x);
        shade(Run(shadow_model.cell * (origin_.x() + static_cast<float>(x) + Run(0, 1, 2, 3))),
              shadow_model.cell * (origin_.y() + static_cast<float>(z)), dark);
        darkness_.col(z).segment<run_length>(x) = dark;
      }
    }
  }

  void add_cast(const Capsule& capsule) {
    const Vector2 from = shadow_of(capsule.from);
    const Vector2 span = shadow_of(capsule.to) - from;
    for_each_run(cast_bounds(capsule), [&](const Run& x, float z, Run& dark) {
      const auto [along, distance] = nearest_on(from, span, x, z);
      const Run height = (capsule.from.y() + along * (capsule.to.y() - capsule.from.y())).max(0.0F);
      const Run sharpness = 0.5F / (shadow_model.least_blur + shadow_model.spread * height);
      const Run covered = eased(0.5F + (capsule.radius - distance) * sharpness) -
                          eased(0.5F - (capsule.radius + distance) * sharpness);
      dark += covered * (shadow_model.cast / (1 + shadow_model.fading * height) - dark).max(0.0F);
    });
  }

  void add_contact(const Capsule& capsule) {
    const Vector2 from = on_floor(capsule.from);
    const Vector2 span = on_floor(capsule.to) - from;
    const float reach = contact_reach(capsule, std::min(capsule.from.y(), capsule.to.y()));
    for_each_run(contact_bounds(capsule), [&](const Run& x, float z, Run& dark) {
      const auto [along, distance] = nearest_on(from, span, x, z);
      const Run near = capsule.radius /
                       (capsule.from.y() + along * (capsule.to.y() - capsule.from.y())).max(capsule.radius);
      dark += (1 - dark) * shadow_model.contact * near * near * eased(1 - distance * (1 / reach));
    });
  }

  float darkness_at(const Vector2& place) const {
    const Eigen::Vector2i cell = place.cast<int>();
    const Vector2 rest = place - cell.cast<float>();
    const Vector2 pair = darkness_.block<2, 2>(cell.x(), cell.y()) * Vector2(1 - rest.y(), rest.y());
    return pair.x() + rest.x() * (pair.y() - pair.x());
  }

  Vector3 to_light_;
  PixelBox seen_;
  Vector2 origin_;  ///< In cells.
  Eigen::MatrixXf darkness_;
};

}  // namespace

Proportions proportions_like(const Skeleton& skeleton) {
  const Outline& outline = skeleton.outline;
  return {.girth = std::clamp(outline.trunk[TrunkLevel::chest].half_width / 0.143F, 0.3F, 1.5F),
          .foot = (outline.toe - outline.heel) / 0.25F,
          .head_scale = outline.head_radii.minCoeff() / 0.095F,
          .skeleton = skeleton};
}

std::vector<Capsule> capsules_of(const Proportions& body, const JointFrames& frames) {
  const Skeleton& skeleton = body.skeleton;
  const Outline& outline = skeleton.outline;
  const auto on = [&](Joint joint, const Vector3& point) {
    return carried_by(skeleton, joint, frames[joint], point);
  };
  const auto at = [&](Side side, Joint left) { return frames[on_side(side, left)].position; };
  const Vector3 head_axis(0, 0.025F * body.head_scale, 0);
  std::vector<Capsule> capsules = {{on(Joint::skullbase, outline.head_centre - head_axis),
                                    on(Joint::skullbase, outline.head_centre + head_axis),
                                    0.09F * body.head_scale}};
  for (const Side side : both_sides) {
    capsules.push_back({at(side, Joint::l_shoulder), at(side, Joint::l_elbow), 0.040F * body.girth});
    capsules.push_back({at(side, Joint::l_elbow), at(side, Joint::l_middle2), 0.033F * body.girth});
  }
  capsules.push_back({frames[Joint::root].position, frames[Joint::vt6].position,
                      0.9F * outline.trunk[TrunkLevel::chest].half_width});
  for (const Side side : both_sides) {
    const float x = skeleton.centre[on_side(side, Joint::l_ankle)].x();
    const float foot = 0.04F * body.foot;
    capsules.push_back({at(side, Joint::l_hip), at(side, Joint::l_knee), 0.070F * body.girth});
    capsules.push_back({at(side, Joint::l_knee), at(side, Joint::l_ankle), 0.050F * body.girth});
    capsules.push_back({on(on_side(side, Joint::l_subtalar), {x, foot, outline.heel + 0.7F * foot}),
                        on(on_side(side, Joint::l_metatarsal), {x, foot, outline.toe - foot}), foot});
  }
  return capsules;
}

void cast_on_floor(std::span<const Capsule> capsules, const View& view, Image& image) {
  const auto is_near_floor = [](const Capsule& capsule) {
    return capsule.from.allFinite() && capsule.to.allFinite() &&
           std::abs(capsule.from.y()) < shadow_model.highest;
  };
  if (capsules.empty() || view.eye.y() <= 0 || !std::ranges::all_of(capsules, is_near_floor)) return;
  ShadowPatch(capsules, view.to_key + Vector3(0, shadow_model.shortening, 0), view).darken(view, image);
}

}  // namespace troupe
