#include "runtime/avatar/face_fit.h"

#include "runtime/avatar/face_roles.h"
#include "runtime/figure/face_limits.h"
#include "runtime/figure/face_rig.h"

namespace troupe {
namespace {

struct FitModel {
  float pressure = 8;            ///< Millimetres that fully pressed lips count for.
  float eyeball = 12;            ///< Millimetres that a radian of an eye's turn counts for.
  float cost = 0.15F;            ///< Of each millimetre that a shape moves, so that few shapes are used.
  float substitute = 4;          ///< A maker's own visemes are preferred to mouths built from parts.
  float stiffness = 2e-3F;       ///< Shares a movement steadily between shapes that are nearly alike.
  float fullest_closure = 0.7F;  ///< Makers roll the lips right in for p, b and m.
  int most_sweeps = 300;
};

constexpr FitModel fit_model;

Eigen::VectorXf in_millimetres(const FacePose& face) {
  Eigen::VectorXf moved(fap_count);
  for (const Fap fap : all_faps) {
    const FapUnit unit = info_of(fap).unit;
    moved[static_cast<Eigen::Index>(fap)] =
        face[fap] * (fap == Fap::viseme       ? fit_model.pressure
                     : unit == FapUnit::angle ? fit_model.eyeball * size_of(unit)
                                              : 1000 * size_of(unit));
  }
  return moved;
}

FacePose as_shown(const FacePose& wanted) {
  FacePose face = within_reach(wanted);
  face[Fap::viseme] = lip_pressure(wanted);
  // An avatar's blink closes the eye alone, with no help from the lower lid.
  for (const Fap lid : {Fap::close_t_l_eyelid, Fap::close_t_r_eyelid}) {
    if (wanted[lid] > face[lid]) face[lid] = std::min(wanted[lid], 1024.0F);
  }
  return face;
}

/// An emotion is told by brows, cheeks and lower lids, so that it holds steady through speech and blinks.
FacePose steady_part(const FacePose& whole) {
  FacePose face{};
  for (const Fap fap : all_faps) {
    const bool is_lower_lid = fap == Fap::close_b_l_eyelid || fap == Fap::close_b_r_eyelid;
    if (is_lower_lid || (fap >= Fap::raise_l_i_eyebrow && fap <= Fap::lift_r_cheek)) face[fap] = whole[fap];
  }
  return face;
}

}  // namespace

FaceFit::FaceFit(const Table<FaceShape>& shapes, const ReferenceFaces& references, bool leaves_looks)
    : effects_(Eigen::MatrixXf::Zero(fap_count, static_cast<Eigen::Index>(shapes.size()))),
      costs_(effects_.cols()) {
  using Kind = FaceRole::Kind;
  const bool has_visemes = std::ranges::any_of(
      shapes, [](const FaceShape& shape) { return role_named(shape.name)->kind == Kind::viseme; });
  Eigen::Index column = 0;
  for (const FaceShape& shape : shapes) {
    const FaceRole& role = *role_named(shape.name);
    // Lips that a viseme has closed would vanish if they were rolled or pressed as well.
    const bool closes_lips = role.name.starts_with("mouthRoll") || role.name.starts_with("mouthPress");
    if (!(role.kind == Kind::look && leaves_looks) && !(closes_lips && has_visemes)) {
      effects_.col(column) =
          in_millimetres(role.kind == Kind::viseme    ? as_shown(references.visemes[role.viseme])
                         : role.kind == Kind::emotion ? steady_part(references.emotions[role.emotion])
                                                      : role.face);
    }
    if (role.viseme == Viseme::pp) effects_.col(column) /= fit_model.fullest_closure;
    costs_[column] = fit_model.cost * effects_.col(column).norm() *
                     (has_visemes && role.kind == Kind::mouth ? fit_model.substitute : 1);
    if (role.name == "jawOpen") jaw_open_ = column;
    if (role.name == "mouthClose") mouth_close_ = column;
    if (role.name.starts_with("mouthPress")) presses_.push_back(static_cast<std::size_t>(column));
    ++column;
  }
  overlaps_ = effects_.transpose().lazyProduct(effects_);
  overlaps_.diagonal() *= 1 + fit_model.stiffness;
}

void FaceFit::solve(const FacePose& face, std::vector<float>& weights) const {
  weights.assign(static_cast<std::size_t>(effects_.cols()), 0);
  // Least squares with each weight from 0 to 1, improving one weight at a time.
  Eigen::VectorXf gains = effects_.transpose().lazyProduct(in_millimetres(as_shown(face))) - costs_;
  for (int sweep = 0; sweep < fit_model.most_sweeps; ++sweep) {
    float largest = 0;
    for (Eigen::Index shape = 0; shape < gains.size(); ++shape) {
      if (overlaps_(shape, shape) == 0) continue;
      float& weight = weights[static_cast<std::size_t>(shape)];
      // Lips that close further than the jaw has opened would pass through each other.
      const float opened = jaw_open_ ? weights[static_cast<std::size_t>(*jaw_open_)] : 0;
      const float most = shape == mouth_close_ ? opened : 1;
      const float better = std::clamp(weight + gains[shape] / overlaps_(shape, shape), 0.0F, most);
      if (better == weight) continue;
      gains -= (better - weight) * overlaps_.col(shape);
      largest = std::max(largest, std::abs(better - weight));
      weight = better;
    }
    if (largest < 1e-4F) break;
  }
  // These two have the same effect, so the sweeps would leave more of it with the first.
  if (presses_.size() == 2)
    weights[presses_[0]] = weights[presses_[1]] = (weights[presses_[0]] + weights[presses_[1]]) / 2;
}

}  // namespace troupe
