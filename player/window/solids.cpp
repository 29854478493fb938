#include "player/window/solids.h"

#include <numbers>

namespace troupe::window {
namespace {

/// For a normal in the picture's terms: right, down, and toward the eye.
float light_on(const Vector3& normal) {
  const Vector3 to_light = Vector3(-0.45F, -0.6F, 0.66F).normalized();
  return 0.3F + 0.7F * std::max(normal.dot(to_light), 0.0F) +
         0.2F * std::pow(1 - normal.z(), 2.0F) * std::max(normal.y(), 0.0F);
}

/// (0, ±a, ±b), and the same with the axes taken in turn.
void add_cyclic(std::vector<Vector3>& points, float a, float b) {
  for (const float first : {-a, a}) {
    for (const float second : {-b, b})
      points.insert(points.end(), {{0, first, second}, {first, second, 0}, {second, 0, first}});
  }
}

}  // namespace

Image ball_image() {
  constexpr int side = 192;
  Image image{{side, side}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Vector2 place = (Vector2(x, y) - Vector2::Constant((side - 1) / 2.0F)) / (side / 2.0F - 2);
      const Vector3 normal(place.x(), place.y(), std::sqrt(std::max(1 - place.squaredNorm(), 0.0F)));
      const auto light = static_cast<std::uint8_t>(255 * std::min(light_on(normal), 1.0F));
      const auto cover =
          static_cast<std::uint8_t>(255 * std::clamp((1 - place.norm()) * 30 + 0.5F, 0.0F, 1.0F));
      image.pixels.insert(image.pixels.end(), {light, light, light, cover});
    }
  }
  return image;
}

void draw_dodecahedron(ImDrawList& list, const Lens& lens, const Vector2& middle, float radius,
                       ImU32 colour) {
  constexpr float golden = std::numbers::phi_v<float>;
  std::vector<Vector3> corners;
  corners.reserve(20);
  for (int i = 0; i < 8; ++i) corners.emplace_back((i & 1) * 2 - 1, (i & 2) - 1, (i & 4) / 2 - 1);
  add_cyclic(corners, 1 / golden, golden);
  std::vector<Vector3> faces;
  add_cyclic(faces, golden, 1);
  const auto seen = [&](const Vector3& way) -> Vector3 {
    return Vector3(way.dot(lens.right()), -way.dot(lens.up()), -way.dot(lens.ahead())).normalized();
  };
  for (const Vector3& face : faces) {
    const Vector3 normal = seen(face);
    if (normal.z() <= 0.01F) continue;
    std::ranges::sort(corners, std::greater(), [&](const Vector3& corner) { return corner.dot(face); });
    std::array<ImVec2, 5> outline;
    Vector2 centre = Vector2::Zero();
    for (std::size_t i = 0; i < outline.size(); ++i) {
      outline[i] = to_imgui(middle + radius * seen(corners[i]).head<2>());
      centre += from_imgui(outline[i]) / outline.size();
    }
    std::ranges::sort(outline, {}, [&](const ImVec2& point) {
      return std::atan2(point.y - centre.y(), point.x - centre.x());
    });
    list.AddConvexPolyFilled(outline.data(), outline.size(), shaded(colour, light_on(normal)));
    list.AddPolyline(outline.data(), outline.size(), faded(shaded(colour, 1.25F), 0.55F), ImDrawFlags_Closed,
                     1);
  }
}

}  // namespace troupe::window
