#include "compiler/scene/prop_placing.h"

#include <fmt/core.h>

#include "compiler/aml/prop_actions.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/motion/preparing.h"
#include "runtime/motion/stowing.h"
#include "runtime/scenery/resting_spots.h"
#include "runtime/scenery/sets.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct PropPlacing {
  float behind_middle = 1.6F;  ///< Where furniture with no place of its own would like to be.
  float seat_within = 0.75F;   ///< Of a table, to be at it.
};

constexpr PropPlacing prop_placing;

class PropPlacer {
 public:
  PropPlacer(const XmlElement& scene, Scenery& scenery, Lowering& lowering)
      : scene_(scene), scenery_(scenery), lowering_(lowering) {}

  /// Those of a lower rank may have others on them.
  static int rank_of(const WrittenProp& written) {
    if (written.prop.tray_height && written.prop.grip) return 2;
    if (written.prop.grip || written.element->value("on") != nullptr) return 3;
    return written.layout.tabletops.empty() ? 1 : 0;
  }

  void place(const WrittenProp& written, Prop& prop) {
    const XmlElement& element = *written.element;
    const XmlValue* on = element.value("on");
    const XmlValue* at = element.value("at");
    const bool has_spot = element.value("x") != nullptr || element.value("z") != nullptr;
    const Vector3 usual = prop.holder ? Vector3::Zero() : usual_position_of(written);
    prop.position = {element.number_or("x", has_spot ? 0 : usual.x()),
                     element.number_or("y", on != nullptr ? 0 : usual.y()),
                     element.number_or("z", has_spot ? 0 : usual.z())};
    check_choices(element, has_spot);
    if (prop.holder || element.value("in_pocket") != nullptr) {
      // It goes where the actor does.
    } else if (on == nullptr && at != nullptr && belongs_on(*at, prop)) {
      put_on(*at, false, written, prop);
    } else if (on != nullptr && on->text != "floor") {
      if (is_support(*on, prop, scenery_, lowering_)) put_on(*on, has_spot, written, prop);
    } else if (has_spot || (written.usual_position && at == nullptr)) {
      if (element.value("y") == nullptr && on == nullptr) stand_on_furniture(written, prop);
    } else if (on != nullptr || at != nullptr || !prop.grip || prop.grip->style == GripStyle::handle ||
               !put_on_any(prop)) {
      put_on_floor(written, prop);
    }
    if (element.value("heading") != nullptr) prop.heading = radians(element.number_or("heading", 0));
    // What is to be opened before anything else is done with it starts shut.
    if (const XmlElement* first = first_action_with(prop);
        first != nullptr && first->name == "Open" && element.value("open") == nullptr)
      prop.is_open = false;
    Layout layout = written.layout;
    if (const Prop* tray = prop_named(&scenery_, prop.rides_on);
        !prop.rides_on.empty() && (tray == nullptr || is_container(*tray)))
      layout.obstacles.clear();
    add_layout(layout, prop, scenery_);
  }

 private:
  /// The origin of a room from a file may be anywhere, even outside it.
  Vector3 usual_position_of(const WrittenProp& written) const {
    const Vector2 origin = scenery_.set_model && scenery_.structure
                               ? place_named(&scenery_, "middle")->stand.position
                               : Vector2::Zero();
    return written.usual_position.value_or(Vector3::Zero()) + Vector3(origin.x(), 0, origin.y());
  }

  void check_choices(const XmlElement& element, bool has_spot) {
    const XmlValue* in_hand = element.value("in_hand");
    const XmlValue* in_pocket = element.value("in_pocket");
    if (in_pocket != nullptr && (has_spot || in_hand != nullptr || element.value("on") != nullptr ||
                                 element.value("at") != nullptr)) {
      lowering_.diagnostics.report(Code::conflicting_values, in_pocket->span,
                                   "a prop in a pocket has no other place; keep one");
    } else if (in_hand != nullptr &&
               (has_spot || element.value("on") != nullptr || element.value("at") != nullptr)) {
      lowering_.diagnostics.report(
          Code::conflicting_values, in_hand->span,
          has_spot ? "a prop in a hand goes where the hand does; leave out 'x' and 'z'"
                   : "a prop in a hand goes where the hand does; leave out 'on' and 'at'");
    } else if (const XmlValue* at = element.value("at");
               at != nullptr && (has_spot || element.text_or("on", "floor") != "floor")) {
      lowering_.diagnostics.report(Code::conflicting_values, at->span,
                                   "a prop is placed by one of 'on', 'at', or 'x' and 'z'");
    } else if (const XmlValue* y = element.value("y"); y != nullptr && element.value("on") != nullptr) {
      lowering_.diagnostics.report(Code::conflicting_values, y->span,
                                   "a prop on something is as high as that is; leave out 'y'");
    }
    if (in_hand != nullptr && ++in_hands_[in_hand->text] > both_sides.size()) {
      lowering_.diagnostics
          .report(Code::bad_handling, in_hand->span,
                  fmt::format("'{}' already has a prop in each hand", in_hand->text))
          .hint("put this one on furniture with 'on'");
    }
  }

  void stand_on_furniture(const WrittenProp& written, Prop& prop) const {
    const bool is_seat = std::ranges::any_of(
        written.layout.places, [](const Place& place) { return place.seat_height.has_value(); });
    for (const Tabletop& table : scenery_.tabletops) {
      if (!is_seat && distance_to(table, on_floor(prop.position)) < 0 &&
          on_floor(prop.size).prod() < 2 * table.half_size.prod())
        prop.position.y() = std::max(prop.position.y(), table.height);
    }
  }

  /// A small thing at a table or a fridge is on it or in it, and not on the floor.
  bool belongs_on(const XmlValue& at, const Prop& prop) const {
    const Place* place = place_named(&scenery_, at.text);
    return prop.grip && prop.grip->style != GripStyle::handle && place != nullptr && !place->seat_height &&
           std::ranges::count(supports_for(prop, scenery_), at.text) > 0;
  }

  const XmlElement* first_action_with(const Prop& prop) const {
    for (const XmlElement& dialogue : scene_.children_named("Dialogue")) {
      for (const XmlElement& action : dialogue.children) {
        if (action.text_or("prop") == prop.id) return &action;
      }
    }
    return nullptr;
  }

  std::string first_user_of(const Prop& prop) const {
    const XmlElement* action = first_action_with(prop);
    return action != nullptr ? action->text_or("by") : "";
  }

  /// Where whoever first does something with a prop starts, if that is on foot at the table.
  const Place* standing_user_at(const Tabletop& table, const Prop& prop) const {
    const std::string user = first_user_of(prop);
    for (const XmlElement& actor : scene_.children_named("Actor")) {
      const Place* place =
          actor.text_or("id") == user ? place_named(&scenery_, actor.text_or("at")) : nullptr;
      if (place != nullptr && distance_to(table, place->stand.position) < prop_placing.seat_within)
        return place;
    }
    return nullptr;
  }

  /// The seat of whoever first does something with a prop; then those that are sat on; then any.
  std::vector<std::string> likely_seats(const Prop& prop) const {
    const std::string user = first_user_of(prop);
    std::vector<std::string> seats;
    const auto add = [&](const std::string& actor, std::string seat) {
      seats.insert(actor == user ? seats.begin() : seats.end(), std::move(seat));
    };
    for (const XmlElement& dialogue : scene_.children_named("Dialogue")) {
      for (const XmlElement& sit : dialogue.children_named("Sit")) add(sit.text_or("by"), sit.text_or("on"));
    }
    for (const XmlElement& actor : scene_.children_named("Actor"))
      add(actor.text_or("id"), actor.text_or("sit"));
    for (const Place& place : scenery_.places) seats.push_back(place.name);
    return seats;
  }

  /// It faces its first user or a seat at the table, and lies within reach; or else it faces where one stands
  /// there.
  bool put_on_table(const Tabletop& table, Prop& prop) const {
    const Place* user = standing_user_at(table, prop);
    const Place* own = user != nullptr ? user : place_named(&scenery_, table.name);
    Vector2 wished = own != nullptr
                         ? own->stand.position
                         : table.place.position + turned({0, table.half_size.y()}, table.place.heading);
    prop.heading = own != nullptr && !own->seat_height ? own->stand.heading + pi : table.place.heading;
    for (const std::string& name : user == nullptr ? likely_seats(prop) : std::vector<std::string>()) {
      const Place* seat = place_named(&scenery_, name);
      const float away =
          seat != nullptr && seat->seat_height ? distance_to(table, seat->stand.position) : HUGE_VALF;
      if (seat == nullptr || away <= 0 || away > prop_placing.seat_within) continue;
      const auto crowding = [&](Side hand) {
        const Vector2 spot = spot_before(seat->stand, table, prop, hand);
        const std::vector<Vector3> free = spots_on(table, prop.size, scenery_.obstacles, spot);
        return free.empty() ? 0 : (on_floor(free.front()) - spot).norm();
      };
      wished = spot_before(seat->stand, table, prop,
                           crowding(Side::right) > crowding(Side::left) + 0.05F ? Side::left : Side::right);
      prop.heading = seat->stand.heading + pi;
      break;
    }
    const std::vector<Vector3> spots = spots_on(table, prop.size, scenery_.obstacles, wished);
    if (!spots.empty()) prop.position = spots.front();
    prop.heading = wrap_angle(prop.heading);
    return !spots.empty();
  }

  bool put_on_any(Prop& prop) const {
    return std::ranges::any_of(scenery_.tabletops, [&](const Tabletop& table) {
      return !table.name.empty() && put_on_table(table, prop);
    });
  }

  void put_on(const XmlValue& on, bool has_spot, const WrittenProp& written, Prop& prop) const {
    bool is_put = false;
    if (const Prop* tray = prop_named(&scenery_, on.text); tray != nullptr && tray->tray_height) {
      std::vector<PropState> riders;
      std::ranges::copy_if(scenery_.props, std::back_inserter(riders),
                           [&](const Prop& each) { return each.rides_on == tray->id; });
      const std::vector<Vector3> spots = spots_with(prop, *tray, *tray, riders);
      is_put = !has_spot && prop.grip && !spots.empty();
      prop.rides_on = tray->id;
      if (is_put) prop.position = spots.front();
    }
    if (on.text == pocket_name) {
      lowering_.diagnostics.report(Code::bad_placing, on.span, "this does not say whose pocket it is")
          .hint(R"(write in_pocket="..." with the actor's id)");
      return;
    }
    for (const Tabletop& table : tops_named(scenery_, on.text)) {
      const auto sits_there = [&](const XmlElement& actor) {
        return actor.name == "Actor" && actor.text_or("sit") == table.name;
      };
      const bool is_seat = std::ranges::count(scenery_.tabletops, table.name, &Tabletop::name) == 0;
      if (is_put || (is_seat && std::ranges::any_of(scene_.children, sits_there))) continue;
      is_put = has_spot ? distance_to(table, on_floor(prop.position)) < 0 : put_on_table(table, prop);
      prop.position.y() = table.height;
    }
    if (is_put || written.is_faulty) return;
    lowering_.diagnostics
        .report(Code::bad_placing, on.span,
                has_spot ? fmt::format("that 'x' and 'z' are not on '{}'", on.text)
                         : fmt::format("there is no room for '{}' on '{}'", prop.id, on.text))
        .hint(has_spot ? "leave them out, and a free spot is found"
                       : R"(name other furniture, or write on="floor")");
  }

  void put_on_floor(const WrittenProp& written, Prop& prop) const {
    const XmlValue* at = written.element->value("at");
    const Place* near = place_named(&scenery_, at != nullptr ? at->text : "middle");
    if (near == nullptr && at != nullptr) {
      const std::vector<std::string> names =
          map_to_vector(scenery_.places, [](const Place& place) { return place.name; });
      lowering_.unknown_names.report(Code::unknown_place, *at,
                                     fmt::format("there is no place '{}' here", excerpt(at->text)), names,
                                     lowering_.diagnostics);
    }
    if (near == nullptr) return;
    const Vector2 wished =
        near->stand.position +
        (at != nullptr || prop.grip ? Vector2(0.1F, -0.1F) : Vector2(0.1F, -prop_placing.behind_middle));
    const std::optional<Vector2> spot = spot_on_floor(scenery_, prop.size, wished);
    if (spot) prop.position = {spot->x(), prop.position.y(), spot->y()};
    if (!spot) {
      lowering_.diagnostics
          .report(Code::bad_placing, written.element->name_span,
                  fmt::format("there is no free floor for '{}'", prop.id))
          .hint("give it 'x' and 'z'");
    }
  }

  const XmlElement& scene_;
  Scenery& scenery_;
  Lowering& lowering_;
  std::map<std::string, std::size_t> in_hands_;
};

}  // namespace

void place_props(std::span<WrittenProp> props, const XmlElement& scene, Scenery& scenery,
                 Lowering& lowering) {
  const std::size_t first = scenery.props.size();
  for (const WrittenProp& written : props) scenery.props.push_back(written.prop);
  PropPlacer placer(scene, scenery, lowering);
  for (const int rank : {0, 1, 2, 3}) {
    for (std::size_t i = 0; i < props.size(); ++i) {
      if (PropPlacer::rank_of(props[i]) == rank) placer.place(props[i], scenery.props[first + i]);
    }
  }
  make_room_at_tables(scenery);
  clear_places(scenery);
}

}  // namespace troupe
