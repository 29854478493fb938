#include "runtime/base/curves.h"
#include "runtime/figure/face.h"
#include "runtime/figure/finishes.h"

namespace troupe {
namespace {

/// A ring of the red of the lips: how far out from their line it lies, and how far it bulges.
struct LipRing {
  float out;
  float bulge;
};

/// A ring inside the mouth, from the line of the lips.
struct LiningRing {
  float apart;
  float back;
  float spread;
  Colour colour;
};

constexpr std::array<LipRing, 6> lip_rings = {
    {{1, 0.34F}, {0.78F, 0.70F}, {0.52F, 0.92F}, {0.28F, 0.84F}, {0.09F, 0.42F}, {-0.05F, -0.15F}}};
constexpr std::array<LiningRing, 4> lining_rings = {{{0.0012F, 0.0030F, 1.02F, {0x8a3638}},
                                                     {0.0110F, 0.0055F, 1.12F, {0x5c2024}},
                                                     {0.0140F, 0.0260F, 1.15F, {0x3c1318}},
                                                     {0.0000F, 0.0440F, 0.00F, {0x1c080b}}}};

/// The vertices along one line from the rim of the muzzle in to the throat.
class LipSpoke {
 public:
  LipSpoke(const Sitter& sitter, float angle) : sitter_(sitter), is_upper_(std::sin(angle) > 0) {
    const float across = std::cos(angle);
    const float feminine = sitter.body.feminine;
    fullness_ = std::pow(std::abs(std::sin(angle)), 1.3F);
    const float x = sitter.shape.mouth_half_width() * across;
    const float flesh = sitter.body.face.lips.fullness * fullness_;
    edge_ = {x, sitter.shape.lip_line_at(x)};
    const float bow = 1 - (0.06F + 0.12F * feminine) * bell({across, 0}, {0, 0}, {0.17F, 1});
    const float height = is_upper_ ? (0.0042F + 0.0016F * feminine) * bow : -0.0062F - 0.0018F * feminine;
    red_ = {0.0012F * across, height * flesh + 0.0005F * std::sin(angle)};
    bulge_ = (0.0022F + 0.0010F * feminine) * flesh;
  }

  /// `along` is 0 just outside the red and 1 on the rim.
  std::pair<Vertex, FaceSite> skin(const Vector2& rim, float along) const {
    const Vector2 start = edge_ + 1.14F * red_;
    const Vector2 place = start + along * (rim - start);
    const Vector3 point = lifted(place, 0.24F * (1 - along) * (1 - along) * (1 - along));
    return {{point, complexion(sitter_, point)},
            {.tissue = tissue(), .lip_flesh = (1 - ease(along)) * red_.y()}};
  }

  std::pair<Vertex, FaceSite> red(const LipRing& ring) const {
    const float feminine = sitter_.body.feminine;
    const Vector3 tint = Vector3(0.86F, 0.58F, 0.60F) + feminine * Vector3(-0.04F, -0.22F, -0.12F);
    Finish finish{linear(sitter_.looks.skin).cwiseProduct(tint), 0.25F + 0.25F * feminine, 1};
    finish = blend(finish, skin_finish(sitter_.looks), 0.35F * ease_between(0.78F, 1, ring.out));
    // The crease between the lips, and the corners, lie in shade.
    const float crease = std::max(ease_between(0.2F, 0, ring.out), 0.75F * ease_between(0.3F, 0, fullness_));
    finish = blend(finish, {finish.colour.cwiseProduct(Vector3(0.36F, 0.22F, 0.22F)), 0, 0}, crease);
    return {{lifted(edge_ + ring.out * red_, ring.bulge), finish},
            {.tissue = tissue(), .lip_flesh = ring.out * red_.y()}};
  }

  std::pair<Vertex, FaceSite> lining(const LiningRing& ring) const {
    const Vector3 edge = lifted(edge_, 0);
    const float apart = (is_upper_ ? 1.0F : -1.0F) * ring.apart * std::sqrt(fullness_);
    const Vector3 point =
        lifted({ring.spread * edge_.x(), ring.spread == 0 ? head_marks::lip_line : edge_.y()}, 0) +
        Vector3(0, apart, -ring.back);
    if (ring.spread == 0) return {{point, {linear(ring.colour), 0, 0}}, {Tissue::upper_teeth}};
    return {{point, {linear(ring.colour), 0, 0}}, {tissue(), edge}};
  }

 private:
  Tissue tissue() const { return is_upper_ ? Tissue::upper_lip : Tissue::lower_lip; }

  Vector3 lifted(const Vector2& place, float bulge) const {
    return {place.x(), place.y(), sitter_.shape.depth(place) + bulge * bulge_};
  }

  const Sitter& sitter_;
  bool is_upper_;
  float fullness_ = 0;  ///< 0 at the corners, 1 in the middle.
  float bulge_ = 0;
  Vector2 edge_;
  Vector2 red_;  ///< From the line of the lips to the border of their red.
};

/// One row of teeth as a smooth band, between two heights over the line of the lips.
void add_teeth(Face& face, const Sitter& sitter, Tissue row, float bottom, float top, float set_back) {
  add_sheet(face.mesh, 2 * pieces(sitter.detail, 3), 3, [&](float u, float v) {
    const float across = 2 * u - 1;
    const float x = (row == Tissue::upper_teeth ? 0.030F : 0.026F) * sitter.body.face.lips.width * across;
    const float z = sitter.shape.depth({x, head_marks::lip_line}) - set_back - 0.0070F * across * across;
    const float from_edge = row == Tissue::upper_teeth ? v : 1 - v;
    const float y = head_marks::lip_line + std::lerp(bottom, top, v) + 0.0042F * across * across;
    const float light = (row == Tissue::upper_teeth ? 1.08F : 0.75F) * (1 - 0.3F * from_edge * from_edge);
    const Finish enamel = shaded({linear({0xfffaf2}), 0.2F, 0}, light);
    const Finish in_cheek{linear(lining_rings[1].colour), 0, 0};
    return Vertex{{x, y, z}, blend(enamel, in_cheek, ease_between(0.4F, 1, std::abs(across)))};
  });
  face.mark_added(row);
}

}  // namespace

void add_lips(Face& face, const Sitter& sitter, const Rim& rim) {
  const int skin_rings = pieces(sitter.detail, 1.6F);
  const std::size_t stride = sitter.detail >= Detail::medium ? 1 : 2;
  std::vector<Rim> rings;
  for (std::size_t i = 0; i < rim.size(); ++i) {
    const LipSpoke spoke(sitter, 2 * pi * static_cast<float>(i) / static_cast<float>(rim.size()));
    const Vector2 start = face.mesh.vertices[rim[i]].position.head<2>();
    std::size_t ring = 0;
    const auto add = [&](const std::pair<Vertex, FaceSite>& made) {
      if (i == 0) rings.emplace_back();
      rings[ring++].push_back(face.add(made.first, made.second));
    };
    for (int step = skin_rings - 1; step >= 0; --step) {
      add(spoke.skin(start, static_cast<float>(step) / static_cast<float>(skin_rings)));
    }
    for (std::size_t step = 0; step + 1 < lip_rings.size(); step += stride) add(spoke.red(lip_rings[step]));
    add(spoke.red(lip_rings.back()));
    for (const LiningRing& lining : lining_rings) add(spoke.lining(lining));
  }
  join_rims(face.mesh, rim, rings[0]);
  for (std::size_t ring = 1; ring < rings.size(); ++ring) join_rims(face.mesh, rings[ring - 1], rings[ring]);
}

void add_teeth_and_tongue(Face& face, const Sitter& sitter) {
  add_teeth(face, sitter, Tissue::upper_teeth, -0.0021F, 0.0100F, 0.0036F);
  add_teeth(face, sitter, Tissue::lower_teeth, -0.0120F, -0.0020F, 0.0080F);

  const std::size_t first = face.mesh.vertices.size();
  const float tip = sitter.shape.depth({0, head_marks::lip_line}) - 0.0095F;
  const Vector3 radii(0.0155F, 0.0042F, 0.021F);
  const Vector3 centre(0, head_marks::lip_line - 0.0052F, tip - radii.z());
  add_ellipsoid(face.mesh, {centre, {linear({0xd9686c}), 0.3F, 0.5F}}, radii,
                4 * pieces(sitter.detail, 1.5F, 2));
  for (Vertex& vertex : std::span(face.mesh.vertices).subspan(first)) {
    vertex.finish =
        shaded(vertex.finish, std::lerp(0.15F, 0.85F, ease_between(tip - 0.04F, tip, vertex.position.z())));
  }
  face.mark_added(Tissue::tongue);
}

}  // namespace troupe
