#include "runtime/scenery/set_report.h"

#include <fmt/core.h>

#include "runtime/avatar/report.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// To a centimetre, with no sign on a zero.
std::string in_metres(float length) { return fmt::format("{:.2f}", std::round(100 * length) / 100 + 0.0F); }

std::string spot_in_words(const Vector2& spot) {
  return fmt::format("x {}, z {}", in_metres(spot.x()), in_metres(spot.y()));
}

std::string chosen_rows(const ModelFit& fit, const FoundFloor& floor) {
  const auto* unit = std::ranges::find(length_units, fit.unit, &LengthUnit::metres);
  std::string text =
      "Chosen\n" + report_row("unit", fmt::format("{}, with {} up. The attributes unit and up change this.",
                                                  unit->plural, fit.is_z_up ? "Z" : "Y"));
  text += report_row(
      "floor",
      floor.is_own
          ? fmt::format("{} m up in the file. The attribute floor changes this.", in_metres(fit.floor))
          : R"(It has none, and stands on the studio's. Furniture can be moved and turned as a <Prop file="...">.)");
  return text + report_row("middle",
                           fmt::format(
                               "{}, {}, with {} m of room. The attributes middle_x and middle_z change this.",
                               spot_in_words(floor.middle), floor.is_inside ? "indoors" : "in the open",
                               floor.room > 10 ? "over 10" : in_metres(floor.room)));
}

std::string place_row(const Place& place, const Layout& layout) {
  const auto top = std::ranges::find(layout.tabletops, place.name, &Tabletop::name);
  if (top != layout.tabletops.end()) {
    return report_row(place.name,
                      fmt::format("a top of {} by {} m, {} m high, at {}", in_metres(2 * top->half_size.x()),
                                  in_metres(2 * top->half_size.y()), in_metres(top->height),
                                  spot_in_words(top->place.position)));
  }
  const std::string kind = place.seat_height ? fmt::format("a seat {} m high", in_metres(*place.seat_height))
                           : place.outside   ? "where people come and go"
                                             : "an empty node";
  return report_row(excerpt(place.name),
                    fmt::format("{}, at {}, with a heading of {}", kind, spot_in_words(place.stand.position),
                                std::lround(degrees(place.stand.heading))));
}

}  // namespace

std::string report_on_set(const Model& model, const ModelFit& fit, const SetSurvey& survey) {
  const Vector3 size = extent_of(model).sizes();
  std::size_t triangles = 0;
  for (const Surface& surface : model.surfaces) triangles += surface.mesh.triangles.size();
  std::string text = fmt::format("a set, {} m wide, {} m deep and {} m high, of {} triangles\n",
                                 in_metres(size.x()), in_metres(size.z()), in_metres(size.y()), triangles) +
                     chosen_rows(fit, survey.floor);
  const Layout& layout = survey.layout;
  if (layout.places.size() > 1) text += "Places\n";
  for (const Place& place : std::span(layout.places).subspan(1)) text += place_row(place, layout);
  std::string missing;
  const bool has_seats =
      std::ranges::any_of(layout.places, [](const Place& place) { return place.seat_height.has_value(); });
  if (!has_seats)
    missing += report_row(
        "seats",
        R"(None has clear floor before it. Put an empty node called seat1 on one, or add a <Prop kind="chair">.)");
  if (layout.tabletops.empty())
    missing += report_row(
        "tops",
        R"(Things will be put on the floor or on seats, unless the scene has a <Prop kind="table">.)");
  for (const Tabletop& top : layout.tabletops) {
    const auto is_at_it = [&](const Place& place) {
      return place.seat_height && distance_to(top, place.stand.position) < 0.8F;
    };
    if (top.has_knee_room && std::ranges::none_of(layout.places, is_at_it))
      missing += report_row(
          "seats at " + top.name,
          R"(A chair that is under a table is no seat, since it cannot be pulled out. Move it 30 cm clear in the model, or put a <Prop kind="chair"> in its place.)");
  }
  if (const LengthUnit& handy = likely_unit_of_prop(size / fit.unit, true);
      !has_seats && layout.tabletops.empty())
    missing += report_row("furniture",
                          fmt::format("If this is a prop to hold, it is taken to be in {}, and is {} m high.",
                                      handy.plural, in_metres(handy.metres * size.y() / fit.unit)));
  if (!survey.floor.is_own)
    missing +=
        report_row("bones", "If this is meant for an avatar, name its bones in a .bones file beside it.");
  return text + (missing.empty() ? "" : "Missing\n" + missing);
}

}  // namespace troupe
