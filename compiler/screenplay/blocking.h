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
  bool has_knocked = false;  ///< From outside, and has not come in yet.
  bool has_moved = false;    ///< So it is too late to say where it starts.
  std::string seat;          ///< Empty while it stands.
  std::string last_seat;
  bool is_lying = false;
  std::optional<std::size_t> placed_at;  ///< How many beats there were when it was given a place to start.
  std::string place;               ///< The place, the prop or the person that it was last known to be at.
  std::vector<std::string> holds;  ///< What was last used comes last.
  std::string searched;            ///< What it has just opened or felt in, and so may take a thing out of.
  bool has_handled = false;        ///< So it is too late to say what it starts with.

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

  Player* find(const std::string& id);
  Player* holder_of(const std::string& prop);

  /// The place that a person or a thing is at.
  std::string place_near(const std::string& id);

  std::optional<std::string> seat_for(const Player& sitter, const std::string& near) const;

  /// Whether it has done nothing yet, and nobody has spoken.
  bool is_opening(const Player& doer) const;

  /// One who has knocked comes in before saying or doing anything more.
  void let_in(Player& player, const Span& span);

  /// Fills a `<Scene>` that has its `<Set>`.
  void finish(XmlElement& scene);

  Room room;
  Player* last_partner = nullptr;  ///< The last to whom something was done.

 private:
  /// A free seat on the same bench or sofa.
  std::optional<std::string> next_seat_for(const Player& sitter) const;

  bool has_entered(const Player& player) const;
  bool is_on_stage(const Player& player) const;
  void start_at(Player& doer, const char* how, const std::string& place, const Span& span);

  /// Takes what a rule says was so all along: that one sits or wears something, or where a thing lies. False
  /// for any other action.
  bool presume(Player& doer, const XmlElement& action);

  /// Where one stands, as far as can be told.
  Placement spot_of(const Player& player);

  bool opens_with(Player& doer, XmlElement& action);

  bool is_within_reach(const Player& doer, const std::string& id);

  /// Makes a walk, an entrance or an exit of a move that depends on where the doer is. False if none is
  /// needed.
  bool settle_move(Player& doer, XmlElement& action);
  void note_move(Player& doer, const XmlElement& action);

  /// Says where a thing is at the start, when it is first used. Returns whether the action is then needless.
  bool supply(Player& doer, const XmlElement& action);

  /// Frees a hand for an action, and notes who then holds what. False if the action is needless.
  bool handle(Player& doer, XmlElement& action);

  /// Puts gestures in the place of an action that its thing does not allow. False for any other action.
  bool mime(Player& doer, const XmlElement& action);
  void guess_place(XmlElement& prop, const std::string& near) const;
  void choose_support(Player& doer, XmlElement& put);

  /// Writes out which hand takes each thing, where a gesture with a thing depends on that.
  void settle_hands();
  void hold(Player& holder, const std::string& prop, std::string hand, const Span& span);
  void put_down(Player& doer, const std::string& prop, const Span& span);
  void free_a_hand(Player& doer, const Span& span);

  std::deque<Player> players_;
  std::vector<Player*> mentions_;
  std::vector<XmlElement> beats_;
  std::set<std::string> placed_;  ///< The props that something has been done with.
  std::set<std::string> hinged_;  ///< Those that have been opened or closed.
  std::map<std::string, std::string> put_on_;
  std::map<std::string, std::string> hands_;  ///< Of the props that are held.
  std::string door_mark_;
  bool needs_hands_ = false;
};

}  // namespace troupe::screenplay
