#include "runtime/figure/tailor.h"

#include "runtime/base/curves.h"

namespace troupe {

Tailor::Tailor(const Proportions& body, const Mesh& garment, Detail detail)
    : body_(body), garment_(garment), neck_(neckline_of(body)), detail_(detail) {
  front_ = piece({[](const Vector3& at) { return at.z() + 0.02F; },
                  [](const Vector3& at) { return 0.19F - std::abs(at.x()); }});
}

float Tailor::down_to(TrunkLevel level) const {
  return (throat() - body_.skeleton.outline.trunk[level].height) / body_.scale;
}

Mesh Tailor::trimmed(Mesh piece, std::initializer_list<Border> borders) const {
  for (const Border& border : borders) {
    piece = cut_out(piece, [&](const Vector3& at) {
      return border(Vector3(at.x(), throat() - at.y(), at.z()) / body_.scale);
    });
  }
  return piece;
}

Mesh Tailor::band(const Mesh& piece, float from, float to) const {
  return trimmed(piece, {[&](const Vector3& at) { return at.y() - from; },
                         [&](const Vector3& at) { return to - at.y(); }});
}

Mesh Tailor::panel(std::initializer_list<Vector2> corners) const {
  Mesh panel = front_;
  Vector2 from = *std::prev(corners.end());
  for (const Vector2& to : corners) {
    const Vector2 inward(to.y() - from.y(), from.x() - to.x());
    panel = trimmed(std::move(panel), {[&](const Vector3& at) { return inward.dot(at.head<2>() - from); }});
    from = to;
  }
  return panel;
}

Mesh Tailor::rectangle(const Vector2& top_left, const Vector2& bottom_right) const {
  return panel({{top_left.x(), bottom_right.y()}, bottom_right, {bottom_right.x(), top_left.y()}, top_left});
}

void Tailor::lay(const Mesh& piece, float lift, const Finish& finish) {
  add(raised(piece, lift * body_.scale, finish));
}

void Tailor::lay_on_both_sides(const Mesh& left, float lift, const Finish& finish) {
  lay(left, lift, finish);
  lay(mirrored(left), lift, finish);
}

void Tailor::add_button(float down, const Finish& finish) {
  Mesh button;
  add_ellipsoid(button, laid_on({0, throat() - down * body_.scale, 0}, Vector3::UnitZ(), 0.003F, finish),
                body_.scale * Vector3(0.0058F, 0.0058F, 0.003F), pieces(detail_, 4, 6));
  set_normals(button);
  add(button);
}

void Tailor::add_collar(const Finish& finish) {
  Cage cage;
  std::array<Loop, 5> rows;
  for (const float angle : {4.0F, 9.0F, 34.0F, 62.0F, 92.0F, 135.0F, 180.0F}) {
    const float stand = graded({{4, 0.002F}, {34, 0.016F}, {92, 0.022F}}, angle);
    const float point_angle = graded({{4, 24}, {9, 27}, {34, 52}, {62, 72}, {92, 95}, {180, 180}}, angle);
    const float reach = graded({{4, 0.047F}, {9, 0.046F}, {34, 0.030F}, {92, 0.022F}, {180, 0.016F}}, angle);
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

void Tailor::add_neckband(const Finish& finish) {
  Mesh ring;
  add_tube(ring, pieces(detail_, 12, 8), pieces(detail_, 3, 3), [&](float u, float v) {
    const float round = radians(std::lerp(-50.0F, 200.0F, v));
    return Vertex{by_neck(360 * u, 1.22F + 0.22F * std::cos(round),
                          0.007F * std::sin(round) - 0.004F * std::cos(round)),
                  finish, skin_on(Joint::vt1)};
  });
  set_normals(ring);
  add(ring);
}

Vector3 Tailor::by_neck(float angle, float spread, float rise) const {
  const Vector3 outward = std::cos(radians(angle)) * neck_.ahead + std::sin(radians(angle)) * neck_.across;
  return neck_.centre +
         Vector3(spread * outward.x(), 1.2F * outward.y() + rise * body_.scale, spread * outward.z());
}

Vertex Tailor::laid_on(const Vector3& near, const Vector3& outward, float lift, const Finish& finish) const {
  Vertex vertex = cast_ray(garment_, near + 0.3F * outward, -outward)
                      .value_or(Vertex{near, finish, skin_on(Joint::vt1), outward});
  vertex.position += lift * body_.scale * vertex.normal;
  vertex.finish = finish;
  return vertex;
}

Vertex Tailor::round_neck(float angle, float reach, float lift, const Finish& finish) const {
  const Vector3 level(std::sin(radians(angle)), 0, std::cos(radians(angle)));
  const float slope = radians(graded({{20, 50}, {90, 20}, {180, 55}}, angle));
  const Vector3 down_slope = std::cos(slope) * level - std::sin(slope) * Vector3::UnitY();
  const Vector3 outward = std::sin(slope) * level + std::cos(slope) * Vector3::UnitY();
  Vertex vertex = laid_on(by_neck(angle, 1.25F, 0) + reach * body_.scale * down_slope, outward, lift, finish);
  if (angle == 180) vertex.position.x() = vertex.normal.x() = 0;
  return vertex;
}

}  // namespace troupe
