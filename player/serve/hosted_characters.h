#pragma once

#include "player/serve/stage.h"
#include "runtime/stage/characters/director.h"

namespace troupe::live {

/// The actors of a stage who have roles or a demeanour. They change it as one more client would. Any thread
/// may call anything.
class HostedCharacters final : private characters::Venue {
 public:
  /// `opening` has characters in its direction.
  HostedCharacters(Program opening, Stage& stage);

  /// The texts of the Demeanour commands, which are left unspoken in any line that a client sends.
  const std::vector<std::string>& commands() const { return commands_; }

  /// Lets the characters decide, if a tick has passed since they last did. It may wait for a line to be
  /// synthesised.
  void act();

  void drive(std::span<const Id<Actor>> actors, bool is_driven);

  /// Sets a Demeanour parameter. `dial` is an index into the actor's list in `FrameEvents::dials`.
  void adjust(Id<Actor> actor, std::size_t dial, double value);

  /// The latest entries, from a time on.
  roles::Trace trace_since(Time time) const;

 private:
  std::shared_ptr<const Timeline> timeline() const override;
  bool change(const std::function<bool(Timeline&, Time)>& edit) override;
  bool is_live() const override { return true; }

  void collect();
  void show_dials();

  Program opening_;
  Stage& stage_;
  std::vector<std::string> commands_;
  std::vector<Id<demeanour::Term>> parameters_;
  std::mutex acting_;  ///< Guards `director_` and `next_tick_`, and is taken before `reading_`.
  characters::Director director_;
  Time next_tick_{};
  mutable std::mutex reading_;
  std::deque<roles::TraceEntry> trace_;
};

}  // namespace troupe::live
