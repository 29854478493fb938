#include "compiler/screenplay/room.h"

#include <fmt/format.h>

#include "compiler/screenplay/marks.h"
#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

constexpr float arms_reach = 0.85F;     ///< Metres, from where one stands or sits.
constexpr float smallest_table = 0.3F;  ///< Square metres, of one that takes a bulky thing.

void set_attributes(XmlElement& prop, std::span<const std::string> settings) {
  for (const std::string& each : settings) {
    if (const std::size_t sign = each.find('='); sign != std::string::npos)
      prop.set(each.substr(0, sign), each.substr(sign + 1));
  }
}

/// Tries the whole of a noun, then ever less of its front, and each without a plural's ending too.
template <class Find>
std::optional<std::string> by_last_words(std::span<const std::string> words, const Lexicon& lexicon,
                                         Find find) {
  const auto of = std::ranges::find(words, "of");
  const std::span<const std::string> before(words.begin(), of);
  for (std::size_t first = 0; first < before.size(); ++first) {
    // "The fridge door" is the fridge, and no door of the room.
    if (first > 0 && first + 1 == words.size() && lexicon.is("parts", words.back()) &&
        (lexicon.meaning("props", words[first - 1]) || lexicon.is("vehicles", words[first - 1])) &&
        !lexicon.is("materials", words[first - 1]))
      return by_last_words(words.first(first), lexicon, find);
    const std::string joined = fmt::to_string(fmt::join(words.subspan(first), "_"));
    for (const std::size_t ending : {0U, 1U, 2U}) {
      if (ending > 0 && !joined.ends_with(ending == 1 ? "s" : "es")) continue;
      if (std::optional<std::string> found = find(joined.substr(0, joined.size() - ending))) return found;
    }
  }
  if (of == words.end()) return std::nullopt;
  // "A stack of papers" is papers, but "a cup of tea" is a cup.
  const bool is_portion = before.empty() || lexicon.is("portions", before.back());
  const bool is_part = !before.empty() && lexicon.is("parts", before.back());
  if (!before.empty()) {
    const std::string_view holder = before.back();
    for (const std::string_view ending : {"", "s", "es"}) {
      if (!holder.ends_with(ending)) continue;
      if (std::optional<std::string> filled =
              find(std::string(holder.substr(0, holder.size() - ending.size())) + "_of"))
        return filled;
    }
  }
  return by_last_words(is_portion || is_part ? std::span(of + 1, words.end()) : before, lexicon, find);
}

}  // namespace

std::vector<std::string> Room::entry_of(std::span<const std::string> words) const {
  // After "a watering can", that is what "the can" is.
  if (words.size() == 1) {
    const std::string& word = words[0];
    const auto known =
        called_.find(called_.contains(word) || !word.ends_with('s') ? word : word.substr(0, word.size() - 1));
    if (known != called_.end()) return split_at(known->second, ' ');
  }
  const std::optional<std::string> entry = by_last_words(
      words, lexicon_, [&](const std::string& name) { return lexicon_.meaning("props", name); });
  return split_at(entry != "none" ? entry.value_or("") : "", ' ');
}

std::optional<std::string> Room::kind_of(std::span<const std::string> words) const {
  const std::vector<std::string> entry = entry_of(words);
  return entry.empty() ? std::nullopt : std::optional(entry.front());
}

bool Room::is_rough(std::span<const std::string> words) const {
  return std::ranges::count(entry_of(words), "roughly") > 0 && !place_of(words);
}

bool Room::is_portable(std::string_view id) {
  return prop(id) != nullptr && !is_furniture(prop(id)->text_or("kind"));
}

std::string Room::kind_called(const std::string& id) const {
  const auto found = std::ranges::find(props, id, [](const XmlElement& each) { return each.text_or("id"); });
  return found != props.end() && found->text_or("kind") != "outline"
             ? found->text_or("kind")
             : id.substr(0, id.find_last_not_of("0123456789") + 1);
}

const Obstacle* Room::fitting_of(std::span<const std::string> words) const {
  const std::optional<std::string> name = by_last_words(
      words, lexicon_, [&](const std::string& each) { return lexicon_.meaning("fittings", each); });
  if (!name || actor_ids_.contains(*name) || find_place(*name) != nullptr) return nullptr;
  const Obstacle* nearest = nullptr;
  for (const Obstacle& each : set_.obstacles) {
    if (each.name == name &&
        (nearest == nullptr || each.place.position.norm() < nearest->place.position.norm()))
      nearest = &each;
  }
  return nearest;
}

std::string Room::own_prop_at(const std::string& place) const {
  const Place* wished = own_props.contains(place) ? nullptr : find_place(place);
  for (const std::string& id : own_props) {
    if (wished != nullptr && find_place(id) != nullptr &&
        find_place(id)->stand.position.isApprox(wished->stand.position, 0.05F))
      return id;
  }
  return place;
}

std::string Room::top_near(const std::string& place) const {
  if (std::ranges::count(set_.tabletops, place, &Tabletop::name) > 0 && !lexicon_.is("worked", place))
    return place;
  const Place* from = find_place(place);
  std::pair<float, std::string> nearest(arms_reach, "");
  for (const Tabletop& top : from != nullptr ? std::span(set_.tabletops) : std::span<const Tabletop>()) {
    if (!top.name.empty() && !lexicon_.is("worked", top.name))
      nearest = std::min(nearest, {distance_to(top, from->stand.position), top.name});
  }
  return nearest.second;
}

std::string Room::top_for_things(const std::string& place, std::string_view kind) const {
  const std::string near = top_near(place);
  std::pair<int, std::string> best;
  for (const Tabletop& each : set_.tabletops) {
    if (each.name.empty() || lexicon_.is("worked", each.name) ||
        (4 * each.half_size.prod() < smallest_table && lexicon_.is("bulky", kind)))
      continue;
    // A counter has no chairs round it to keep one off.
    const int rank = each.name == near ? 3 : each.name == "counter" ? 2 : 1;
    if (rank > best.first) best = {rank, each.name};
  }
  return best.second;
}

bool Room::is_beside(const std::string& seat, const std::string& place) const {
  const Place* from = find_place(seat);
  const Place* other = find_place(place);
  if (from == nullptr || other == nullptr) return false;
  const Vector2 point = other->seat_height ? other->stand.position : on_floor(other->sight);
  return top_near(seat) == place || (point - from->stand.position).norm() < arms_reach;
}

void Room::rename(std::string_view renaming) {
  if (const std::vector<std::string> parts = split_at(renaming, ' '); parts.size() > 1)
    called_[parts[0]] = parts[1];
}

bool Room::fit_to_pocket(XmlElement& prop) const {
  const std::optional<std::string> size = lexicon_.meaning("small", prop.text_or("kind"));
  set_attributes(prop, split_at(size.value_or(""), ' '));
  return size.has_value();
}

const Place* Room::find_place(std::string_view name) const {
  const auto found = std::ranges::find(set_.places, name, &Place::name);
  return found != set_.places.end() && !actor_ids_.contains(found->name) ? &*found : nullptr;
}

std::optional<std::string> Room::place_of(std::span<const std::string> words) const {
  const auto find = [&](const std::string& name) -> std::optional<std::string> {
    const std::string entry = lexicon_.meaning("props", name).value_or("");
    const std::string kind = entry.substr(0, entry.find(' '));
    const std::string others =
        lexicon_.meaning("places", name).value_or(lexicon_.meaning("places", kind).value_or(""));
    if (others == "none") return "none";
    for (const std::string& each : split_at(fmt::format("{} {} {}", others, name, kind), ' ')) {
      for (const std::string& spelling : {each, each + "1"}) {
        if (find_place(spelling) != nullptr) return spelling;
      }
    }
    return std::nullopt;
  };
  const std::optional<std::string> place = by_last_words(words, lexicon_, find);
  return place != "none" ? place : std::nullopt;
}

std::optional<std::string> Room::colour_in(std::span<const std::string> words) const {
  for (const std::string& word : words.first(words.empty() ? 0 : words.size() - 1)) {
    if (std::optional<std::string> colour = lexicon_.meaning("colours", word)) return colour;
  }
  for (const std::string& setting : entry_of(words)) {
    if (setting.starts_with("colour=")) return setting.substr(setting.find('=') + 1);
  }
  return std::nullopt;
}

std::vector<XmlElement*> Room::props_of(const std::string& kind, std::span<const std::string> words) {
  const std::optional<std::string> colour = colour_in(words);
  std::vector<XmlElement*> found;
  for (XmlElement& each : props | std::views::reverse) {
    if (each.text_or("kind") == kind && (!colour || each.text_or("colour", *colour) == *colour))
      found.push_back(&each);
  }
  return found;
}

XmlElement* Room::prop(std::string_view id) {
  const auto found =
      std::ranges::find_if(props, [&](const XmlElement& each) { return each.text_or("id") == id; });
  return found != props.end() ? &*found : nullptr;
}

XmlElement& Room::add_prop(const std::string& kind, std::span<const std::string> words, const Span& span) {
  std::string id = kind;
  for (int number = 2; prop(id) != nullptr || find_place(id) != nullptr || actor_ids_.contains(id); ++number)
    id = kind + std::to_string(number);
  XmlElement& added =
      props.emplace_back(XmlElement{.name = "Prop", .name_span = span}).set("id", id).set("kind", kind);
  const std::vector<std::string> entry = entry_of(words);
  set_attributes(added, entry);
  if (!words.empty() && words.front() != "of") {
    const std::string& head = *(std::ranges::find(words, "of") - 1);
    if (!lexicon_.is("portions", head)) called_[head] = fmt::to_string(fmt::join(entry, " "));
  }
  if (const std::size_t gap = kind.rfind('_'); gap != std::string::npos)
    called_.try_emplace(kind.substr(gap + 1), kind);
  if (const std::optional<std::string> depth = is_outdoors ? std::nullopt : lexicon_.meaning("walled", kind))
    stand_by_a_wall(added, static_cast<float>(parse_number(*depth).value_or(0)), *this);
  if (words.empty()) called_[kind] = kind;
  rename(lexicon_.meaning("renames", kind).value_or(""));
  // An appliance stands on the first of these tops that the set has.
  for (const std::string& top : split_at(lexicon_.meaning("appliances", kind).value_or(""), ' ')) {
    if (added.value("on") == nullptr && std::ranges::count(set_.tabletops, top, &Tabletop::name) > 0)
      added.set("on", top);
  }
  const std::optional<std::string> colour = colour_in(words);
  return colour ? added.set("colour", *colour) : added;
}

std::optional<std::string> Room::free_seat(const std::string& near,
                                           const std::set<std::string>& taken) const {
  constexpr float within_reach = 1.9F;
  constexpr float as_near = 0.4F;
  const Place* wished = find_place(near);
  const Place* anchor =
      wished != nullptr ? wished : find_place(place_of(std::array{std::string("seat")}).value_or(""));
  const Place* best = nullptr;
  const auto distance = [&](const Place& seat) {
    return anchor != nullptr ? (seat.stand.position - on_floor(anchor->sight)).norm() : 0;
  };
  for (const Place& seat : set_.places) {
    if (!seat.seat_height || taken.contains(seat.name) || find_place(seat.name) == nullptr) continue;
    if (&seat == anchor) return seat.name;
    if (best == nullptr || distance(seat) < distance(*best)) best = &seat;
  }
  // Of the seats at a desk, the first is that of its owner.
  const float nearest = best != nullptr ? distance(*best) : 0;
  for (const Place& seat : near == "desk" ? std::span(set_.places) : std::span<const Place>()) {
    if (best != nullptr && seat.seat_height && !taken.contains(seat.name) &&
        find_place(seat.name) != nullptr && distance(seat) < nearest + as_near && seat.name < best->name)
      best = &seat;
  }
  if (best == nullptr || (wished != nullptr && !wished->seat_height && distance(*best) > within_reach))
    return std::nullopt;
  return best->name;
}

}  // namespace troupe::screenplay
