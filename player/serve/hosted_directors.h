#pragma once

#include <deque>

#include "player/serve/prepared_voices.h"
#include "player/serve/stage.h"
#include "player/simulation/live_group.h"
#include "runtime/stage/society_director.h"

namespace troupe::live {

/// The actors of a stage who have roles or a demeanour, or are in a gathering. They change it as one more
/// client would. Any thread may call anything.
class HostedDirectors final : private Venue {
 public:
  /// `opening` has deciders. `group` is that of its first gathering, if it has one.
  HostedDirectors(Program opening, Stage& stage, LiveGroup* group);

  /// The texts of the Demeanour commands, which are left unspoken in any line that a client sends.
  const std::vector<std::string>& commands() const { return commands_; }
  bool has_gathering() const { return group_ != nullptr; }

  /// Lets them decide, if a tick has passed since they last did. By default lines are voiced as they were
  /// then.
  void act(std::optional<Voicing> voicing = std::nullopt);
  void drive(std::span<const Id<Actor>> actors, bool is_driven);
  /// Sets a Demeanour parameter. `dial` is an index into the actor's list in `FrameEvents::dials`.
  void adjust(Id<Actor> actor, std::size_t dial, double value);
  /// The latest entries, from a time on.
  roles::Trace trace_since(Time time) const;

  /// Gives the time at which the act's words will begin, which is after any walk and greeting.
  Result<Time> interpose(const gatherings::SuppliedAct& act);
  /// Adds a member to the first gathering, for an actor who is in none.
  Result<> admit(const group_command::AddMember& newcomer, Id<Actor> actor);
  /// The actor who plays a member of the first gathering.
  std::optional<Id<Actor>> actor_playing(Id<social::Member> member);
  /// One more client, or one fewer, offers the words of acts.
  Result<> count_prompter(bool has_come);
  Result<> give_words(std::int64_t act, std::string text);

 private:
  std::shared_ptr<const Timeline> timeline() const override;
  bool change(const std::function<bool(Timeline&, Time)>& edit) override;
  bool is_live() const override { return true; }
  bool is_voiced(const SpeechRequest& request) override {
    return voicing_ == Voicing::awaited || voices_.is_ready(request);
  }

  void collect();
  void show_dials();

  Program opening_;
  Stage& stage_;
  LiveGroup* group_;
  std::vector<std::string> commands_;
  std::vector<Id<demeanour::Term>> parameters_;

  /// The stage's `directing` guards this and the next four, and is taken before `reading_`.
  PreparedVoices voices_;
  Voicing voicing_ = Voicing::awaited;
  SocietyDirector director_;
  Time next_tick_{};
  int prompters_ = 0;

  mutable std::mutex reading_;
  std::deque<roles::TraceEntry> trace_;
};

}  // namespace troupe::live
