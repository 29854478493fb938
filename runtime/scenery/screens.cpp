#include "runtime/scenery/screens.h"

namespace troupe {

const Picture* picture_at(std::span<const Showing> showings, Time time) {
  const Showing* latest = nullptr;
  for (const Showing& showing : showings) {
    if (showing.start <= time && (latest == nullptr || showing.start >= latest->start)) latest = &showing;
  }
  return latest != nullptr ? latest->picture.picture.get() : nullptr;
}

PictureCorners corners_on(const Prop& screen, const Picture& picture) {
  constexpr float clear_of_the_frame = 0.002F;
  const ImageSize size = size_of(picture).value_or(ImageSize());
  const Vector2 pixels(static_cast<float>(size.width), static_cast<float>(size.height));
  const Vector2 half = pixels * screen.size.head<2>().cwiseQuotient(pixels).minCoeff() / 2;
  const auto corner = [&](float across, float up) -> Vector3 {
    return screen.position + turn_about(Vector3::UnitY(), screen.heading) *
                                 Vector3(across * half.x(), screen.size.y() / 2 + up * half.y(),
                                         screen.size.z() / 2 + clear_of_the_frame);
  };
  return {corner(-1, 1), corner(1, 1), corner(-1, -1), corner(1, -1)};
}

}  // namespace troupe
