#include "runtime/base/curves.h"
#include "runtime/figure/anatomy.h"
#include "runtime/figure/body_parts.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

/// Lays pieces on a garment, so that they take its shape and move with it.
class Tailor {
 public:
  Tailor(const Proportions& body, const Mesh& top, Detail detail)
      : body_(body), neck_(neckline_of(body)), detail_(detail) {
    // Rays need to meet only the front and the shoulders.
    cloth_.vertices = top.vertices;
    for (const Triangle& triangle : top.triangles) {
      const Vector3 at = top.vertices[triangle[0]].position / body.scale;
      if (std::abs(at.x()) < 0.16F && (at.z() > 0 || at.y() > 1.33F)) cloth_.triangles.push_back(triangle);
    }
  }

  /// Heights are measured down from the front of the neckline, in metres on a body of scale 1.
  float hem() const {
    const auto& trunk = body_.skeleton.outline.trunk;
    return (throat() - std::lerp(trunk[TrunkLevel::hips].height, trunk[TrunkLevel::waist].height, 0.24F)) /
           body_.scale;
  }

  /// A panel whose corners go anticlockwise from the lower left, each given as X and the distance down.
  void add_panel(const std::array<Vector2, 4>& corners, float lift, const Finish& finish,
                 bool on_both_sides) {
    const float length = (corners[0] - corners[3]).norm();
    const int rows = pieces(detail_, 30 * length) + 2;
    const int columns = pieces(detail_, 30 * (corners[2] - corners[3]).norm()) + 2;
    Mesh panel;
    add_sheet(panel, columns, rows, [&](float u, float v) {
      // The outermost vertices drop to the cloth, which gives the panel an edge.
      const auto inner = [](float share, int count) {
        return (share * static_cast<float>(count) - 1) / static_cast<float>(count - 2);
      };
      const Vector2 place(inner(u, columns), inner(v, rows));
      const Vector2 kept = place.cwiseMax(0.0F).cwiseMin(1.0F);
      const Vector2 low = corners[0] + kept.x() * (corners[1] - corners[0]);
      const Vector2 high = corners[3] + kept.x() * (corners[2] - corners[3]);
      const bool is_edge = (place - kept).norm() > 1e-3F;
      return on_front(low + kept.y() * (high - low), is_edge ? 0 : lift,
                      is_edge ? shaded(finish, 0.5F) : finish);
    });
    append(pieces_, panel);
    if (on_both_sides) append(pieces_, mirrored(panel));
  }

  void add_button(float down, const Finish& finish) {
    Mesh button;
    add_ellipsoid(button, on_front({0, down}, 0.003F, finish),
                  body_.scale * Vector3(0.0058F, 0.0058F, 0.003F), pieces(detail_, 4, 6));
    add_piece(button);
  }

  /// A band that stands round the neck and folds down to two points.
  void add_collar(const Finish& finish) {
    Cage cage;
    std::array<Loop, 5> rows;
    for (const float angle : {4.0F, 9.0F, 34.0F, 62.0F, 92.0F, 135.0F, 180.0F}) {
      const float stand = graded({{4, 0.002F}, {34, 0.016F}, {92, 0.022F}}, angle);
      const float point_angle = graded({{4, 24}, {9, 27}, {34, 52}, {62, 72}, {92, 95}, {180, 180}}, angle);
      const float reach =
          graded({{4, 0.047F}, {9, 0.046F}, {34, 0.030F}, {92, 0.022F}, {180, 0.016F}}, angle);
      const Vertex edge = round_neck(point_angle, reach, 0.006F, finish);
      Vertex fold = edge;
      fold.skin = skin_on(Joint::vt1);
      const std::array<Vector3, 5> places = {
          edge.position - 0.007F * body_.scale * edge.normal, edge.position, by_neck(angle, 1.42F, stand),
          by_neck(angle, 1.16F, stand + 0.004F), by_neck(angle, 1.05F, -0.006F)};
      for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row].push_back(add_vertex(cage, {places[row], finish, row < 2 ? edge.skin : fold.skin}));
      }
    }
    for (std::size_t row = 1; row < rows.size(); ++row) join_rows(cage, rows[row - 1], rows[row]);
    append(pieces_, smoothed(with_mirror_image(cage), detail_levels[detail_].subdivisions));
  }

  /// A knitted ring round the neck.
  void add_neckband(const Finish& finish) {
    Mesh band;
    add_tube(band, pieces(detail_, 12, 8), pieces(detail_, 3, 3), [&](float u, float v) {
      const float round = radians(std::lerp(-50.0F, 200.0F, v));
      return Vertex{by_neck(360 * u, 1.22F + 0.22F * std::cos(round),
                            0.007F * std::sin(round) - 0.004F * std::cos(round)),
                    finish, skin_on(Joint::vt1)};
    });
    add_piece(band);
  }

  const Mesh& result() const { return pieces_; }

 private:
  float throat() const { return (neck_.centre + 1.2F * neck_.ahead).y(); }

  Vector3 by_neck(float angle, float spread, float rise) const {
    const Vector3 outward = std::cos(radians(angle)) * neck_.ahead + std::sin(radians(angle)) * neck_.across;
    return neck_.centre +
           Vector3(spread * outward.x(), 1.2F * outward.y() + rise * body_.scale, spread * outward.z());
  }

  Vertex laid_on(const Vector3& near, const Vector3& outward, float lift, const Finish& finish) const {
    Vertex vertex = cast_ray(cloth_, near + 0.3F * outward, -outward)
                        .value_or(Vertex{near, finish, skin_on(Joint::vt1), outward});
    vertex.position += lift * body_.scale * vertex.normal;
    vertex.finish = finish;
    return vertex;
  }

  Vertex on_front(const Vector2& place, float lift, const Finish& finish) const {
    return laid_on({place.x() * body_.scale, throat() - place.y() * body_.scale, 0}, Vector3::UnitZ(), lift,
                   finish);
  }

  /// The point of the garment that lies `reach` from the neck in some direction.
  Vertex round_neck(float angle, float reach, float lift, const Finish& finish) const {
    const Vector3 level(std::sin(radians(angle)), 0, std::cos(radians(angle)));
    const float slope = radians(graded({{20, 50}, {90, 20}, {180, 55}}, angle));
    const Vector3 down_slope = std::cos(slope) * level - std::sin(slope) * Vector3::UnitY();
    const Vector3 outward = std::sin(slope) * level + std::cos(slope) * Vector3::UnitY();
    Vertex vertex =
        laid_on(by_neck(angle, 1.25F, 0) + reach * body_.scale * down_slope, outward, lift, finish);
    if (angle == 180) vertex.position.x() = vertex.normal.x() = 0;
    return vertex;
  }

  void add_piece(Mesh piece) {
    set_normals(piece);
    append(pieces_, piece);
  }

  const Proportions& body_;
  Neckline neck_;
  Detail detail_;
  Mesh cloth_;
  Mesh pieces_;
};

void add_buttoned_front(Tailor& tailor, const Finish& cloth) {
  const float hem = tailor.hem();
  tailor.add_panel({{{-0.011F, hem}, {0.011F, hem}, {0.011F, 0.002F}, {-0.011F, 0.002F}}}, 0.002F,
                   shaded(cloth, 0.86F), false);
  for (int i = 0; i < 5; ++i) {
    tailor.add_button(std::lerp(0.05F, hem - 0.05F, static_cast<float>(i) / 4), white_cloth());
  }
}

void add_badge(Tailor& tailor) {
  tailor.add_panel({{{0.048F, 0.124F}, {0.102F, 0.124F}, {0.102F, 0.100F}, {0.048F, 0.100F}}}, 0.003F,
                   white_cloth(), false);
  tailor.add_panel({{{0.055F, 0.115F}, {0.095F, 0.115F}, {0.095F, 0.109F}, {0.055F, 0.109F}}}, 0.004F,
                   cloth_finish({0xe8823a}), false);
}

void add_jacket_front(Tailor& tailor, const Finish& cloth) {
  constexpr float closes_at = 0.24F;
  const float hem = tailor.hem();
  tailor.add_panel({{{-0.003F, closes_at}, {0.003F, closes_at}, {0.050F, -0.003F}, {-0.050F, -0.003F}}},
                   0.0025F, white_cloth(), false);
  tailor.add_panel({{{-0.017F, 0.2F}, {0.017F, 0.2F}, {0.008F, -0.003F}, {-0.008F, -0.003F}}}, 0.0045F,
                   cloth_finish({0x9c3238}), false);
  const Finish lapel = shaded(cloth, 0.62F);
  tailor.add_panel({{{-0.001F, closes_at}, {0.006F, closes_at}, {0.088F, 0.056F}, {0.036F, 0.040F}}}, 0.007F,
                   lapel, true);
  tailor.add_panel({{{0.036F, 0.042F}, {0.074F, 0.052F}, {0.082F, 0}, {0.046F, 0}}}, 0.005F, lapel, true);
  tailor.add_panel({{{-0.002F, hem}, {0.001F, hem}, {0.001F, closes_at}, {-0.002F, closes_at}}}, 0.001F,
                   shaded(cloth, 0.4F), false);
  for (const float down : {closes_at + 0.025F, closes_at + 0.1F})
    tailor.add_button(down, shaded(cloth, 0.25F));
}

}  // namespace

Mesh trimmings_mesh(const Appearance& looks, const Proportions& body, const Mesh& top, Detail detail) {
  const Finish cloth = cloth_finish(looks.top_colour);
  Tailor tailor(body, top, detail);
  switch (looks.top) {
    case Top::tshirt: tailor.add_neckband(white_cloth()); break;
    case Top::sweater: tailor.add_neckband(shaded(cloth, 0.75F)); break;
    case Top::shirt:
      tailor.add_collar(blend(cloth, white_cloth(), 0.08F));
      add_buttoned_front(tailor, cloth);
      break;
    case Top::uniform:
      tailor.add_collar(white_cloth());
      add_buttoned_front(tailor, cloth);
      add_badge(tailor);
      break;
    case Top::jacket:
      tailor.add_collar(white_cloth());
      add_jacket_front(tailor, cloth);
      break;
  }
  return tailor.result();
}

}  // namespace troupe
