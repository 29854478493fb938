#pragma once

#include "player/serve/messages.h"

namespace troupe::live {

/// Follows one client's scripts from frame to frame.
class Progress {
 public:
  /// The latest script of the revision, which was sent with this id.
  void follow(const Revision& revision, const Json& id);

  /// Those that were sent with this id, and are not done.
  std::set<std::uint64_t> scripts_of(const Json& id) const;

  bool is_idle() const { return scripts_.empty(); }

  /// The lines for all that has happened up to this frame.
  std::string report(const StageFrame& frame);

 private:
  struct Followed {
    Json id;
    Time told_until{};
    std::optional<Time> end;
    std::size_t unfinished = 0;  ///< Its cues that have not been seen to run their course.
    bool goes_on = false;
  };

  std::map<std::uint64_t, Followed> scripts_;
};

}  // namespace troupe::live
