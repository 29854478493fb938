#include "runtime/base/curves.h"
#include "runtime/figure/anatomy.h"
#include "runtime/figure/face.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

struct LidShape {
  float half_width = 0.0196F;
  float thickness = 0.0018F;
  float reach = 0.012F;  ///< From its edge to where it has become the face.
  float corner_height = -0.0036F;
  float slant = 0.0016F;  ///< How much higher than that the outer corner lies.
};

constexpr LidShape lid_shape;

/// The edge of the left eye's opening. `angle` runs from the outer corner over the top.
Vector2 lid_edge(const EyeForm& form, float angle) {
  const float outward = std::cos(angle);
  const float rise = std::sin(angle);
  const float corners = lid_shape.corner_height + (lid_shape.slant + form.slant) * outward;
  const float arch = rise > 0 ? (head_marks::upper_lid + form.upper_lid - lid_shape.corner_height) * rise *
                                    (1 - 0.10F * outward)
                              : (head_marks::lower_lid + form.lower_lid - lid_shape.corner_height) *
                                    std::pow(-rise, 1.25F) * (1 + 0.16F * outward);
  return {head_marks::eye_x + lid_shape.half_width * form.width * outward, corners + arch};
}

/// The vertices along one line from the rim of the socket in to the eyeball, on the left.
class LidSpoke {
 public:
  LidSpoke(const Sitter& sitter, float angle)
      : sitter_(sitter), edge_(lid_edge(sitter.body.face.eyes, angle)) {
    const float feminine = sitter.body.feminine;
    const float outward = std::cos(angle);
    upper_ = ease_between(-0.2F, 0.25F, std::sin(angle));
    const float gap = std::abs(edge_.y() - lid_edge(sitter.body.face.eyes, -angle).y()) /
                      (head_marks::upper_lid - head_marks::lower_lid);
    (std::sin(angle) > 0 ? site_.upper_lid : site_.lower_lid) = gap;

    const float lash =
        (0.0013F + 0.0011F * feminine) * graded({{-1, 0.3F}, {-0.3F, 0.9F}, {1, 1.2F}}, outward);
    const float flick = 0.0030F * feminine * bell({wrap_angle(angle), 0}, {0.48F, 0}, {0.2F, 1});
    const Vector2 away = Vector2(0.75F * outward, std::sin(angle)).normalized();
    lash_ = std::lerp(0.0005F, lash, upper_) * away + flick * Vector2(0.85F, 0.5F);
    beyond_ = lash_ + 0.0004F * away;
  }

  /// `along` is 0 just outside the lashes and 1 on the rim.
  std::pair<Vertex, FaceSite> skin(const Vector2& rim, float along) const {
    const Vector2 start = edge_ + beyond_;
    const Vector2 place = start + along * (rim - start);
    // By distance, not by `along`, or the corners of the rim would show.
    const float distance = (place - start).norm();
    const float hugging = ease_between(std::min(lid_shape.reach, (rim - start).norm()), 0, distance);
    const float step = eyeball_depth(start) + lid_shape.thickness - sitter_.shape.depth(start);
    const float z =
        std::max(sitter_.shape.depth(place) + hugging * step, eyeball_depth(place) + lid_shape.thickness / 2);
    const Vector3 point(place.x(), place.y(), z);
    Finish finish = complexion(sitter_, point);
    const float shadow = hugging * hugging * std::lerp(0.2F, 0.7F, upper_);
    finish.colour = finish.colour.cwiseProduct(Vector3::Ones() - shadow * Vector3(0.28F, 0.45F, 0.45F));
    return {{point, finish}, site(std::pow(1 - along, 1.3F), hugging)};
  }

  /// Step 0 is the outer edge of the lashes, 1 their inner edge, and 2 lies in the eyeball.
  std::pair<Vertex, FaceSite> lashes(std::size_t step) const {
    const Vector2 place = step == 0 ? Vector2(edge_ + lash_) : edge_;
    const std::array<float, 3> lifts = {lid_shape.thickness + 0.0006F * upper_,
                                        std::lerp(0.0012F, 0.0024F, upper_), -0.0008F};
    Finish rim = skin_finish(sitter_.looks);
    rim.colour = rim.colour.cwiseProduct(Vector3(0.55F, 0.38F, 0.36F));
    const Finish finish = blend(rim, {linear({0x24160f}), 0, 0}, std::min(2.2F * upper_, 1.0F));
    return {{{place.x(), place.y(), eyeball_depth(place) + lifts[step]}, finish}, site(1, 1)};
  }

 private:
  FaceSite site(float travel, float on_eyeball) const {
    return {.upper_lid = travel * site_.upper_lid,
            .lower_lid = travel * site_.lower_lid,
            .on_eyeball = on_eyeball};
  }

  const Sitter& sitter_;
  Vector2 edge_;
  Vector2 lash_;
  Vector2 beyond_;
  float upper_ = 0;
  FaceSite site_;
};

}  // namespace

void add_lids(Face& face, const Sitter& sitter, Side side, const Rim& rim) {
  const auto skin_rings = static_cast<std::size_t>(pieces(sitter.detail, 1.7F));
  std::vector<Rim> rings(skin_rings + 3);
  for (std::size_t i = 0; i < rim.size(); ++i) {
    const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(rim.size());
    const LidSpoke spoke(sitter, side == Side::left ? angle : pi - angle);
    const Vector2 start = face.mesh.vertices[rim[i]].position.head<2>();
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
      const float along = 1 - static_cast<float>(ring + 1) / static_cast<float>(skin_rings);
      auto [vertex, site] = ring < skin_rings ? spoke.skin({std::abs(start.x()), start.y()}, along)
                                              : spoke.lashes(ring - skin_rings);
      vertex.position.x() *= outward(side);
      rings[ring].push_back(face.add(vertex, site));
    }
  }
  join_rims(face.mesh, rim, rings[0]);
  for (std::size_t ring = 1; ring < rings.size(); ++ring) join_rims(face.mesh, rings[ring - 1], rings[ring]);
}

Mesh eyeball_mesh(Detail detail) {
  Mesh mesh;
  add_tube(mesh, pieces(detail, 8, 8), pieces(detail, 2, 2), [](float u, float v) {
    const float reach = std::max(1 - v, 1e-3F);
    const Vector2 place(head_marks::eye_x + 0.0220F * reach * std::cos(2 * pi * u),
                        0.0210F * reach * std::sin(2 * pi * u));
    return Vertex{{place.x(), place.y(), eyeball_depth(place)}};
  });
  set_normals(mesh);
  return mesh;
}

}  // namespace troupe
