#include "compiler/scene/scenery_lowering.h"

#include <fmt/core.h>

#include "compiler/scene/lone_designs.h"
#include "compiler/scene/model_sets.h"
#include "compiler/scene/prop_lowering.h"
#include "compiler/scene/prop_placing.h"
#include "runtime/base/text.h"
#include "runtime/scenery/sets.h"

namespace troupe {
namespace {

class SceneryLowering {
 public:
  SceneryLowering(const XmlElement& scene, Lowering& lowering)
      : lowering_(lowering),
        diagnostics_(lowering.diagnostics),
        folders_(lowering.search_path(scene)),
        assets_(scene, lowering),
        workshop_({lowering.assets, lowering.documents, lowering.diagnostics}) {
    scenery_->places.push_back({.name = "middle", .sight = {0, 1.4F, 0}});
  }

  const std::shared_ptr<Scenery>& scenery() const { return scenery_; }

  void read_set(const XmlElement& set) {
    const XmlValue* name = set.value("name");
    const XmlValue* file = set.value("file");
    if (name != nullptr && file != nullptr)
      diagnostics_.report(Code::conflicting_values, file->span,
                          "this set has both a 'name' and a 'file'; keep one");
    const XmlValue* background = set.value("background");
    if (!set.faulty && name == nullptr && file == nullptr && background == nullptr)
      diagnostics_.report(Code::missing_attribute, set.name_span, "<Set> needs a 'name' or a 'file'");
    if (name == nullptr && file != nullptr && is_design_file(file->text)) name = std::exchange(file, nullptr);
    const std::optional<Daytime> light = find_name(daytime_names, set.text_or("light"));
    // A model has no light of its own, and takes the studio's.
    const XmlValue studio{"studio", set.name_span};
    if (name != nullptr || light) build_set(name != nullptr ? *name : studio, light);
    if (const auto loaded = file != nullptr && name == nullptr ? assets_.model(*file) : std::nullopt)
      build_model_set(set, *loaded, *scenery_, diagnostics_);
    for (const char* attribute : {"unit", "up", "floor", "middle_x", "middle_z"}) {
      if (const XmlValue* value = set.value(attribute); value != nullptr && file == nullptr)
        diagnostics_.report(Code::conflicting_values, value->span,
                            fmt::format("only a set that is a model takes '{}'", attribute));
    }
    if (background == nullptr) return;
    if (scenery_->structure && !scenery_->set_model)
      diagnostics_.report(Code::conflicting_values, background->span,
                          "this set would hide the background; it is for the studio");
    scenery_->is_transparent = lower_case(background->text) == "none";
    scenery_->background =
        scenery_->is_transparent ? Colour{0xffffff} : read_background(*background, diagnostics_);
  }

  /// A set that could not be read might have had any place, so none that the scene names is a second mistake.
  void excuse_places(const XmlElement& scene) {
    constexpr float apart = 3;
    constexpr float usual_seat_height = 0.45F;
    lowering_.unknown_names.excuse_the_rest();
    for (const XmlElement& dialogue : scene.children_named("Dialogue")) {
      for (const XmlElement& action : dialogue.children) {
        for (const char* attribute : {"to", "on", "at", "from", "prop"}) {
          // With no names to offer, this only keeps the name from being reported later.
          if (const XmlValue* name = action.name != "Line" ? action.value(attribute) : nullptr)
            lowering_.unknown_names.report(Code::unknown_place, *name, "", {}, diagnostics_);
        }
      }
    }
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

  void read_props(const XmlElement& scene) {
    std::vector<WrittenProp> written;
    for (const XmlElement& element : scene.children_named("Prop")) {
      const XmlValue* id = element.value("id");
      WrittenProp prop = read_prop(element, folders_, workshop_, assets_, lowering_);
      if (prop.is_faulty) faulty_props_.insert(element.text_or("id"));
      id != nullptr ? lowering_.unknown_names.declare(id->text, id->span)
                    : lowering_.unknown_names.excuse_the_rest();
      if (id != nullptr && claim(*id)) written.push_back(std::move(prop));
    }
    place_props(written, scene, *scenery_, lowering_);
  }

  void read_show(const XmlElement& show) {
    const XmlValue* on = show.value("on");
    Prop* prop = on != nullptr ? page_named(*on) : nullptr;
    if (!show.faulty && show.value("image") == nullptr && show.value("text") == nullptr)
      diagnostics_.report(Code::missing_attribute, show.name_span, "<Show> needs an 'image' or a 'text'");
    const std::optional<Showing> showing = read_showing(show, assets_, diagnostics_);
    if (prop == nullptr || !showing) return;
    const std::size_t index = prop->showings.size();
    prop->showings.push_back(*showing);
    // All props are read by now, so this one stays where it is for as long as the scenery lasts.
    if (const XmlValue* start = show.value("start")) {
      lowering_.add_moment(*start, [kept = std::shared_ptr<Prop>(scenery_, prop), index](Time time) {
        kept->showings[index].start = time;
      });
    }
  }

 private:
  void build_set(const XmlValue& name, std::optional<Daytime> light) {
    const XmlElement* file = workshop_.files().set(name, folders_);
    if (file == nullptr) return;
    BuiltSet built = workshop_.build_set(*file, light);
    static_cast<Layout&>(*scenery_) = std::move(built.layout);
    scenery_->set = file->name_span.file->path().stem();
    scenery_->lighting = built.lighting;
    if (!built.structure.solids.empty())
      scenery_->structure = std::make_shared<const Structure>(std::move(built.structure));
    for (BuiltProp& each : built.props) {
      add_layout(each.layout, each.prop, *scenery_);
      scenery_->props.push_back(std::move(each.prop));
    }
    for (const Actor& actor : lowering_.draft.program.actors) {
      if (prop_named(scenery_.get(), actor.id) != nullptr) take_name(actor.id);
    }
  }

  /// The set's own furniture stays, under a name that no script can give.
  void take_name(const std::string& id) {
    const std::string former = "the set's " + id;
    std::erase_if(scenery_->places, [&](const Place& place) { return place.name == id; });
    const auto rename = [&](auto& things, auto name) {
      for (auto& thing : things) {
        if (thing.*name == id) thing.*name = former;
      }
    };
    rename(scenery_->obstacles, &Obstacle::name);
    rename(scenery_->tabletops, &Tabletop::name);
    rename(scenery_->props, &Prop::id);
  }

  bool claim(const XmlValue& id) {
    const auto [first, is_new] = ids_.emplace(id.text, id.span);
    if (is_new && !lowering_.names.contains(id.text) && lower_case(id.text) != "camera" &&
        id.text != "middle") {
      take_name(id.text);
      return true;
    }
    Diagnostic& taken = diagnostics_.report(Code::duplicate_id, id.span,
                                            fmt::format("the id '{}' is already taken", id.text));
    is_new ? taken.hint("actors, props, 'middle' and 'camera' share one set of names")
           : taken.note(first->second, "it is first given here");
    return false;
  }

  Prop* page_named(const XmlValue& name) {
    std::vector<std::string> screens;
    for (Prop& prop : scenery_->props) {
      if (!prop.page) continue;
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
  SearchPath folders_;
  SceneryAssets assets_;
  Workshop workshop_;
  std::shared_ptr<Scenery> scenery_ = std::make_shared<Scenery>();
  std::map<std::string, Span> ids_;
  std::set<std::string> faulty_props_;  ///< Their kind is not to be trusted.
};

}  // namespace

void lower_scenery(const XmlElement& scene, Lowering& lowering) {
  SceneryLowering reader(scene, lowering);
  const XmlElement* set = scene.child("Set");
  const std::size_t errors = lowering.diagnostics.error_count();
  if (set != nullptr) reader.read_set(*set);
  if (lowering.diagnostics.error_count() > errors || (set != nullptr && set->faulty))
    reader.excuse_places(scene);
  reader.read_props(scene);
  for (const XmlElement& show : scene.children_named("Show")) reader.read_show(show);
  lowering.draft.program.scenery = reader.scenery();
}

void choose_first_hands(Lowering& lowering) {
  // Only the lowering knows of the scenery yet.
  std::vector<Prop>& props = std::const_pointer_cast<Scenery>(lowering.draft.program.scenery)->props;
  for (Prop& prop : props) {
    if (!prop.holder) continue;
    std::optional<Side> giving;
    bool needs_right = false;
    bool needs_left = false;
    for (const DraftCue& cue : lowering.draft.cues) {
      const auto* touch =
          cue.actor == prop.holder->index && !giving ? std::get_if<TouchAction>(&cue.cue.action) : nullptr;
      if (touch == nullptr) continue;
      // One who sits reaches a shoulder with the hand on that side.
      const Actor& holder = lowering.draft.program.actors[cue.actor];
      const Vector2 partner =
          lowering.draft.program.actors[touch->partner.index].start.position - holder.start.position;
      needs_left |= touch->leads && touch->kind == TouchKind::shoulder && touch->is_any_hand &&
                    holder.seated && turned(partner, -holder.start.heading).x() > 0;
      needs_right |= touch->prop != prop.id && touch->hand == Side::right;
      if (touch->leads && touch->prop == prop.id)
        giving = touch->is_any_hand && needs_right ? Side::left : touch->hand;
    }
    const auto other = std::ranges::find_if(
        props, [&](const Prop& each) { return each.holder == prop.holder && each.hand; });
    prop.hand = other != props.end() ? opposite(*other->hand)
                                     : giving.value_or(needs_left ? Side::right : Side::left);
  }
}

}  // namespace troupe
