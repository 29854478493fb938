#include "compiler/scene/scenery_lowering.h"

#include <fmt/core.h>

#include "compiler/scene/scenery_assets.h"
#include "runtime/base/text.h"
#include "runtime/scenery/furniture.h"
#include "runtime/scenery/sets.h"

namespace troupe {
namespace {

constexpr std::array<const char*, 3> prop_measures = {"width", "height", "depth"};

/// Where a screen stands unless the scene says: behind those who gather, at the height of their heads.
const Vector3 usual_screen_position(0, 0.95F, -2);

class SceneryLowering {
 public:
  SceneryLowering(const XmlElement& scene, Lowering& lowering)
      : lowering_(lowering), diagnostics_(lowering.diagnostics), assets_(scene, lowering) {}

  const std::shared_ptr<Scenery>& scenery() const { return scenery_; }

  void read_set(const XmlElement* set) {
    const XmlValue* name = set != nullptr ? set->value("name") : nullptr;
    const XmlValue* file = set != nullptr ? set->value("file") : nullptr;
    if (name != nullptr && file != nullptr)
      diagnostics_.report(Code::conflicting_values, file->span,
                          "this set has both a 'name' and a 'file'; keep one");
    if (set != nullptr && !set->faulty && name == nullptr && file == nullptr)
      diagnostics_.report(Code::missing_attribute, set->name_span, "<Set> needs a 'name' or a 'file'");
    if (name != nullptr) scenery_->set = set_named(*name);
    Structure structure = structure_of(scenery_->set);
    scenery_->places = std::move(structure.places);
    scenery_->obstacles = std::move(structure.obstacles);
    if (const auto loaded = file != nullptr && name == nullptr ? assets_.model(*file) : std::nullopt) {
      scenery_->set_model = loaded->asset;
      survey_set(*loaded->asset.model, loaded->markers, *scenery_);
    }
  }

  /// A set that could not be read might have had any place, so none that the scene names is a second mistake.
  void excuse_places(const XmlElement& scene) {
    constexpr float apart = 3;
    constexpr float usual_seat_height = 0.45F;
    lowering_.unknown_names.excuse_the_rest();
    std::vector<Place>& places = scenery_->places;
    for (const XmlElement& actor : scene.children_named("Actor")) {
      Place place;
      place.name = actor.text_or("sit", actor.text_or("at"));
      if (place.name.empty() || std::ranges::count(places, place.name, &Place::name) > 0) continue;
      place.stand.position = {apart * static_cast<float>(places.size()), apart};
      place.sight = {place.stand.position.x(), 1, apart};
      if (actor.value("sit") != nullptr) place.seat_height = usual_seat_height;
      places.push_back(std::move(place));
    }
  }

  void read_prop(const XmlElement& element) {
    const XmlValue* id = element.value("id");
    Prop prop{.id = element.text_or("id"), .kind = kind_of(element)};
    if (element.faulty) faulty_props_.insert(prop.id);
    if (const XmlValue* holder = element.value("in_hand")) prop.holder = lowering_.find_actor(*holder);
    prop.size = usual_size(prop.kind, prop.holder.has_value());
    if (prop.kind == PropKind::model) read_model(*element.value("file"), prop);
    read_size(element, prop);
    read_position(element, prop);
    const XmlValue* image = element.value("image");
    if (const auto picture = image != nullptr ? assets_.picture(*image) : std::nullopt)
      prop.showings.push_back({*picture});
    id != nullptr ? lowering_.unknown_names.declare(id->text, id->span)
                  : lowering_.unknown_names.excuse_the_rest();
    if (id != nullptr && claim(*id)) add_prop(std::move(prop), *scenery_);
  }

  void read_show(const XmlElement& show) {
    const XmlValue* on = show.value("on");
    const XmlValue* image = show.value("image");
    Prop* screen = on != nullptr ? screen_named(*on) : nullptr;
    const std::optional<PictureAsset> picture = image != nullptr ? assets_.picture(*image) : std::nullopt;
    if (screen == nullptr || !picture) return;
    const std::size_t index = screen->showings.size();
    screen->showings.push_back({*picture});
    // All props are read by now, so the screen stays where it is for as long as the scenery lasts.
    if (const XmlValue* start = show.value("start")) {
      lowering_.add_moment(*start, [kept = std::shared_ptr<Prop>(scenery_, screen), index](Time time) {
        kept->showings[index].start = time;
      });
    }
  }

 private:
  SetKind set_named(const XmlValue& name) {
    if (const std::optional<SetKind> set = find_name(set_names, lower_case(name.text))) return *set;
    Diagnostic& diagnostic = diagnostics_.report(Code::unknown_place, name.span,
                                                 fmt::format("there is no set '{}'", excerpt(name.text)));
    lowering_.assets.search().suggest(diagnostic, name, "sets",
                                      std::vector<std::string>(set_names.begin(), set_names.end()));
    diagnostic.hint("a set of your own is written <Set file=\"room.glb\"/>");
    return SetKind::studio;
  }

  PropKind kind_of(const XmlElement& element) {
    const XmlValue* written = element.value("kind");
    const XmlValue* file = element.value("file");
    const XmlValue* image = element.value("image");
    const PropKind kind = written != nullptr
                              ? find_name(prop_kind_names, written->text).value_or(PropKind::box)
                          : file != nullptr  ? PropKind::model
                          : image != nullptr ? PropKind::screen
                                             : PropKind::box;
    if (written != nullptr && file != nullptr)
      diagnostics_.report(Code::conflicting_values, file->span,
                          "this prop has both a 'kind' and a 'file'; keep one");
    if (image != nullptr && kind != PropKind::screen)
      diagnostics_.report(Code::conflicting_values, image->span,
                          "only a prop of kind 'screen' shows an image");
    return kind;
  }

  void read_model(const XmlValue& file, Prop& prop) {
    const auto loaded = assets_.model(file);
    if (!loaded) return;
    prop.model = loaded->asset;
    prop.size = extent_of(*prop.model->model).sizes();
  }

  /// A model keeps its shape in the measures that are not given, and so does a screen's face.
  void read_size(const XmlElement& element, Prop& prop) {
    const std::size_t linked = prop.kind == PropKind::model ? 3 : prop.kind == PropKind::screen ? 2 : 0;
    std::optional<float> scale;
    for (std::size_t i = 0; i < linked && !scale; ++i) {
      const float own = prop.size[static_cast<Eigen::Index>(i)];
      if (element.value(prop_measures[i]) != nullptr && own > 0)
        scale = element.number_or(prop_measures[i], own) / own;
    }
    for (std::size_t i = 0; i < prop_measures.size(); ++i) {
      float& measure = prop.size[static_cast<Eigen::Index>(i)];
      measure = element.number_or(prop_measures[i], i < linked ? scale.value_or(1) * measure : measure);
    }
    if (prop.size.maxCoeff() <= 100) return;
    diagnostics_
        .report(Code::limit_exceeded, element.name_span,
                fmt::format("this prop measures {:.0f} m, past the limit of 100 m", prop.size.maxCoeff()))
        .hint("a 'width' or a 'height' scales a model that was not made in metres");
  }

  void read_position(const XmlElement& element, Prop& prop) {
    const bool is_placed = element.value("x") != nullptr || element.value("z") != nullptr;
    Vector3 usual = prop.kind == PropKind::screen && !prop.holder ? usual_screen_position : Vector3::Zero();
    if (is_placed) usual.z() = 0;
    prop.position = {element.number_or("x", usual.x()), element.number_or("y", usual.y()),
                     element.number_or("z", usual.z())};
    prop.heading = radians(element.number_or("heading", 0));
    if (is_placed && prop.holder) {
      diagnostics_.report(Code::conflicting_values, element.value("in_hand")->span,
                          "a prop in a hand goes where the hand does; leave out 'x' and 'z'");
    }
  }

  /// A prop takes its name from a place of the set, whose furniture stays.
  bool claim(const XmlValue& id) {
    const auto [first, is_new] = ids_.emplace(id.text, id.span);
    if (is_new && !lowering_.names.contains(id.text) && lower_case(id.text) != "camera" &&
        id.text != "middle") {
      std::erase_if(scenery_->places, [&](const Place& place) { return place.name == id.text; });
      for (Obstacle& obstacle : scenery_->obstacles) {
        if (obstacle.name == id.text) obstacle.name = "set";
      }
      return true;
    }
    Diagnostic& taken = diagnostics_.report(Code::duplicate_id, id.span,
                                            fmt::format("the id '{}' is already taken", id.text));
    is_new ? taken.hint("actors, props, 'middle' and 'camera' share one set of names")
           : taken.note(first->second, "it is first given here");
    return false;
  }

  Prop* screen_named(const XmlValue& name) {
    std::vector<std::string> screens;
    for (Prop& prop : scenery_->props) {
      if (prop.kind != PropKind::screen) continue;
      if (prop.id == name.text) return &prop;
      screens.push_back(prop.id);
    }
    if (faulty_props_.contains(name.text)) return nullptr;
    Diagnostic* unknown = lowering_.unknown_names.report(
        Code::unknown_place, name, fmt::format("there is no screen '{}'", excerpt(name.text)), screens,
        diagnostics_);
    if (unknown != nullptr && screens.empty())
      unknown->hint(R"(a screen is written <Prop id="..." kind="screen"/>)");
    return nullptr;
  }

  Lowering& lowering_;
  Diagnostics& diagnostics_;
  SceneryAssets assets_;
  std::shared_ptr<Scenery> scenery_ = std::make_shared<Scenery>();
  std::map<std::string, Span> ids_;
  std::set<std::string> faulty_props_;  ///< Their kind is not to be trusted.
};

}  // namespace

void lower_scenery(const XmlElement& scene, Lowering& lowering) {
  SceneryLowering reader(scene, lowering);
  const XmlElement* set = scene.child("Set");
  const std::size_t errors = lowering.diagnostics.error_count();
  reader.read_set(set);
  if (lowering.diagnostics.error_count() > errors || (set != nullptr && set->faulty))
    reader.excuse_places(scene);
  for (const XmlElement& prop : scene.children_named("Prop")) reader.read_prop(prop);
  for (const XmlElement& show : scene.children_named("Show")) reader.read_show(show);
  clear_places(*reader.scenery());
  lowering.draft.program.scenery = reader.scenery();
}

}  // namespace troupe
