#pragma once

#include "player/serve/messages.h"

namespace troupe::live {

/// What the messages about a script, or a stream of words, are marked with.
struct ScriptLabel {
  Json message(std::string_view type) const;

  Json id;  ///< Of the request, or of the stream's first piece.
  std::optional<std::string> name;
  std::optional<RequestNumber> number;  ///< Of its first piece, since a name may be used again.
};

/// Stands for a stream where the id of a request may. No id is equal to it.
inline Json key_of_stream(const std::string& name) { return {{"stream", name}}; }

/// Follows one client's scripts from frame to frame.
class Progress {
 public:
  /// The latest script of the revision. With a number in its label it is a clause, and has no `done` of its
  /// own.
  void follow(const Revision& revision, const ScriptLabel& label);

  /// The stream is done once its clauses so far are.
  void end_stream(const ScriptLabel& label, bool is_interrupted);

  /// Those that were sent with this id or in the stream of this key, and are not done.
  std::set<std::uint64_t> scripts_of(const Json& id) const;

  bool is_idle() const {
    return scripts_.empty() &&
           std::ranges::none_of(streams_, [](const auto& each) { return each.second.has_ended; });
  }

  /// The lines for all that has happened up to this frame.
  std::string report(const StageFrame& frame);

 private:
  struct Followed {
    ScriptLabel label;
    Time told_until{};
    std::optional<Time> end;
    std::size_t unfinished = 0;  ///< Its cues that have not been seen to run their course.
    bool goes_on = false;
  };

  struct FollowedStream {
    ScriptLabel label;
    std::optional<Time> end;
    bool is_interrupted = false;
    bool has_ended = false;  ///< It will have no more clauses.
  };

  std::string report_streams(Time now);

  std::map<std::uint64_t, Followed> scripts_;
  std::map<RequestNumber, FollowedStream> streams_;
};

}  // namespace troupe::live
