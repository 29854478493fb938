#include "compiler/screenplay/room.h"

#include <fmt/format.h>

namespace troupe::screenplay {
namespace {

/// Tries the whole of a noun, then ever less of its front, and each without a plural's ending too.
template <class Find>
std::optional<std::string> by_last_words(std::span<const std::string> words, const Lexicon& lexicon,
                                         Find find) {
  const auto of = std::ranges::find(words, "of");
  const std::span<const std::string> before(words.begin(), of);
  for (std::size_t first = 0; first < before.size(); ++first) {
    const std::string joined = fmt::to_string(fmt::join(words.subspan(first), "_"));
    for (const std::size_t ending : {0U, 1U, 2U}) {
      if (ending > 0 && !joined.ends_with(ending == 1 ? "s" : "es")) continue;
      if (std::optional<std::string> found = find(joined.substr(0, joined.size() - ending))) return found;
    }
  }
  if (of == words.end()) return std::nullopt;
  // "A stack of papers" is papers, but "a cup of tea" is a cup.
  const bool is_portion = before.empty() || lexicon.is("portions", before.back());
  return by_last_words(is_portion ? std::span(of + 1, words.end()) : before, lexicon, find);
}

}  // namespace

std::optional<std::string> Room::kind_of(std::span<const std::string> words) const {
  const std::optional<std::string> kind = by_last_words(
      words, lexicon_, [&](const std::string& name) { return lexicon_.meaning("props", name); });
  return kind != "none" ? kind : std::nullopt;
}

const Place* Room::find_place(std::string_view name) const {
  const auto found = std::ranges::find(set_.places, name, &Place::name);
  return found != set_.places.end() && !actor_ids_.contains(found->name) ? &*found : nullptr;
}

std::optional<std::string> Room::place_of(std::span<const std::string> words) const {
  return by_last_words(words, lexicon_, [&](const std::string& name) -> std::optional<std::string> {
    const std::string kind = lexicon_.meaning("props", name).value_or("");
    const std::string others =
        lexicon_.meaning("places", name).value_or(lexicon_.meaning("places", kind).value_or(""));
    for (const std::string& each : split_at(fmt::format("{} {} {}", others, name, kind), ' ')) {
      for (const std::string& spelling : {each, each + "1"}) {
        if (find_place(spelling) != nullptr) return spelling;
      }
    }
    return std::nullopt;
  });
}

std::optional<std::string> Room::colour_in(std::span<const std::string> words) const {
  for (const std::string& word : words.first(words.empty() ? 0 : words.size() - 1)) {
    if (std::optional<std::string> colour = lexicon_.meaning("colours", word)) return colour;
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
  const std::optional<std::string> colour = colour_in(words);
  return colour ? added.set("colour", *colour) : added;
}

bool Room::is_seat(std::string_view name) const {
  const Place* place = find_place(name);
  return place != nullptr && place->seat_height;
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
