#pragma once

#include <nlohmann/json.hpp>

#include "player/serve/stage.h"

/// What the server says. docs/serve.md describes each message.
namespace troupe::live {

using Json = nlohmann::ordered_json;

inline constexpr int protocol_version = 1;

Json message(std::string_view type, const Json& fields = Json::object());

/// `id` is the request's, and is left out where it is null.
Json reply(std::string_view type, const Json& id, const Json& fields = Json::object());

std::string line_of(const Json& message);

/// To the microsecond.
double seconds_of(Time time);

/// Metres and degrees.
Json ground_json(const GroundTrack& ground, Time time);

/// A cue's identity, which timing and progress share.
Json cue_json(const Cue& cue, const Actor& actor);

/// A moment that a client is told of.
struct SyncPoint {
  std::string name;
  Time time;
  std::string word;
};

/// Its points, marks and words, in order. After an interruption there is only the end.
std::vector<SyncPoint> sync_points_of(const Cue& cue, Time end);

Json diagnostic_list(std::span<const Diagnostic> diagnostics);

/// The predicted timing of a revision's latest script.
void add_timing(const Revision& revision, Time origin, Json& accepted);

/// The time, and where everyone is and what they are doing.
void add_state(const StageFrame& frame, Json& state);

/// The reply to a script that puts nothing on the stage.
Json accepted_without_cues(const Json& id, Time now);

}  // namespace troupe::live
