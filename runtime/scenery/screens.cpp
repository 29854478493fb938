#include "runtime/scenery/screens.h"

namespace troupe {

const Showing* showing_at(std::span<const Showing> showings, Time time) {
  const Showing* latest = nullptr;
  for (const Showing& showing : showings) {
    if (showing.start <= time && (latest == nullptr || showing.start >= latest->start)) latest = &showing;
  }
  return latest;
}

const Picture* picture_at(std::span<const Showing> showings, Time time) {
  const Showing* showing = showing_at(showings, time);
  return showing != nullptr && showing->image ? showing->image->picture.get() : nullptr;
}

PictureCorners corners_on(const Page& page, const Picture& picture) {
  constexpr float clear_of_the_frame = 0.002F;
  const ImageSize size = size_of(picture).value_or(ImageSize());
  const Vector2 pixels(static_cast<float>(size.width), static_cast<float>(size.height));
  const Vector2 half = pixels * page.size.cwiseQuotient(pixels).minCoeff() / 2;
  const auto corner = [&](float across, float up) -> Vector3 {
    return page.middle + page.rotation * Vector3(across * half.x(), up * half.y(), clear_of_the_frame);
  };
  return {corner(-1, 1), corner(1, 1), corner(-1, -1), corner(1, -1)};
}

}  // namespace troupe
