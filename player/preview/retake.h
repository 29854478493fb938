#pragma once

#include <span>

#include "compiler/driver/compiler.h"
#include "player/preview/trial.h"

namespace troupe::preview {

/// Where one actor's Demeanour parameters stand, from a time on.
struct DialReading {
  Time from{};
  std::vector<live::Dial> dials;
};

/// How the gathering's group stands, from a time on.
struct GroupReading {
  Time from{};
  std::shared_ptr<const GroupSnapshot> group;
};

struct TrialOutcome {
  std::optional<std::string> refusal;
  std::optional<Time> waits_until;  ///< Where it could not begin at once.
};

/// A program as the directors leave it, with all that the user has tried.
struct Retake {
  Program program;
  std::vector<std::vector<DialReading>> readings;  ///< By actor and time; or none.
  std::vector<Id<Actor>> members;                  ///< Of its gathering.
  std::optional<Id<Actor>> user;
  std::vector<GroupReading> groups;                ///< By time; none without a gathering.
  std::optional<Result<std::string>> saved_group;  ///< As SIML, where that was asked for.
  bool is_endless = false;                         ///< Its gathering would go on if the scene did.
  TrialOutcome last;
};

/// Directs a compiled program from its start. Directors decide from what has gone before, so all that comes
/// before a trial is decided as it was without it. `trials` are in the order of their times.
Result<Retake> retake(Program program, std::span<const Trial> trials, const Compiler& compiler,
                      std::optional<Time> saves_group_at = {});

}  // namespace troupe::preview
