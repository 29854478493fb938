#include "player/render/occluder.h"

namespace troupe {
namespace {

/// How far a caster reaches from its centre along a unit vector of its own frame.
float support_of(const Caster& caster, const Vector3& way) {
  const Vector3 scaled = way.cwiseProduct(caster.half_size);
  switch (caster.form) {
    case CasterForm::drum:
      return std::abs(scaled.y()) + std::max(caster.taper, 1.0F) * std::hypot(scaled.x(), scaled.z());
    case CasterForm::rod: return std::abs(way.y()) * caster.stretch + scaled.norm();
    case CasterForm::block: break;
  }
  return scaled.cwiseAbs().sum();
}

void find_strips(Occluder& block) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vector3 square = block.to_key.cross(Vector3::Unit(axis));
    // An edge that points at the key bounds nothing.
    const bool is_end_on = square.norm() < 1e-3F;
    const Vector3 way = is_end_on ? Vector3::Zero() : square.normalized();
    block.across[static_cast<std::size_t>(axis)] = way;
    block.half_widths[axis] = is_end_on ? 10 : support_of(block.shape, way);
  }
}

void find_ellipse(Occluder& round) {
  const Caster& shape = round.shape;
  const bool is_drum = shape.form == CasterForm::drum;
  const float mean = (1 + shape.taper) / 2;
  const Vector3 radii = is_drum ? shape.half_size.cwiseProduct(Vector3(mean, 0, mean)) : shape.half_size;
  const Vector3 first = round.to_key.unitOrthogonal();
  const Vector3 second = round.to_key.cross(first);
  const Vector3 a = first.cwiseProduct(radii);
  const Vector3 b = second.cwiseProduct(radii);
  const float angle = std::atan2(2 * a.dot(b), a.squaredNorm() - b.squaredNorm()) / 2;
  const Vector3 longer = std::cos(angle) * first + std::sin(angle) * second;
  const Vector3 shorter = round.to_key.cross(longer);
  const float major = std::max(longer.cwiseProduct(radii).norm(), 1e-3F);
  // A drum that is seen from its side has flat ends, which an ellipse of no width could not soften.
  const float minor = std::max({shorter.cwiseProduct(radii).norm(), is_drum ? 0.4F * major : 0, 1e-3F});
  const float half_length = is_drum ? shape.half_size.y() : shape.stretch;
  round.across = {shorter, longer, Vector3::Zero()};
  round.half_widths = {minor, major, 0};
  round.sweep = half_length * Vector2(shorter.y(), longer.y());
  const Vector2 weighted = round.sweep.cwiseQuotient(Vector2(minor * minor, major * major));
  round.along_sweep = weighted / (weighted.dot(round.sweep) + 1e-9F);
}

}  // namespace

Eigen::Matrix3f key_frame(const Vector3& to_key) {
  const Vector3 level = Vector3::UnitY().cross(to_key);
  const Vector3 across = level.norm() > 1e-3F ? level.normalized() : to_key.unitOrthogonal();
  Eigen::Matrix3f frame;
  frame << across.transpose(), to_key.cross(across).transpose(), to_key.transpose();
  return frame;
}

Occluder::Occluder(const Caster& caster, const Eigen::Matrix3f& frame) : shape(caster) {
  const Eigen::Matrix3f turn = caster.rotation.toRotationMatrix();
  axes = {turn.col(0), turn.col(1), turn.col(2)};
  const Eigen::Matrix3f own_frame = frame * turn;
  to_key = own_frame.row(2);
  caster.form == CasterForm::block ? find_strips(*this) : find_ellipse(*this);
  Vector3 in_world;
  Vector3 in_key_frame;
  for (int axis = 0; axis < 3; ++axis) {
    in_world[axis] = support_of(caster, turn.row(axis));
    in_key_frame[axis] = support_of(caster, own_frame.row(axis));
  }
  top = in_key_frame.z();
  if (caster.form == CasterForm::drum) in_key_frame.head<2>().array() += 0.4F * half_widths.y();
  const Vector3 middle = frame * caster.centre;
  region = {{Vector3(caster.centre - in_world), Vector3(caster.centre + in_world)},
            {Vector3(middle - in_key_frame), Vector3(middle + in_key_frame)}};
  const Vector3 half = caster.half_size + Vector3(0, caster.stretch, 0);
  breadth = {half.sum() - half.minCoeff() - half.maxCoeff(), half.maxCoeff()};
  const float size = std::sqrt(breadth.prod());
  shadow_reach = std::min(caster.longest_shadow, occlusion_model.length_for_width * size);
  ambient_reach = std::min(occlusion_model.widest_ambient, occlusion_model.ambient_for_size * size);
}

bool Occluder::may_shadow(const Region& other) const {
  const Eigen::AlignedBox3f& own = region.in_key_frame;
  const Eigen::AlignedBox3f& lit = other.in_key_frame;
  const float below = own.max().z() - lit.min().z();
  if (shape.key <= 0 || !(below > 0) || lit.max().z() < own.min().z() - shadow_reach) return false;
  // The corners of a soft shadow reach a little further than its sides.
  const float blur =
      1.2F * (occlusion_model.least_blur + occlusion_model.spread * std::min(below, shadow_reach));
  return lit.min().x() < own.max().x() + blur && lit.max().x() > own.min().x() - blur &&
         lit.min().y() < own.max().y() + blur && lit.max().y() > own.min().y() - blur;
}

bool Occluder::may_dim(const Region& other) const {
  const Eigen::AlignedBox3f& own = region.in_world;
  const Vector3 gap = (own.min() - other.in_world.max()).cwiseMax(other.in_world.min() - own.max());
  return gap.cwiseMax(0.0F).squaredNorm() < ambient_reach * ambient_reach;
}

}  // namespace troupe
