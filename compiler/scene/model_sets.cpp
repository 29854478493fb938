#include "compiler/scene/model_sets.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/scenery/models.h"
#include "runtime/scenery/set_report.h"

namespace troupe {
namespace {

void move_facets(std::vector<Facet>& facets, const ModelFit& fit) {
  const Eigen::Affine3f transform = transform_of(fit);
  for (Facet& facet : facets) {
    for (Vector3& corner : facet.corners) corner = transform * corner;
  }
}

/// One warning says all that was assumed, and its fix writes that down.
void report_assumptions(const XmlElement& set, const ModelFit& fit, const LengthUnit& unit,
                        Diagnostics& diagnostics) {
  std::vector<std::string> assumed;
  std::string attributes;
  const auto assume = [&](bool is_odd, const char* attribute, const std::string& value, std::string words) {
    if (!is_odd || set.value(attribute) != nullptr) return;
    assumed.push_back(std::move(words));
    attributes += fmt::format(" {}=\"{}\"", attribute, value);
  };
  const std::string floor = fmt::format("{:g}", std::round(fit.floor * 1000) / 1000);
  assume(fit.unit != 1, "unit", std::string(unit.name), fmt::format("to be in {}", unit.plural));
  assume(fit.is_z_up, "up", "z", "to have Z up");
  assume(fit.floor != 0, "floor", floor, fmt::format("to have its floor at a height of {} m", floor));
  const XmlValue& file = *set.value("file");
  // A model that is checked by itself has no element to write them in, and its report tells of them.
  if (assumed.empty() || text_of(set.name_span) != set.name) return;
  diagnostics
      .report(Code::assumed_fit, file.span,
              fmt::format("'{}' is taken {}", excerpt(file.text), list_words(assumed, "and")))
      .hint(fmt::format("if that is right, write{}; otherwise write the right values", attributes))
      .fix(set.name_span, set.name + attributes, false);
}

}  // namespace

const LengthUnit* unit_given(const XmlElement& element) {
  const auto* unit = std::ranges::find(length_units, element.text_or("unit"), &LengthUnit::name);
  return unit != length_units.end() ? unit : nullptr;
}

void build_model_set(const XmlElement& set, const SceneryAssets::LoadedModel& loaded, Scenery& scenery,
                     Diagnostics& diagnostics) {
  std::vector<Facet> facets = facets_of(*loaded.asset.model);
  ModelFit fit{.is_z_up = set.value("up") != nullptr ? set.text_or("up") == "z" : seems_z_up(facets)};
  move_facets(facets, fit);
  const LengthUnit& unit = unit_given(set) != nullptr ? *unit_given(set) : likely_unit_of_set(facets);
  move_facets(facets, {.unit = fit.unit = unit.metres});
  const Eigen::AlignedBox3f extent = extent_of(facets);
  if (std::max(extent.max().maxCoeff(), -extent.min().minCoeff()) > limits::coordinate) {
    diagnostics
        .report(
            Code::limit_exceeded, set.value("file")->span,
            fmt::format("in {}, this set reaches past the limit of 10,000 m from the origin", unit.plural))
        .hint("give its 'unit', or move it to the origin and export it again");
    return;
  }
  std::vector<ModelMarker> markers = loaded.markers;
  for (ModelMarker& marker : markers)
    marker = {marker.name, transform_of(fit) * marker.position, transform_of(fit).linear() * marker.front};
  FloorWishes wishes;
  if (set.value("floor") != nullptr) wishes.height = set.number_or("floor", 0);
  if (set.value("middle_x") != nullptr || set.value("middle_z") != nullptr)
    wishes.middle = Vector2(set.number_or("middle_x", 0), set.number_or("middle_z", 0));
  SetSurvey survey = survey_set(std::move(facets), markers, wishes);
  fit.floor = survey.floor.height;
  report_assumptions(set, fit, unit, diagnostics);

  Model model = *loaded.asset.model;
  fit_model(fit, model);
  scenery.set_model = loaded.asset;
  scenery.set_model->fit = fit;
  scenery.set_model->report = report_on_set(model, fit, survey);
  static_cast<Layout&>(scenery) = std::move(survey.layout);
  if (survey.floor.is_inside)
    scenery.structure = std::make_shared<const Structure>(Structure{.walls = outer_walls(model)});
  scenery.set_model->model = std::make_shared<const Model>(std::move(model));
}

}  // namespace troupe
