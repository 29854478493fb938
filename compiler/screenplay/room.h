#pragma once

#include "compiler/screenplay/lexicon.h"
#include "runtime/program/scenery.h"

namespace troupe::screenplay {

/// The set of one scene, and the props that its action has named so far.
class Room {
 public:
  /// `actor_ids` are those that no prop may take.
  Room(const Layout& set, const Lexicon& lexicon, const std::set<std::string>& actor_ids)
      : set_(set), lexicon_(lexicon), actor_ids_(actor_ids) {}

  const Layout& layout() const { return set_; }
  const Lexicon& lexicon() const { return lexicon_; }

  /// The kind of prop that some words name, as "a cup of tea" does a cup.
  std::optional<std::string> kind_of(std::span<const std::string> words) const;
  bool is_furniture(std::string_view kind) const { return lexicon_.is("furniture", kind); }
  bool is_portable(std::string_view id);

  /// Whether that kind only stands for what they name.
  bool is_rough(std::span<const std::string> words) const;

  /// Of a prop; or else the name itself, without any number.
  std::string kind_called(const std::string& id) const;

  /// The set's own place or prop that some words name.
  std::optional<std::string> place_of(std::span<const std::string> words) const;
  const Place* find_place(std::string_view name) const;

  /// The set's prop that a place is at, or else the place.
  std::string own_prop_at(const std::string& place) const;

  /// A part of the set that some words name and that is no place, such as a clock.
  const Obstacle* fitting_of(std::span<const std::string> words) const;

  /// The top that one reaches from a place. Empty where there is none.
  std::string top_near(const std::string& place) const;

  /// That one, or else the set's counter, or else its first on which things may lie about.
  std::string top_for_things(const std::string& place, std::string_view kind) const;

  /// Whether one on a seat reaches a place.
  bool is_beside(const std::string& seat, const std::string& place) const;

  /// The props of that kind, and of the colour that the words give if they do. The latest comes first.
  std::vector<XmlElement*> props_of(const std::string& kind, std::span<const std::string> words);
  XmlElement* prop(std::string_view id);
  XmlElement& add_prop(const std::string& kind, std::span<const std::string> words, const Span& span);

  /// Takes a word and the kind that it means from now on, such as "machine washing_machine".
  void rename(std::string_view renaming);

  /// Makes a thing small enough, where its kind comes in such a size. False where it does not.
  bool fit_to_pocket(XmlElement& prop) const;

  /// A seat that is not `taken`: the one called `near`, or else the nearest to that, or to the set's first.
  std::optional<std::string> free_seat(const std::string& near, const std::set<std::string>& taken) const;

  std::deque<XmlElement> props;
  std::set<std::string> own_props;           ///< The set's.
  std::map<std::string, std::string> twins;  ///< The second of each two props that were named together.
  bool is_outdoors = false;
  std::string last_thing;       ///< What "it" means.
  bool has_lost_track = false;  ///< The last thing that was named is not there.
  bool has_vehicle = false;     ///< One has been named, so a door may well be its own.

 private:
  /// The kind, and then any attributes.
  std::vector<std::string> entry_of(std::span<const std::string> words) const;
  std::optional<std::string> colour_in(std::span<const std::string> words) const;

  std::map<std::string, std::string> called_;  ///< Entries, by the last word of the name that each was given.
  const Layout& set_;
  const Lexicon& lexicon_;
  const std::set<std::string>& actor_ids_;
};

}  // namespace troupe::screenplay
