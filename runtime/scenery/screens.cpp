#include "runtime/scenery/screens.h"

#include "runtime/base/text.h"
#include "runtime/scenery/prop_pose.h"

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

std::optional<ScreenSpot> spot_named(std::string_view name) {
  const std::size_t sign = name.find('@');
  const std::size_t comma = name.find(',', sign);
  if (comma == std::string_view::npos) return std::nullopt;
  const std::optional<double> across = parse_number(trim(name.substr(sign + 1, comma - sign - 1)));
  const std::optional<double> down = parse_number(trim(name.substr(comma + 1)));
  if (!across || !down || std::min(*across, *down) < 0 || std::max(*across, *down) > 1) return std::nullopt;
  return ScreenSpot{trim(name.substr(0, sign)), {static_cast<float>(*across), static_cast<float>(*down)}};
}

Vector3 point_on_screen(const Prop& screen, const Vector2& shares) {
  const auto shown = std::ranges::find_if(
      screen.showings, [](const Showing& each) { return each.image && each.image->picture; });
  const PictureCorners corners = shown != screen.showings.end()
                                     ? corners_on(*screen.page, *shown->image->picture)
                                     : corners_on(*screen.page);
  return point_in(resting_pose(screen, screen).frame, corners[0] + shares.x() * (corners[1] - corners[0]) +
                                                          shares.y() * (corners[2] - corners[0]));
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
