#include "compiler/scene/prop_lowering.h"

#include <fmt/core.h>

#include "compiler/scene/model_sets.h"
#include "runtime/base/text.h"
#include "runtime/motion/stowing.h"
#include "runtime/scenery/models.h"
#include "runtime/scenery/sets.h"

namespace troupe {
namespace {

constexpr float largest_prop = 100;
constexpr float largest_to_lift = 0.7F;  ///< Of a model, unless its prop is given a grip.
constexpr std::size_t longest_text = 2000;

Vector3 size_asked(const XmlElement& element) {
  return {element.number_or("width", 0), element.number_or("height", 0), element.number_or("depth", 0)};
}

/// Metres for each of the file's units.
float scale_of(const Vector3& own, const XmlElement& element, Diagnostics& diagnostics) {
  const Vector3 asked = size_asked(element);
  for (Eigen::Index i = 0; i < 3; ++i) {
    if (asked[i] == 0 || own[i] == 0) continue;
    if (const XmlValue* unit = element.value("unit"))
      diagnostics.report(Code::conflicting_values, unit->span,
                         "this prop has both a 'unit' and a size; keep one");
    return asked[i] / own[i];
  }
  if (const LengthUnit* given = unit_given(element)) return given->metres;
  const bool is_handy = element.text_or("on", "floor") != "floor" ||
                        std::ranges::any_of(std::array{"in_hand", "in_pocket", "grip", "purpose"},
                                            [&](const char* name) { return element.value(name) != nullptr; });
  const LengthUnit& unit = likely_unit_of_prop(own, is_handy);
  if (unit.metres != 1) {
    const XmlValue& file = *element.value("file");
    diagnostics
        .report(Code::assumed_fit, file.span,
                fmt::format("'{}' is taken to be in {}, which makes it {:.2f} m high", excerpt(file.text),
                            unit.plural, unit.metres * own.y()))
        .hint(fmt::format("if that is right, write unit=\"{}\"; otherwise give its 'unit' or its 'height'",
                          unit.name))
        .fix(element.name_span, fmt::format("Prop unit=\"{}\"", unit.name), false);
  }
  return unit.metres;
}

/// A model keeps its shape in the measures that are not given. Its empty nodes say what a design's elements
/// do, and with none its seats and tops are found by their shapes.
void build_model(const SceneryAssets::LoadedModel& loaded, const XmlElement& element, BuiltProp& built,
                 Diagnostics& diagnostics) {
  Prop& prop = built.prop;
  prop.kind = "model";
  prop.model = loaded.asset;
  const Eigen::AlignedBox3f extent = extent_of(*prop.model->model);
  const Vector3 own = extent.sizes();
  const Vector3 asked = size_asked(element);
  prop.size = (asked.array() > 0).select(asked, scale_of(own, element, diagnostics) * own);
  const auto marker = [&](std::string_view name) -> std::optional<Vector3> {
    const auto found = std::ranges::find_if(
        loaded.markers, [&](const ModelMarker& each) { return lower_case(each.name) == name; });
    if (found == loaded.markers.end()) return std::nullopt;
    const Vector3 base(extent.center().x(), extent.min().y(), extent.center().z());
    return (found->position - base)
        .cwiseProduct(prop.size.cwiseQuotient(own.cwiseMax(1e-6F)))
        .cwiseMin(prop.size)
        .cwiseMax(-prop.size);
  };
  const std::vector<Facet> facets = facets_of({.surfaces = surfaces_of(prop)});
  const std::optional<Vector3> grip = marker("grip");
  const std::optional<Vector3> seat = marker("seat");
  const std::optional<Vector3> top = marker("top");
  if (grip || element.value("grip") != nullptr || (!seat && prop.size.maxCoeff() <= largest_to_lift)) {
    prop.grip = usual_grip(prop.size, find_name(grip_style_names, element.text_or("grip")));
    if (!grip) fit_grip(facets, *prop.grip);
    prop.grip->middle = grip.value_or(prop.grip->middle);
  }
  if (!seat && !top && prop.size.maxCoeff() <= largest_prop) built.layout = survey_prop(facets, prop.id);
  if (seat) built.layout.places.push_back({prop.id, {on_floor(*seat)}, *seat, seat->y()});
  if (top)
    built.layout.tabletops.push_back(
        {prop.id, {}, on_floor(prop.size) / 2, top->y(), false, top->y() < 0.8F});
}

void build_design(const XmlValue& kind, const SearchPath& folders, Workshop& workshop, WrittenProp& made) {
  const XmlElement& element = *made.element;
  const XmlElement* design = workshop.files().design(kind, folders);
  made.is_faulty |= design == nullptr;
  if (design == nullptr) return;
  const bool is_handy = element.value("in_hand") != nullptr || element.text_or("on", "floor") != "floor";
  made.usual_position = workshop.usual_position(*design, is_handy);
  const float lift = element.number_or("y", made.usual_position && !is_handy ? made.usual_position->y() : 0);
  static_cast<BuiltProp&>(made) = workshop.build_prop(*design, {.id = made.prop.id,
                                                                .size = size_asked(element),
                                                                .colour = workshop.colour_of(element),
                                                                .is_handy = is_handy,
                                                                .lift = lift});
}

void read_behaviour(const XmlElement& element, WrittenProp& made, Lowering& lowering) {
  Prop& prop = made.prop;
  const auto refuse = [&](const char* attribute, bool is_wrong, std::string message) {
    if (const XmlValue* value = element.value(attribute); value != nullptr && is_wrong && !made.is_faulty)
      lowering.diagnostics.report(Code::conflicting_values, value->span, std::move(message));
  };
  refuse("colour", prop.model.has_value(), "a model keeps its own colours");
  refuse("unit", !prop.model, "only a model has a unit; a 'width' or a 'height' scales this prop");
  refuse("open", !prop.hinge, "this kind of prop has nothing that opens");
  refuse("image", !prop.page, "only a prop with a page, such as a 'screen', shows an image");
  refuse("text", !prop.page,
         "only a prop with a page, such as 'paper', a 'whiteboard' or a 'screen', shows text");
  if (element.value("open") != nullptr) prop.is_open = element.text_or("open") == "true";
  if (element.value("purpose") != nullptr)
    prop.purpose = find_name(purpose_names, element.text_or("purpose"));
  if (const XmlValue* holder = element.value("in_hand")) prop.holder = lowering.find_actor(*holder);
  if (const XmlValue* owner = element.value("in_pocket")) {
    if (const std::optional<Id<Actor>> actor = lowering.find_actor(*owner))
      prop.rides_on = pocket_of(lowering.draft.program.actors[actor->index]);
    refuse("in_pocket", !fits_in_pocket(prop),
           "only a small thing, such as a phone, a card, money or keys, goes in a pocket");
  }
  const std::optional<GripStyle> style = find_name(grip_style_names, element.text_or("grip"));
  if ((style && (!prop.grip || prop.grip->style != *style)) ||
      (!prop.grip && (prop.holder || made.is_faulty)))
    prop.grip = usual_grip(prop.size, style);
  // A prop whose kind is misspelt can do anything, so that the one mistake gives one message.
  if (made.is_faulty && !prop.hinge) prop.hinge.emplace();
}

}  // namespace

std::optional<Showing> read_showing(const XmlElement& element, SceneryAssets& assets,
                                    Diagnostics& diagnostics) {
  const XmlValue* image = element.value("image");
  const XmlValue* text = element.value("text");
  if (image != nullptr && text != nullptr)
    diagnostics.report(Code::conflicting_values, text->span,
                       "this has both an 'image' and a 'text'; keep one");
  if (text != nullptr && count_code_points(text->text) > longest_text)
    diagnostics.report(Code::limit_exceeded, text->span, "this text is past the limit of 2,000 characters");
  if (image == nullptr) return text != nullptr ? std::optional(Showing{.text = text->text}) : std::nullopt;
  const std::optional<PictureAsset> picture = assets.picture(*image);
  return picture ? std::optional(Showing{picture}) : std::nullopt;
}

WrittenProp read_prop(const XmlElement& element, const SearchPath& folders, Workshop& workshop,
                      SceneryAssets& assets, Lowering& lowering) {
  WrittenProp made;
  made.element = &element;
  made.is_faulty = element.faulty;
  made.prop.id = element.text_or("id");
  const XmlValue* kind = element.value("kind");
  const XmlValue* file = element.value("file");
  if (kind != nullptr && file != nullptr)
    lowering.diagnostics.report(Code::conflicting_values, file->span,
                                "this prop has both a 'kind' and a 'file'; keep one");
  if (kind == nullptr && file != nullptr && extension_of(file->text) != ".design") {
    const std::optional<SceneryAssets::LoadedModel> loaded = assets.model(*file);
    if (loaded) build_model(*loaded, element, made, lowering.diagnostics);
    made.is_faulty |= !loaded;
    made.usual_position = Vector3::Zero();
  } else {
    const XmlValue usual{element.value("image") != nullptr  ? "screen"
                         : element.value("text") != nullptr ? "paper"
                                                            : "box",
                         element.name_span};
    build_design(kind != nullptr ? *kind : file != nullptr ? *file : usual, folders, workshop, made);
  }
  if (made.prop.size.maxCoeff() > largest_prop) {
    lowering.diagnostics
        .report(
            Code::limit_exceeded, element.name_span,
            fmt::format("this prop measures {:.0f} m, past the limit of 100 m", made.prop.size.maxCoeff()))
        .hint("a 'unit', a 'width' or a 'height' scales a model that was not made in metres");
  }
  read_behaviour(element, made, lowering);
  complete_layout(made);
  if (const std::optional<Showing> showing = read_showing(element, assets, lowering.diagnostics))
    made.prop.showings.push_back(*showing);
  return made;
}

}  // namespace troupe
