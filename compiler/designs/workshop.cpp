#include "compiler/designs/workshop.h"

#include "compiler/designs/builder.h"
#include "runtime/base/text.h"
#include "runtime/scenery/solid_mesh.h"

namespace troupe {

void Workshop::prepare(const Span& asked, std::optional<Daytime> light) {
  if (depth_ == 0) steps_ = 0;
  if (light || !is_prepared_) {
    for (const Daytime time : all_values<Daytime, daytime_names.size()>())
      scope_.give_everywhere(std::string(daytime_names[time]), time == light.value_or(Daytime::day) ? 1 : 0);
  }
  if (std::exchange(is_prepared_, true)) return;
  const XmlElement* palette = files_.design({"colours", asked}, {});
  if (palette == nullptr) return;
  for (const XmlElement& let : palette->children_named("Let"))
    scope_.give_everywhere(let.text_or("name"), scope_.exact(let, "value", 0));
}

namespace {

/// Without walls beside a door, the shortest way in would lead round it.
void flank_with_walls(const BuiltProp& door, Layout& layout) {
  const Vector2 half_size(2.5F, 0.1F);
  const Prop& prop = door.prop;
  if (!prop.hinge || door.layout.places.empty() || !door.layout.places.front().outside) return;
  for (const float side : {-1.0F, 1.0F}) {
    const auto beside = [&](float metres) -> Vector2 {
      return on_floor(prop.position) + turned({side * (prop.size.x() / 2 + metres), 0}, prop.heading);
    };
    if (std::ranges::none_of(layout.obstacles, [&](const Obstacle& each) {
          return distance_to({{}, each.place, each.half_size}, beside(0.3F)) < 0.3F;
        }))
      layout.obstacles.push_back(
          {"wall", {beside(half_size.x()), prop.heading}, half_size, 0, prop.size.y()});
  }
}

}  // namespace

BuiltSet Workshop::build_set(const XmlElement& set, std::optional<Daytime> light) {
  if (!light) light = find_name(daytime_names, set.text_or("light", "day"));
  prepare(set.name_span, light);
  Builder builder(*this, nullptr);
  builder.add_design(set, set, {}, {});
  if (!builder.built.lighting && light.value_or(Daytime::day) != Daytime::day) {
    const char* usual = builder.built.structure.walls.empty() ? "outdoor_light" : "indoor_light";
    if (const XmlElement* fitting = files_.design({usual, set.name_span}, {}))
      builder.add_design(*fitting, *fitting, {}, {});
  }
  for (const BuiltProp& each : builder.built.props) flank_with_walls(each, builder.built.layout);
  std::vector<Place>& places = builder.built.layout.places;
  if (std::ranges::count(places, "middle", &Place::name) == 0)
    places.insert(places.begin(), Place{.name = "middle", .sight = {0, 1.4F, 0}});
  return std::move(builder.built);
}

BuiltProp Workshop::build_prop(const XmlElement& design, const XmlElement& file, const DesignOrder& order) {
  prepare(design.name_span);
  BuiltProp made;
  Prop& prop = made.prop;
  prop.id = order.id;
  prop.kind = design.text_or("name", design.name_span.file->path().stem().string());
  prop.purpose = find_name(purpose_names, design.text_or("purpose"));
  prop.is_open = design.text_or("open") == "true";
  Builder builder(*this, &prop);
  prop.size = builder.add_design(design, file, order, {});
  prop.structure = std::move(builder.built.structure);
  made.layout = std::move(builder.built.layout);
  if (prop.size.isZero(0)) {
    for (const Solid& solid : prop.structure.solids) {
      const Eigen::AlignedBox3f extent = extent_of(solid);
      prop.size = prop.size.cwiseMax(extent.max().cwiseMax(-extent.min()).cwiseProduct(Vector3(2, 1, 2)));
    }
  }
  complete_layout(made);
  return made;
}

std::optional<Vector3> Workshop::usual_position(const XmlElement& design, bool is_handy) {
  if (design.value("at") == nullptr) return std::nullopt;
  prepare(design.name_span);
  const DesignScope::Level level(scope_, true);
  scope_.give("handy", is_handy ? 1 : 0);
  return scope_.point(design, "at");
}

std::optional<Colour> Workshop::colour_of(const XmlElement& element) {
  if (element.value("colour") == nullptr) return std::nullopt;
  prepare(element.name_span);
  return scope_.colour(element, "colour", {});
}

void complete_layout(BuiltProp& built) {
  constexpr float standing_room = 0.45F;
  Prop& prop = built.prop;
  Layout& layout = built.layout;
  if (layout.obstacles.empty())
    layout.obstacles.push_back({prop.id, {}, on_floor(prop.size) / 2, 0, prop.size.y()});
  if (std::ranges::count(layout.places, prop.id, &Place::name) == 0) {
    layout.places.insert(layout.places.begin(),
                         {prop.id,
                          {{0, prop.size.z() / 2 + standing_room}, pi},
                          {0, layout.tabletops.empty() ? prop.size.y() / 2 : layout.tabletops[0].height, 0}});
  }
  if (!prop.grip || layout.tabletops.empty()) return;
  prop.tray_height = layout.tabletops.front().height;
  layout.tabletops.clear();
}

}  // namespace troupe
