#pragma once

#include "runtime/social/roles/trace.h"
#include "runtime/stage/timeline_editor.h"

namespace troupe {

/// A program with only the cues that start by the time of its first gathering.
Program without_deferred_cues(Program program);

/// The written cues that start after a gathering has begun. Nobody knows where people will stand by then, so
/// each joins the timeline only when it is due, and its way is found anew. What follows an action that then
/// takes longer waits for it.
class DeferredCues {
 public:
  /// `opening` must outlive it.
  explicit DeferredCues(const Program& opening);

  struct Pending {
    Id<Actor> actor;
    const Cue* cue = nullptr;
  };
  /// A written action for which there was no way.
  struct Failure {
    Pending action;
    std::string why;
  };

  /// Adds those that are due, and tells each actor's custody of its next.
  void release(TimelineEditor& editor, roles::Trace& trace);

  /// By their start.
  std::span<const Pending> pending() const { return std::span(cues_).subspan(next_); }
  Time start_of(const Cue& cue) const;
  /// When the last cue that has been added ends, of those that were written to end within the scene.
  Time last_end() const { return last_end_; }
  const std::vector<Failure>& failures() const { return failures_; }

 private:
  /// Cues that are written between two times, and that follow another, are so much later.
  struct Lateness {
    Time from{};
    Time until{};
    Time by{};
  };

  /// When the next cue with a time of its own is written to start.
  Time next_passage(Time time) const;
  void add_due(TimelineEditor& editor, roles::Trace& trace);
  /// Each returns false where the next cue must wait.
  bool plan_next(TimelineEditor& editor, roles::Trace& trace);
  bool add_next_run(TimelineEditor& editor);
  std::vector<Move> moves_of(const Pending& pending) const;
  void note_added(const Cue& cue, Time start, Time end);

  Time duration_;
  std::vector<Pending> cues_;
  std::vector<Time> passages_;
  std::size_t next_ = 0;
  std::vector<Lateness> latenesses_;
  Time next_try_{};
  Time last_end_{};
  std::vector<Failure> failures_;
};

}  // namespace troupe
