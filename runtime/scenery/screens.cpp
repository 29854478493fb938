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

PictureCorners corners_on(const Page& page) {
  const float clear_of_the_frame = std::min(0.002F, 0.004F * page.size.maxCoeff());
  const Vector2 half = page.size / 2;
  const auto corner = [&](float across, float up) -> Vector3 {
    return page.middle + page.rotation * Vector3(across * half.x(), up * half.y(), clear_of_the_frame);
  };
  return {corner(-1, 1), corner(1, 1), corner(-1, -1), corner(1, -1)};
}

PictureCorners corners_on(const Page& page, const Picture& picture) {
  const ImageSize size = size_of(picture).value_or(ImageSize());
  const Vector2 pixels(static_cast<float>(size.width), static_cast<float>(size.height));
  Page filled = page;
  filled.size = pixels * page.size.cwiseQuotient(pixels).minCoeff();
  return corners_on(filled);
}

}  // namespace troupe
