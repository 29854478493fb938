#pragma once

#include "compiler/driver/compiler.h"
#include "player/simulation/group_snapshot.h"
#include "runtime/program/gathering.h"

namespace troupe {

/// Refuses a name that is unknown, and a value outside the parameter's range.
Result<> set_parameter(social::GroupParameters& parameters, const group_command::SetParameter& command);

/// A group that runs with no bodies for as long as it is watched, and is changed as it runs. One thread at a
/// time may use it.
class LiveGroup {
 public:
  /// `wanted` is a group's number or name; with none, it is the first. The compiler outlasts it.
  static Result<std::unique_ptr<LiveGroup>> create(const Program& program,
                                                   const std::optional<std::string>& wanted,
                                                   social::Mode mode, const Compiler& compiler);

  /// Lets this much real time pass, at the group's speed. One call does a bounded amount of work, and
  /// the group's clock loses the time that is left over.
  void advance(Time elapsed);

  /// A command that is refused changes nothing.
  Result<> obey(const GroupCommand& command);

  GroupSnapshot snapshot() const;
  /// For a gathering that runs the engine itself. Only those of its `cast` have bodies, and `catch_up`
  /// takes the place of `advance`.
  social::GroupEngine& embodied(std::span<const CastMember> cast);
  /// Takes in what the gathering has done by that time since its start.
  void catch_up(Time elapsed);

  double speed() const { return speed_; }
  bool is_paused() const { return speed_ == 0; }

  /// As SIML: its members, their relationships and its model, as they now stand.
  Result<std::string> saved() const;

  /// Has `follower` told of each act that ends from now on, in the order of their starts.
  void follow(std::function<void(const social::Act&)> follower) { follower_ = std::move(follower); }

  /// It lasts until a member is added.
  const social::Group& group() const { return *group_; }

  /// Use `create`.
  LiveGroup(const Program& program, const social::Group& group, social::Mode mode, const Compiler& compiler);
  LiveGroup(const LiveGroup&) = delete;
  LiveGroup& operator=(const LiveGroup&) = delete;

 private:
  struct Counts {
    std::int64_t made = 0;
    std::int64_t received = 0;
  };

  Result<> apply(const group_command::SetSpeed& command);
  Result<> apply(const group_command::SetMode& command);
  Result<> apply(const group_command::SetParameter& command);
  Result<> apply(const group_command::SetTheory& command);
  Result<> apply(const group_command::AddMember& command);
  Result<> apply(const group_command::SetPresence& command);
  Result<> apply(const group_command::InjectAct& command);

  Result<> check_presence(Id<social::Member> member, bool is_present) const;
  void take_acts();

  const Compiler& compiler_;
  std::uint64_t seed_;
  social::Society written_;  ///< The source, with the added members, and the model as it began.
  std::unique_ptr<const social::Group> group_;
  social::GroupModel model_;
  social::GroupEngine engine_;
  double speed_ = 1;
  Time clock_{};  ///< Less than a step ahead of the engine's.
  std::vector<Counts> counts_;
  std::optional<std::vector<bool>> has_body_;  ///< By member, in a gathering.
  std::deque<social::Act> recent_;
  std::function<void(const social::Act&)> follower_;
};

}  // namespace troupe
