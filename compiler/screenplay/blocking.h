#pragma once

#include "compiler/screenplay/characters.h"
#include "compiler/screenplay/room.h"

namespace troupe::screenplay {

/// A character in one scene, as far as the scene has come.
struct Player {
  Character* character = nullptr;
  XmlElement actor;      ///< With where it starts.
  bool is_seen = false;  ///< It is more than a voice from elsewhere.
  bool has_left = false;
  bool has_moved = false;  ///< So it is too late to say where it starts.
  std::string seat;        ///< Empty while it stands.
  std::vector<std::string> holds;

  const std::string& id() const { return character->id; }
};

/// Builds one scene from what is said and done, and keeps track of who is where and holds what.
class Blocking {
 public:
  explicit Blocking(Room set) : room(std::move(set)) {}

  /// Casts one who is not yet in the scene.
  Player& player(Character& character, const Span& span);

  /// Those who are on the stage, with the latest to have been named first.
  std::vector<Player*> present();
  std::span<Player* const> mentioned() const { return mentions_; }
  void note_mention(Player& player);

  /// Adds an action of a verb's rule, with what it needs first. One that only says how the scene opens
  /// becomes part of that.
  void act(Player& doer, XmlElement action);

  void add(XmlElement beat) { beats_.push_back(std::move(beat)); }
  std::span<const XmlElement> beats() const { return beats_; }

  Player* holder_of(const std::string& prop);
  std::optional<std::string> seat_for(const Player& sitter, const std::string& near) const;

  /// Fills a `<Scene>` that has its `<Set>`.
  void finish(XmlElement& scene);

  Room room;
  std::string last_thing;       ///< What "it" means.
  bool has_lost_track = false;  ///< The last thing that was named is not there.

 private:
  bool is_opening(const Player& doer) const;
  bool has_entered(const Player& player) const;
  bool is_on_stage(const Player& player) const;
  bool opens_with(Player& doer, XmlElement& action);
  bool supply(Player& doer, const XmlElement& action);
  void hold(Player& holder, const std::string& prop, const Span& span);
  void free_a_hand(Player& doer, const Span& span);

  std::deque<Player> players_;
  std::vector<Player*> mentions_;
  std::vector<XmlElement> beats_;
  std::set<std::string> placed_;  ///< The props that something has been done with.
};

}  // namespace troupe::screenplay
