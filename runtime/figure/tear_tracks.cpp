#include "runtime/figure/tear_tracks.h"

#include "runtime/figure/head_shape.h"

namespace troupe {
namespace {

/// Lengths are metres in head space. Tears are drawn larger than life, so that a medium shot shows them.
struct TearShape {
  float below_lid = 0.0012F;
  float outward = 0.003F;  ///< Of the pupil, where a tear starts.
  float bow = 0.006F;      ///< How much further out it passes over the cheek.
  float end = -0.076F;     ///< Y.
  float streak = 0.0017F;  ///< These three are half widths.
  float pool = 0.0050F;
  float drop = 0.0024F;
  float drop_length = 0.075F;  ///< A share of the track.
  float thickness = 0.0018F;
  float lift = 0.0004F;
  PerSide<double> drop_seconds = {{2.3, 2.9}};
  PerSide<float> length = {{1, 0.78F}};  ///< Shares of the way to the end.
  Vector3 colour{0.58F, 0.78F, 0.98F};   ///< On the fairest skin. Water is clear, so darker skin darkens it.
};

const TearShape tear_shape;

constexpr VertexIndex tear_rows = 40;
constexpr VertexIndex tear_columns = 5;

float tear_half_width(const Tears& tears, Side side, float along) {
  const auto swelling = [&](float middle) {
    return bell({along, 0}, {middle, 0}, {tear_shape.drop_length, 1});
  };
  // A drop gathers speed, and is out of sight both as it sets out and as it ends.
  const auto rolled =
      static_cast<float>(std::fmod(to_seconds(tears.time) / tear_shape.drop_seconds[side], 1.0));
  const float drops =
      std::max(swelling(tears.run - tear_shape.drop_length), swelling(1.7F * rolled * rolled - 0.3F));
  const float tip = std::sqrt(std::clamp((tears.run - along) / tear_shape.drop_length, 0.0F, 1.0F));
  return tears.wetness * tip *
         (tear_shape.streak + tear_shape.pool * swelling(0) + tear_shape.drop * drops * ease(8 * along));
}

}  // namespace

TearTracks::TearTracks(const Mesh& face, const Proportions& body) : scale_(body.head_scale) {
  const float start = head_marks::lower_lid + body.face.eyes.lower_lid - tear_shape.below_lid;
  std::vector<Triangle> near;
  std::ranges::copy_if(face.triangles, std::back_inserter(near), [&](const Triangle& corners) {
    const Vector3& point = face.vertices[corners[0]].position;
    return point.z() > 0 && point.y() < head_marks::brow && std::abs(point.x()) > head_marks::eye_x / 4;
  });
  for (const Side side : both_sides) {
    for (std::size_t i = 0; i < spots_[side].size(); ++i) {
      const float along =
          tear_shape.length[side] * static_cast<float>(i) / static_cast<float>(spots_[side].size() - 1);
      const float x = head_marks::eye_x + tear_shape.outward + tear_shape.bow * std::sin(0.8F * pi * along);
      spots_[side][i] = spot_at(face, near, {outward(side) * x, std::lerp(start, tear_shape.end, along)});
    }
  }
}

TearTracks::Spot TearTracks::spot_at(const Mesh& face, std::span<const Triangle> triangles,
                                     const Vector2& place) {
  Spot found;
  float nearest = -HUGE_VALF;
  for (const Triangle& corners : triangles) {
    const auto corner = [&](std::size_t i) -> const Vector3& { return face.vertices[corners[i]].position; };
    const auto area = [&](std::size_t from, std::size_t to) {
      return (corner(from).x() - place.x()) * (corner(to).y() - place.y()) -
             (corner(from).y() - place.y()) * (corner(to).x() - place.x());
    };
    const Vector3 areas(area(1, 2), area(2, 0), area(0, 1));
    if (areas.minCoeff() < 0 || areas.sum() == 0) continue;
    const Vector3 shares = areas / areas.sum();
    const float depth = shares.dot(Vector3(corner(0).z(), corner(1).z(), corner(2).z()));
    if (depth > nearest) found = {corners, shares};
    nearest = std::max(nearest, depth);
  }
  return found;
}

Mesh TearTracks::mesh(const Finish& skin) {
  constexpr std::array<float, tear_columns> water = {0.35F, 0.75F, 0.9F, 0.75F, 0.35F};
  const Finish wet{std::min(std::sqrt(1.3F * skin.colour.x()), 1.0F) * tear_shape.colour, 1, 0};
  Mesh mesh;
  for (VertexIndex row = 0; row < both_sides.size() * tear_rows; ++row) {
    for (VertexIndex column = 0; column < tear_columns; ++column) {
      const VertexIndex at = add_vertex(mesh, {.finish = blend(skin, wet, water[column])});
      if (row % tear_rows > 0 && column > 0)
        add_quad(mesh, {at - 1, at, at - tear_columns, at - tear_columns - 1});
    }
  }
  return mesh;
}

PosedVertex TearTracks::skin_along(Side side, float along, std::span<const PosedVertex> face) const {
  const std::span<const Spot> spots = spots_[side];
  const float place = std::clamp(along, 0.0F, 1.0F) * static_cast<float>(spots.size() - 1);
  const std::size_t first = std::min(static_cast<std::size_t>(place), spots.size() - 2);
  PosedVertex skin{Vector3::Zero(), Vector3::Zero()};
  for (const std::size_t spot : {first, first + 1}) {
    const float weight = 1 - std::abs(place - static_cast<float>(spot));
    for (std::size_t i = 0; i < 3; ++i) {
      const float share = weight * spots[spot].shares[static_cast<Eigen::Index>(i)];
      skin.position += share * face[spots[spot].corners[i]].position;
      skin.normal += share * face[spots[spot].corners[i]].normal;
    }
  }
  return {skin.position, skin.normal.normalized()};
}

void TearTracks::place(const Tears& tears, std::span<const PosedVertex> face,
                       std::vector<PosedVertex>& posed) const {
  posed.clear();
  if (tears.run <= 0 || tears.wetness <= 0) return;
  for (const Side side : both_sides) {
    const Vector3 up = skin_along(side, 0, face).position - skin_along(side, 1, face).position;
    for (VertexIndex row = 0; row < tear_rows; ++row) {
      const float along = tears.run * static_cast<float>(row) / (tear_rows - 1);
      const auto [middle, out] = skin_along(side, along, face);
      const Vector3 across = up.cross(out).normalized();
      const float half_width = tear_half_width(tears, side, along);
      const float height = row == 0 ? 0 : std::min(0.6F * half_width, tear_shape.thickness);
      for (VertexIndex column = 0; column < tear_columns; ++column) {
        const float angle = pi * static_cast<float>(column) / (tear_columns - 1);
        const Vector3 sideways = -std::cos(angle) * across;
        posed.push_back(
            {middle + scale_ * (half_width * sideways + (tear_shape.lift + height * std::sin(angle)) * out),
             (0.6F * sideways + out).normalized()});
      }
    }
  }
}

}  // namespace troupe
