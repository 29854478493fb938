#include "runtime/figure/hats.h"

#include "runtime/base/curves.h"
#include "runtime/figure/finishes.h"
#include "runtime/figure/patches.h"

namespace troupe {
namespace {

/// How a hat sits. Lengths are metres in head space.
struct HatFit {
  float height;         ///< Y of the middle of its rim.
  float tilt;           ///< Degrees by which the rim rises toward the front.
  float room = 0.008F;  ///< Between the scalp and the hat.
};

/// Builds a hat of rings round its rim. A bearing is in radians from the front toward the left ear.
class Hatter {
 public:
  Hatter(const Sitter& sitter, const HatFit& fit)
      : sitter_(sitter),
        room_(fit.room),
        centre_(0, fit.height, -0.010F),
        ahead_(0, std::sin(radians(fit.tilt)), std::cos(radians(fit.tilt))),
        up_(ahead_.cross(Vector3::UnitX())) {}

  /// A point `out` beyond the rim, whose radius is first multiplied by `spread`, and `rise` above it.
  Vector3 by_rim(float bearing, float out, float rise, float spread = 1) const {
    const Vector3 toward = level(bearing);
    return centre_ + (spread * (sitter_.shape.reach(centre_, toward) + room_) + out) * toward + rise * up_;
  }

  /// A point `out` beyond a crown that follows the skull. `climb` is 0 at the rim and 1 at the top.
  Vector3 on_crown(float bearing, float climb, float out) const {
    const float angle = 0.999F * pi / 2 * climb;
    const Vector3 toward = std::cos(angle) * level(bearing) + std::sin(angle) * up_;
    return centre_ + (sitter_.shape.reach(centre_, toward) + room_ + out) * toward;
  }

  /// A surface all round the head. Its second argument runs from 0 to 1, upward on the outside.
  void add_round(int rows, const std::function<Vertex(float bearing, float v)>& surface) {
    add_tube(hat_, columns(), rows, [&](float u, float v) { return surface(2 * pi * u - pi, v); });
  }

  /// The same through a few points, each given as for `by_rim`.
  void add_turned(std::initializer_list<std::array<float, 3>> profile, const Finish& finish) {
    const auto last = static_cast<int>(profile.size()) - 1;
    add_round(last, [&](float bearing, float v) {
      const auto [out, rise, spread] = std::data(profile)[std::lround(v * static_cast<float>(last))];
      return Vertex{by_rim(bearing, out, rise, spread), finish};
    });
  }

  /// A band that turns in to the scalp below.
  void add_band(float height, float thickness, const Finish& finish) {
    add_turned({{-room_, 0, 1},
                {0.5F * thickness, -0.002F, 1},
                {thickness, 0.003F, 1},
                {thickness, height - 0.003F, 1 - 1.6F * height},
                {0.5F * thickness, height, 1 - 1.8F * height},
                {-room_, height, 1 - 1.8F * height}},
               finish);
  }

  /// `shape` gives how far it reaches out and how far its edge rises, by the cosine of the bearing.
  void add_brim(const Finish& finish, const std::function<Vector2(float)>& shape) {
    constexpr std::array<std::array<float, 2>, 8> section = {
        {{0, -1}, {0.55F, -1}, {0.95F, -1}, {1, -0.3F}, {1, 0.3F}, {0.95F, 1}, {0.55F, 1}, {0, 1}}};
    add_round(section.size() - 1, [&](float bearing, float v) {
      const auto [share, side] = section[static_cast<std::size_t>(std::lround(v * (section.size() - 1)))];
      const Vector2 edge = shape(std::cos(bearing));
      return Vertex{
          by_rim(bearing, std::lerp(-room_, edge.x(), share), edge.y() * share * share + 0.002F * side),
          finish};
    });
  }

  void add_knob(const Vector3& centre, const Vector3& radii, const Finish& finish) {
    add_ellipsoid(hat_, {centre, finish}, radii, pieces(sitter_.detail, 8, 6));
  }

  int columns() const { return 4 * pieces(sitter_.detail, 6, 4); }
  int rows(float count) const { return pieces(sitter_.detail, count, 4); }

  Mesh over(const Mesh& hair) {
    const auto above_rim = [&](const Vector3& point) { return (point - centre_).dot(up_); };
    Mesh result = cut_out(hair, [&](const Vector3& point) { return 0.004F - above_rim(point); });
    for (Vertex& vertex : result.vertices) {
      const float pressed = ease_between(-0.04F, -0.002F, above_rim(vertex.position));
      if (pressed == 0) continue;
      const Vector3 toward = (vertex.position - centre_).normalized();
      const float lift = (vertex.position - centre_).norm() - sitter_.shape.reach(centre_, toward);
      // Locks keep their order, so that none shows through another.
      if (lift > 0) vertex.position -= pressed * (lift - lift * room_ / (lift + room_)) * toward;
    }
    set_normals(hat_);
    append(result, hat_);
    return result;
  }

 private:
  Vector3 level(float bearing) const {
    return std::cos(bearing) * ahead_ + std::sin(bearing) * Vector3::UnitX();
  }

  const Sitter& sitter_;
  float room_;
  Vector3 centre_;
  Vector3 ahead_;
  Vector3 up_;
  Mesh hat_;
};

void make_cap(Hatter& hat, const Finish& cloth) {
  hat.add_round(hat.rows(6), [&](float bearing, float climb) {
    // The front panels stand up stiffly.
    const float front = 0.009F * bump(climb) * std::max(std::cos(bearing), 0.0F);
    return Vertex{hat.on_crown(bearing, climb, 0.001F + 0.004F * climb + front), cloth};
  });
  hat.add_knob(hat.on_crown(0, 1, 0.005F), {0.008F, 0.004F, 0.008F}, shaded(cloth, 0.7F));
  hat.add_brim(shaded(cloth, 0.8F), [](float ahead) {
    const float peak = std::pow(std::max(ahead - 0.3F, 0.0F) / 0.7F, 0.9F);
    return Vector2(0.002F + 0.062F * peak, -0.030F * peak * (1.55F - peak));
  });
}

void make_beanie(Hatter& hat, const Finish& cloth) {
  hat.add_round(hat.rows(6), [&](float bearing, float climb) {
    const float rib = std::cos(bearing * static_cast<float>(hat.columns()) / 2);
    return Vertex{hat.on_crown(bearing, climb, 0.020F * climb * climb), shaded(cloth, 1 + 0.12F * rib)};
  });
  hat.add_band(0.034F, 0.006F, shaded(cloth, 0.78F));
  hat.add_knob(hat.on_crown(0, 1, 0.034F), Vector3::Constant(0.021F), blend(cloth, white_cloth(), 0.25F));
}

void make_brimmed_hat(Hatter& hat, const Finish& cloth) {
  hat.add_turned({{0, 0, 1},
                  {0, 0.04F, 0.96F},
                  {0, 0.080F, 0.88F},
                  {0, 0.094F, 0.82F},
                  {0, 0.101F, 0.72F},
                  {0, 0.101F, 0.58F},
                  {0, 0.096F, 0.35F},
                  {0, 0.094F, 0.001F}},
                 cloth);
  hat.add_band(0.024F, 0.004F, shaded(cloth, 0.16F));
  hat.add_brim(cloth, [](float ahead) { return Vector2(0.052F, 0.012F - 0.016F * ahead * ahead); });
}

void make_hard_hat(Hatter& hat, const Finish& colour) {
  const Finish shell{colour.colour, 0.7F, 0};
  hat.add_round(hat.rows(9), [&](float bearing, float climb) {
    // A ridge runs over the top from front to back.
    const float aside = std::abs(hat.on_crown(bearing, climb, 0).x());
    const float ridge = 0.007F * ease_between(0.028F, 0.012F, aside) * ease_between(0.05F, 0.25F, climb);
    return Vertex{hat.on_crown(bearing, climb, 0.008F + 0.011F * std::sin(2.7F * climb) + ridge), shell};
  });
  hat.add_brim(shell, [](float ahead) {
    const float peak = ease_between(0.3F, 0.95F, ahead);
    return Vector2(0.020F + 0.028F * peak, -0.004F - 0.004F * peak);
  });
}

void make_chefs_hat(Hatter& hat, const Finish& cloth) {
  hat.add_turned({{-0.008F, 0, 1},
                  {0.001F, -0.002F, 1},
                  {0.002F, 0.003F, 1},
                  {0.002F, 0.05F, 0.98F},
                  {0, 0.075F, 0.95F}},
                 cloth);
  hat.add_round(hat.rows(7), [&](float bearing, float v) {
    const float angle = radians(std::lerp(-50.0F, 89.9F, v));
    const float pleat = std::abs(std::sin(4 * bearing));
    const float spread = std::cos(angle) * (1.17F + 0.13F * pleat);
    return Vertex{hat.by_rim(bearing, 0, 0.098F + 0.056F * std::sin(angle), spread),
                  shaded(cloth, 0.88F + 0.12F * pleat)};
  });
}

struct HatStyle {
  HatFit fit;
  void (*make)(Hatter&, const Finish&);
};

}  // namespace

Mesh hatted(Mesh hair, const Sitter& sitter) {
  constexpr EnumArray<Hat, HatStyle, 7> styles = {{{{},
                                                    {{0.042F, 15}, make_cap},
                                                    {{0.033F, 19}, make_beanie},
                                                    {{0.048F, 12}, make_brimmed_hat},
                                                    {{0.046F, 13}, make_hard_hat},
                                                    {{0.046F, 13}, make_chefs_hat},
                                                    {}}}};
  const HatStyle& style = styles[sitter.looks.hat];
  if (style.make == nullptr) return hair;
  Hatter hatter(sitter, style.fit);
  style.make(hatter, cloth_finish(sitter.looks.hat_colour));
  return hatter.over(hair);
}

}  // namespace troupe
