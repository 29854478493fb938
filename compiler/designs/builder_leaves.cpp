#include <fmt/core.h>

#include "compiler/designs/builder.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr std::size_t most_solids = 20'000;
constexpr float largest_measure = 1000;

Vector2 floor_vector(std::span<const double> values) {
  return Eigen::Vector2d(values[0], values[1]).cast<float>();
}

}  // namespace

std::string Workshop::Builder::name_of(const XmlElement& element, const Site& site) {
  const XmlValue* name = element.value("name");
  return name != nullptr ? scope_.filled_in(*name, site.id) : std::string(site.id);
}

void Workshop::Builder::add_solid(SolidForm form, const XmlElement& element, const Site& site) {
  Vector3 size = scope_.size(element);
  if (form == SolidForm::sheet) size.z() = 0;
  const bool is_too_many = built.structure.solids.size() == most_solids;
  if (is_too_many || size.maxCoeff() > largest_measure) {
    scope_.report(
        Code::limit_exceeded, is_too_many ? site.file->name_span : element.name_span,
        is_too_many ? "this is past the limit of 20,000 shapes" : "this shape is past the limit of 1,000 m");
    return;
  }
  // What a formula has shrunk to nothing is left out.
  if (std::min({size.x(), size.y(), form == SolidForm::sheet ? 1 : size.z()}) < 1e-5F) return;
  built.structure.solids.push_back(
      {.form = form,
       .centre = site.point({0, size.y() / 2, 0}),
       .rotation = site.rotation,
       .half_size = size / 2,
       .colour = site.colour,
       .taper = std::clamp(scope_.number(element, "taper", 1), 0.0F, 100.0F),
       .glow = site.glow,
       .gloss = site.gloss,
       .rounding = std::clamp(scope_.number(element, "round", 0), 0.0F, size.minCoeff() / 2),
       .wall = site.wall,
       .swings = site.swings});
}

void Workshop::Builder::add_place(const XmlElement& element, const Site& site) {
  Place place{name_of(element, site), site.placement()};
  if (place.name.empty()) return;
  if (element.value("seat") != nullptr)
    place.seat_height = site.origin.y() + scope_.number(element, "seat", 0);
  place.sight = site.point(scope_.point(element, "sight", {0, place.seat_height.value_or(1.4F), 0}));
  const auto in_world = [&](std::span<const double> values) -> Vector2 {
    return place.stand.position + turned(floor_vector(values), place.stand.heading);
  };
  if (const std::vector<double> berth = scope_.values(element.value("berth"), 3, 3); !berth.empty())
    place.berth = Placement{in_world(berth), place.stand.heading + radians(static_cast<float>(berth[2]))};
  if (const std::vector<double> outside = scope_.values(element.value("outside"), 2, 2); !outside.empty())
    place.outside = in_world(outside);
  if (place.berth && !place.seat_height)
    scope_.report(Code::missing_attribute, element.name_span,
                  "one sits before lying down, so a 'berth' needs a 'seat'");
  // A set may give a design's place anew, to suit the room.
  std::vector<Place>& places = built.layout.places;
  const auto namesake = std::ranges::find(places, place.name, &Place::name);
  (namesake != places.end() ? *namesake : places.emplace_back()) = std::move(place);
}

void Workshop::Builder::add_obstacle(const XmlElement& element, const Site& site) {
  const Vector3 size = scope_.size(element).cwiseMin(largest_measure);
  built.layout.obstacles.push_back({name_of(element, site), site.placement(), on_floor(size) / 2,
                                    site.origin.y(), site.origin.y() + size.y()});
}

void Workshop::Builder::add_top(const XmlElement& element, const Site& site) {
  const std::vector<double> size = scope_.values(element.value("size"), 2, 2);
  if (size.empty()) return;
  if (element.text_or("inside") == "true") {
    if (prop_ != nullptr && site.id == prop_->id) prop_->tray_height = site.origin.y();
    return;
  }
  built.layout.tabletops.push_back(
      {name_of(element, site), site.placement(), floor_vector(size).cwiseAbs().cwiseMin(largest_measure) / 2,
       site.origin.y(), element.text_or("round") == "true", element.text_or("knees") == "true"});
}

void Workshop::Builder::add_hinge(const XmlElement& element, Site site) {
  const Vector3 axis = site.rotation * Vector3::Unit(element.text_or("axis", "y").front() - 'x');
  // In a design that is only a part of something, it stays shut.
  site.swings = prop_ != nullptr && !prop_->hinge;
  if (site.swings) {
    prop_->hinge = {site.origin, axis,
                    radians(std::clamp(scope_.number(element, "angle", 0), -360.0F, 360.0F)),
                    site.point(scope_.point(element, "handle"))};
  }
  add_children(element, site);
}

void Workshop::Builder::add_grip(const XmlElement& element, const Site& site) {
  if (prop_ == nullptr || site.id != prop_->id) return;
  prop_->grip = {*find_name(grip_style_names, element.text_or("style", "side")), site.origin,
                 std::clamp(scope_.number(element, "width", 0), 0.0F, 100.0F)};
}

void Workshop::Builder::add_page(const XmlElement& element, const Site& site) {
  const std::vector<double> size = scope_.values(element.value("size"), 2, 2);
  if (prop_ == nullptr || size.empty()) return;
  const Vector2 measures = floor_vector(size).cwiseAbs().cwiseMin(largest_measure);
  const bool glows = site.glow > 0;
  prop_->page = {site.point({0, measures.y() / 2, 0}),
                 site.rotation,
                 measures,
                 scope_.colour(element, "ink", {glows ? 0xf4f6f8U : 0x23272fU}),
                 glows,
                 site.swings};
}

void Workshop::Builder::add_lamp(const XmlElement& element, const Site& site) {
  constexpr Colour warm{0xedce99};
  built.structure.lamps.push_back({site.origin, std::clamp(scope_.number(element, "reach", 1), 0.01F, 100.0F),
                                   linear(element.value("colour") != nullptr ? site.colour : warm) *
                                       std::clamp(scope_.number(element, "strength", 1), 0.0F, 100.0F)});
}

void Workshop::Builder::add_light(const XmlElement& element) {
  const auto light = [&](std::string_view colour, std::string_view strength) -> Vector3 {
    return linear(scope_.colour(element, colour, {})) *
           std::clamp(scope_.number(element, strength, 0), 0.0F, 100.0F);
  };
  Vector3 from = scope_.point(element, "from", Vector3::UnitY());
  if (from.y() <= 0) {
    scope_.report(Code::bad_value, element.value("from")->span, "the key comes from above, so Y is over 0");
    from = Vector3::UnitY();
  }
  built.lighting = {
      light("sky", "ambient"), light("bounce", "ambient"),           light("key", "strength"),
      from.normalized(),       scope_.colour(element, "zenith", {}), scope_.colour(element, "horizon", {})};
}

}  // namespace troupe
