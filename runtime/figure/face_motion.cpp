#include "runtime/figure/face_motion.h"

#include "runtime/base/curves.h"

namespace troupe {
namespace {

/// Works out how one vertex answers to each parameter. Pairs are worked out on the left and mirrored.
class SiteMover {
 public:
  SiteMover(const Vector3& position, const FaceSite& site, const HeadShape& shape)
      : site_(site), at_(site.follows.value_or(position)), left_(std::abs(at_.x()), at_.y()), shape_(shape) {
    motion_.fill(Vector3::Zero());
    front_ = ease_between(0.0F, 0.045F, at_.z());
  }

  SiteMotion motion() {
    switch (site_.tissue) {
      case Tissue::skin:
      case Tissue::upper_lip:
      case Tissue::lower_lip: move_skin(); break;
      case Tissue::lower_teeth: move_with_jaw(1); break;
      case Tissue::tongue: move_tongue(); break;
      case Tissue::ear:
        own_side(Fap::raise_l_ear, Vector3::UnitY());
        own_side(Fap::pull_l_ear, ease_between(0.080F, 0.094F, left_.x()) * Vector3::UnitX());
        break;
      case Tissue::upper_teeth: break;
    }
    return motion_;
  }

 private:
  /// Sets the one of a pair of parameters that is on this vertex's side.
  void own_side(Fap left, Vector3 shift) {
    if (at_.x() < 0) shift.x() *= -1;
    motion_[at_.x() < 0 ? twin_of(left) : left] = shift;
  }

  /// A shift of the left of the face that slides over the skull.
  Vector3 sliding(float x, float y) const { return {x, y, slope_.x() * x + slope_.y() * y}; }

  void move_skin() {
    const Vector2 round(left_.x() / 0.092F, std::max(left_.y() - 0.018F, 0.0F) / 0.105F);
    slope_ = -1.05F * round.cwiseProduct(round.cwiseSqrt()).cwiseMin(0.9F) - Vector2(0, 0.6F * round.y());
    move_mouth();
    if (front_ == 0) return;
    move_lids();
    move_brows();
    move_cheeks_and_nose();
  }

  void move_with_jaw(float share) {
    motion_[Fap::open_jaw] = share * Vector3(0, -1, -0.35F);
    motion_[Fap::thrust_jaw] = share * Vector3::UnitZ();
    motion_[Fap::shift_jaw] = -share * Vector3::UnitX();
  }

  void move_mouth() {
    const float half_width = shape_.mouth_half_width();
    const float over = at_.y() - shape_.lip_line_at(at_.x());
    const bool is_upper = site_.tissue == Tissue::skin ? over > 0 : site_.tissue == Tissue::upper_lip;
    const float away = std::abs(over);
    const float beyond = std::max(left_.x() - half_width, 0.0F);
    const float near_lip =
        front_ * (is_upper ? ease_between(0.028F, 0.005F, away) : ease_between(0.042F, 0.008F, away));

    // Away from the lips their curve widens and its ends soften, or the corners would leave creases.
    const float across = std::min(left_.x() / (half_width + 1.1F * away), 1.0F);
    const float curve =
        std::pow(1 - across * across, 0.62F + 40 * std::max(away - 0.004F, 0.0F) * across * across);
    const float sideways = ease(2 * across);
    const float side_gain = std::pow(0.75F, -0.62F);
    const Vector3 inward = near_lip * curve * (is_upper ? Vector3(0, -1, 0) : Vector3(0, 1, 0.22F));
    motion_[is_upper ? Fap::lower_t_midlip : Fap::raise_b_midlip] = (1 - sideways) * inward;
    own_side(is_upper ? Fap::lower_t_lip_lm : Fap::raise_b_lip_lm, sideways * side_gain * inward);

    const float pout = near_lip * ease_between(0.052F, 0, left_.x());
    const float own_lip = std::lerp(0.5F, 1.0F, curve);
    motion_[is_upper ? Fap::push_t_lip : Fap::push_b_lip] = pout * own_lip * Vector3::UnitZ();
    motion_[is_upper ? Fap::push_b_lip : Fap::push_t_lip] = pout * (1 - own_lip) * Vector3::UnitZ();

    const float to_corner = std::min(left_.x() / half_width, 1.0F);
    const float near_corner = front_ * ease_between(0.046F, 0.002F, std::hypot(beyond, 1.05F * away));
    own_side(Fap::stretch_l_cornerlip, to_corner * near_corner * Vector3(1, 0, -0.45F - 8 * beyond));
    const float apple = 0.6F * front_ * bell(left_, {0.046F, -0.043F}, {0.019F, 0.017F});
    own_side(Fap::raise_l_cornerlip,
             to_corner * to_corner * near_corner * Vector3(0, 1, -0.15F) + Vector3(0.3F * apple, 0, apple));

    // The jaw carries whatever the lower lip does not.
    const float held_by_lip = near_lip * ease_between(0.040F, 0, beyond);
    const float jaw =
        ease_between(0.012F + 0.9F * beyond, -0.030F, over) * ease_between(-0.05F, 0.045F, at_.z());
    move_with_jaw(jaw * (1 - held_by_lip));
    if (!is_upper) {
      motion_[Fap::thrust_jaw].z() += near_lip * curve;
      motion_[Fap::shift_jaw].x() -= 0.6F * near_lip * curve;
    }
    motion_[Fap::depress_chin] = front_ * bell(left_, {0, -0.100F}, {0.022F, 0.014F}) * Vector3(0, 1, 0.3F);
  }

  void move_lids() {
    own_side(Fap::close_t_l_eyelid, -site_.upper_lid * Vector3::UnitY());
    own_side(Fap::close_b_l_eyelid, site_.lower_lid * Vector3::UnitY());
    own_side(Fap::thrust_l_eyeball, site_.on_eyeball * Vector3::UnitZ());
  }

  void move_brows() {
    using head_marks::brow;
    const float y = at_.y();
    const float band = front_ * (1 - site_.on_eyeball) * ease_between(0.008F, brow - 0.007F, y) *
                       ease_between(0.105F, brow + 0.010F, y);
    if (band == 0) return;
    // Three weights along the brow that sum to 1, and bend it as a parabola would.
    const float along = std::clamp((left_.x() - 0.039F) / 0.0205F, -1.0F, 1.0F);
    const float bend = std::lerp(along * along, std::abs(along), 0.3F);
    const float ends = ease_between(0.088F, 0.062F, left_.x());
    const Vector3 up = band * ends * sliding(0, 1);
    const float own = ease_between(-0.016F, 0.016F, left_.x());
    own_side(Fap::raise_l_i_eyebrow, own * (bend - along) / 2 * up);
    motion_[at_.x() < 0 ? Fap::raise_l_i_eyebrow : Fap::raise_r_i_eyebrow] = (1 - own) * up;
    own_side(Fap::raise_l_m_eyebrow, (1 - bend) * up);
    own_side(Fap::raise_l_o_eyebrow, (bend + along) / 2 * up);
    const float knit = ease_between(0, 0.016F, left_.x()) * ease_between(0.085F, 0.016F, left_.x());
    own_side(Fap::squeeze_l_eyebrow, band * knit * sliding(-1, 0));
  }

  void move_cheeks_and_nose() {
    const float free = front_ * (1 - site_.on_eyeball);
    const float off_lips = ease_between(0.022F, 0.045F, left_.x());
    own_side(Fap::puff_l_cheek,
             free * off_lips * bell(left_, {0.056F, -0.058F}, {0.026F, 0.026F}) * Vector3(1, 0, 0.5F));
    own_side(Fap::lift_l_cheek, free * ease_between(0.008F, 0.03F, left_.x()) *
                                    bell(left_, {0.047F, -0.032F}, {0.026F, 0.019F}) * Vector3(0, 1, 0.25F));
    own_side(Fap::stretch_l_nose, free * ease_between(0, 0.012F, left_.x()) *
                                      bell(left_, {0.015F, -0.037F}, {0.012F, 0.010F}) * Vector3::UnitX());
    const float tip = free * bell(left_, {0, -0.033F}, {0.020F, 0.016F});
    motion_[Fap::raise_nose] = tip * Vector3::UnitY();
    motion_[Fap::bend_nose] = -tip * Vector3::UnitX();
  }

  void move_tongue() {
    const float from_tip = shape_.depth({0, head_marks::lip_line}) - 0.0095F - at_.z();
    const float tip = ease_between(0.042F, 0, from_tip);
    move_with_jaw(0.9F);
    motion_[Fap::shift_tongue_tip] = -tip * Vector3::UnitX();
    motion_[Fap::raise_tongue_tip] = tip * tip * Vector3::UnitY();
    motion_[Fap::thrust_tongue_tip] = std::sqrt(tip) * Vector3::UnitZ();
    motion_[Fap::raise_tongue] = bump(from_tip / 0.042F) * Vector3::UnitY();
    motion_[Fap::tongue_roll] = left_.x() * left_.x() / 0.04F * Vector3(at_.x() < 0 ? 0.5F : -0.5F, 1, 0);
  }

  const FaceSite& site_;
  Vector3 at_;
  Vector2 left_;
  const HeadShape& shape_;
  float front_ = 0;  ///< 0 on the back of the head, which no muscle of the face moves.
  Vector2 slope_ = Vector2::Zero();
  SiteMotion motion_;
};

}  // namespace

SiteMotion motion_of(const Vector3& position, const FaceSite& site, const HeadShape& shape) {
  return SiteMover(position, site, shape).motion();
}

}  // namespace troupe
