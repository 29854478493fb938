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

  /// The kind of prop that some words name, as "a cup of tea" does a cup.
  std::optional<std::string> kind_of(std::span<const std::string> words) const;
  bool is_furniture(std::string_view kind) const { return lexicon_.is("furniture", kind); }

  /// The set's own place or prop that some words name.
  std::optional<std::string> place_of(std::span<const std::string> words) const;

  /// The props of that kind, and of the colour that the words give if they do. The latest comes first.
  std::vector<XmlElement*> props_of(const std::string& kind, std::span<const std::string> words);
  XmlElement* prop(std::string_view id);
  XmlElement& add_prop(const std::string& kind, std::span<const std::string> words, const Span& span);

  /// A seat that is not `taken`: the one called `near`, or else the nearest to that, or to the set's first.
  std::optional<std::string> free_seat(const std::string& near, const std::set<std::string>& taken) const;
  bool is_seat(std::string_view name) const;

  std::deque<XmlElement> props;

 private:
  const Place* find_place(std::string_view name) const;
  std::optional<std::string> colour_in(std::span<const std::string> words) const;

  const Layout& set_;
  const Lexicon& lexicon_;
  const std::set<std::string>& actor_ids_;
};

}  // namespace troupe::screenplay
