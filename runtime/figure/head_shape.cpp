#include "runtime/figure/head_shape.h"

#include "runtime/base/curves.h"

namespace troupe {
namespace {

constexpr float back_squareness = 2.1F;

/// 1 at `along` 0 and 0 at 1. Greater powers keep it full for longer; a smaller `end` blunts it.
float rounded_off(float along, float power, float end) {
  return std::pow(std::max(1 - std::pow(along, power), 1e-7F), end);
}

}  // namespace

float bell(const Vector2& point, const Vector2& centre, const Vector2& radii) {
  const float squared = (point - centre).cwiseQuotient(radii).squaredNorm();
  return squared > 12 ? 0 : std::exp(-squared);
}

HeadShape::HeadShape(const Proportions& body)
    : form_(body.face),
      masculine_(body.masculine),
      plump_(0.6F * body.youth + 0.8F * body.weight),
      elderly_(body.elderly),
      nose_size_(0.92F + 0.28F * body.masculine - 0.12F * body.youth + 0.1F * body.elderly) {}

HeadShape::Slice HeadShape::slice(float y) const {
  using namespace head_marks;
  constexpr float widest = 0.025F;
  if (y >= widest) {
    const float along = (y - widest) / (crown - widest);
    const float round = rounded_off(along, 2.15F, 0.5F);
    return {half_width * round, (front - back) / 2 * round, (front + back) / 2,
            std::lerp(2.4F, 2.1F, ease(along))};
  }
  constexpr float chin_z = 0.056F;
  const float along = (widest - y) / (widest - chin);
  const float jaw = rounded_off(along, 2.9F + 0.5F * masculine_ + 0.4F * plump_ + form_.jaw.fullness,
                                0.66F - 0.12F * masculine_ - form_.jaw.bluntness);
  const float face = chin_z + (front - chin_z) * rounded_off(along, 5.2F + 1.5F * masculine_, 0.5F);
  const float nape =
      chin_z + (back - chin_z) * rounded_off(along, 2.2F + 0.3F * masculine_, 0.85F - 0.1F * masculine_);
  return {half_width * jaw, (face - nape) / 2, (face + nape) / 2, std::lerp(2.4F, 2.0F, ease(along))};
}

float HeadShape::nose(const Vector2& place) const {
  const NoseForm& form = form_.nose;
  const float length = nose_size_ * form.length;
  const float width = nose_size_ * form.width;
  const float y = place.y();
  const float rise = ease_between(0.008F + 0.014F * masculine_ + form.bridge, -0.042F, y) *
                     ease_between(-0.046F, -0.031F, y);
  const float ridge = (0.0138F * length * rise + form.hump * bell({0, y}, {0, -0.017F}, {1, 0.013F})) *
                      bell({place.x(), 0}, {0, 0}, {0.0088F * width, 1});
  const auto ball = [&](const Vector2& centre, const Vector2& radii, float height) {
    const float squared = (place - centre).cwiseQuotient(radii).squaredNorm();
    return squared > 6 ? 0
                       : height * std::exp(-0.5F * squared - 0.2F * squared * squared -
                                           0.3F * squared * squared * squared);
  };
  const float tip = ball({0, -0.0328F + form.tip}, {0.0116F * width, 0.0116F}, 0.0172F * length);
  const float wing =
      ball({0.0100F * width, -0.0368F}, {0.0072F * width, 0.0072F}, 0.0085F * std::max(width, length));
  return std::cbrt(ridge * ridge * ridge + tip * tip * tip + wing * wing * wing);
}

float HeadShape::relief(const Vector2& place) const {
  using namespace head_marks;
  const auto pair = [&](const Vector2& centre, const Vector2& radii) {
    return bell(place, centre, radii) + bell(place, {-centre.x(), centre.y()}, radii);
  };
  const Vector2 left(std::abs(place.x()), place.y());
  // Age deepens the fold from the nose to the mouth, and the one under the eye.
  const Vector2 along_fold(
      left.x() - 0.029F + 0.75F * (left.y() + 0.054F) + 12 * (left.y() + 0.054F) * (left.y() + 0.054F),
      left.y());
  const Vector2 under_eye(left.x(), left.y() - 14 * (left.x() - eye_x) * (left.x() - eye_x));
  const float folds = 0.0020F * bell(along_fold, {0, -0.056F}, {0.0042F, 0.016F}) +
                      0.0010F * bell(under_eye, {eye_x, -0.023F}, {0.016F, 0.003F});
  return nose(left) - elderly_ * folds - 0.0046F * pair({0.027F, 0}, {0.024F, 0.023F}) +
         0.0020F * masculine_ * pair({0.028F, brow}, {0.030F, 0.012F}) +
         (0.0056F + 0.002F * plump_ - 0.002F * masculine_ + form_.jaw.cheeks) *
             pair({0.044F, -0.043F}, {0.025F, 0.024F}) +
         0.0052F * bell(place, {0, lip_line + 0.004F}, {0.026F, 0.019F}) +
         0.0022F * bell(place, {0, 0.046F}, {0.04F, 0.026F}) +
         form_.eyes.hood * pair({eye_x + 0.004F, 0.017F}, {0.020F, 0.007F}) +
         (0.0036F + 0.002F * masculine_ + form_.jaw.chin) * bell(place, {0, -0.101F}, {0.020F, 0.012F});
}

Vector3 HeadShape::skull_point(float bearing, float y) const {
  const Slice cut = slice(y);
  const float x = std::sin(bearing);
  const float z = std::cos(bearing);
  const float squareness = z > 0 ? cut.squareness : back_squareness;
  const float reach =
      std::pow(std::pow(std::abs(x), squareness) + std::pow(std::abs(z), squareness), -1 / squareness);
  return {cut.half_width * reach * x, y, cut.centre + cut.half_depth * reach * z};
}

Vector3 HeadShape::point(float bearing, float y) const {
  Vector3 point = skull_point(bearing, y);
  const float facing = ease_between(0, 0.5F, std::cos(bearing)) * ease_between(head_marks::chin, -0.104F, y);
  if (facing > 0) point.z() += facing * relief(point.head<2>());
  return point;
}

Vector3 HeadShape::normal(float bearing, float y) const {
  constexpr float step = 1e-3F;
  const float low = std::clamp(y - step, head_marks::chin, head_marks::crown - 2 * step);
  const Vector3 sideways = point(bearing + 0.02F, low + step) - point(bearing - 0.02F, low + step);
  return sideways.cross(point(bearing, low + 2 * step) - point(bearing, low)).normalized();
}

float HeadShape::depth(const Vector2& place) const {
  const Slice cut = slice(place.y());
  const float round = rounded_off(std::abs(place.x()) / cut.half_width, cut.squareness, 1 / cut.squareness);
  return cut.centre + cut.half_depth * round + relief(place);
}

float HeadShape::reach(const Vector3& inside, const Vector3& direction) const {
  const auto holds = [&](const Vector3& point) {
    if (point.y() <= head_marks::chin || point.y() >= head_marks::crown) return false;
    const Slice cut = slice(point.y());
    const float z = (point.z() - cut.centre) / cut.half_depth;
    const float squareness = z > 0 ? cut.squareness : back_squareness;
    return std::pow(std::abs(point.x()) / cut.half_width, squareness) + std::pow(std::abs(z), squareness) < 1;
  };
  // Halves the step down to a twentieth of a millimetre.
  float distance = 0;
  float step = 0.1F;
  for (int i = 0; i < 12; ++i, step /= 2) {
    if (holds(inside + (distance + step) * direction)) distance += step;
  }
  return distance;
}

float HeadShape::lip_line_at(float x) const {
  const float across = std::min(std::abs(x) / mouth_half_width(), 1.0F);
  return head_marks::lip_line + 0.0026F * across * across;
}

float eyeball_depth(const Vector2& place) {
  using namespace head_marks;
  const Vector2 offset(std::abs(place.x()) - eye_x, place.y());
  return eye_z + eyeball_radius - 0.26F * offset.x() - offset.squaredNorm() / (2 * eyeball_radius);
}

}  // namespace troupe
