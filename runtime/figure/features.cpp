#include "runtime/base/curves.h"
#include "runtime/figure/anatomy.h"
#include "runtime/figure/face.h"
#include "runtime/figure/finishes.h"

/// Brows, ears and beards.
namespace troupe {
namespace {

void add_pair(Face& face, const Mesh& left, Tissue tissue) {
  append(face.mesh, left);
  append(face.mesh, mirrored(left));
  face.mark_added(tissue);
}

/// A tapering tuft that lies on the left of the face. `path` gives X, Y and the half height along it.
Mesh tuft(const Sitter& sitter, const Finish& finish, float thickness,
          const std::function<Vector3(float)>& path) {
  Mesh mesh;
  add_sheet(mesh, pieces(sitter.detail, 6, 4), pieces(sitter.detail, 1.4F, 2), [&](float u, float v) {
    const float along = (1 - std::cos(pi * u)) / 2;
    const Vector3 middle = path(along);
    const float fullness = std::max(std::sqrt(std::max(std::sin(pi * u), 0.0F)), 0.02F);
    const Vector2 place(middle.x(), middle.y() - middle.z() * fullness * std::cos(pi * v));
    const float lift = 0.0005F + thickness * fullness * std::sin(pi * v);
    return Vertex{{place.x(), place.y(), sitter.shape.depth(place) + lift}, finish};
  });
  return mesh;
}

void add_full_beard(Face& face, const Sitter& sitter, const Finish& finish) {
  const int rows = pieces(sitter.detail, 5, 4);
  add_sheet(face.mesh, 2 * pieces(sitter.detail, 8), rows, [&](float u, float v) {
    const float bearing = radians(96) * (2 * u - 1);
    const float side = degrees(std::abs(bearing));
    const float top = -0.0845F + 0.028F * ease_between(14, 44, side) + 0.058F * ease_between(50, 86, side);
    const float y = std::lerp(head_marks::chin + 0.0002F, top, 1 - std::cos(pi / 2 * v));
    const float edge = std::sqrt(ease_between(1, 0.7F, v) * ease_between(96, 86, side));
    const float lift = 0.0003F + edge * std::lerp(0.008F, 0.003F, ease_between(-0.1F, -0.03F, y));
    return Vertex{sitter.shape.point(bearing, y) + lift * sitter.shape.normal(bearing, y), finish};
  });
  face.mark_added(Tissue::skin);
}

}  // namespace

void add_brows(Face& face, const Sitter& sitter) {
  const float masculine = sitter.body.masculine;
  const BrowForm& form = sitter.body.face.brows;
  Finish finish = shaded(hair_finish(sitter.looks), 0.55F);
  finish.gloss = 0.05F;
  // Fair brows would not be seen against the skin.
  finish.colour *= std::min(1.0F, 0.24F / finish.colour.maxCoeff());
  const Mesh brow = tuft(sitter, finish, 0.0014F, [&](float along) {
    const float arch = std::sin(pi * std::pow(along, 1.1F) * 0.94F);
    // Whatever its arch, a brow keeps its mean height.
    const float bend = (0.0054F - 0.0018F * masculine) * (arch + (form.arch - 1) * (arch - 0.6F));
    const float y = head_marks::brow - 0.0018F + (form.slant - 0.0036F) * along + bend;
    const float half_height =
        form.thickness * (0.0030F + 0.0016F * masculine) * (1.12F - 0.55F * along * along);
    return Vector3(std::lerp(0.0175F, 0.0610F, along), y, half_height);
  });
  add_pair(face, brow, Tissue::skin);
}

void add_ears(Face& face, const Sitter& sitter) {
  // From the back of the ear over its rim and down into its hollow: the radius, and the height.
  constexpr std::array<std::array<float, 2>, 8> profile = {{{0.55F, -0.012F},
                                                            {0.92F, -0.003F},
                                                            {1, 0.0008F},
                                                            {0.94F, 0.0036F},
                                                            {0.78F, 0.0042F},
                                                            {0.64F, 0.0016F},
                                                            {0.42F, -0.0012F},
                                                            {0.001F, -0.0026F}}};
  const Vector3 centre(head_marks::half_width + 0.0025F, -0.017F, -0.012F);
  const Vector3 back = Vector3(0.55F, 0, -0.83F).normalized();
  const Vector3 up = Vector3(0.14F, 1, -0.12F).normalized();
  const Vector3 out = back.cross(up);
  const Finish skin = skin_finish(sitter.looks);
  const Finish hollow{skin.colour.cwiseProduct(Vector3(0.9F, 0.62F, 0.6F)), 0.05F, 1};
  Mesh ear;
  add_tube(ear, pieces(sitter.detail, 7, 6), profile.size() - 1, [&](float u, float v) {
    const auto [radius, height] = profile[static_cast<std::size_t>(std::lround(v * (profile.size() - 1)))];
    const float rise = std::sin(2 * pi * u);
    const Vector3 round = (0.0145F + 0.003F * rise) * std::cos(2 * pi * u) * back + 0.0225F * rise * up;
    return Vertex{centre + radius * round + height * out,
                  blend(skin, hollow, 0.15F + 0.85F * ease_between(0.55F, 0.9F, v))};
  });
  add_pair(face, ear, Tissue::ear);
}

void add_beard(Face& face, const Sitter& sitter) {
  if (sitter.looks.beard == Beard::none) return;
  Finish finish = shaded(hair_finish(sitter.looks), 0.9F);
  finish.gloss = 0.12F;
  const Mesh moustache = tuft(sitter, finish, 0.0045F, [&](float along) {
    return Vector3(std::lerp(-0.004F, 0.034F * sitter.body.face.lips.width, along),
                   -0.0555F - 0.0095F * along * along, 0.0085F - 0.0035F * along);
  });
  add_pair(face, moustache, Tissue::skin);
  if (sitter.looks.beard == Beard::full) add_full_beard(face, sitter, finish);
}

}  // namespace troupe
