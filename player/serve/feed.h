#pragma once

#include "player/serve/live_sound.h"
#include "player/serve/messages.h"
#include "player/serve/social_reporter.h"
#include "runtime/fba/live_encoder.h"
#include "runtime/sound/soundtrack.h"
#include "runtime/stage/perception.h"

namespace troupe::live {

enum class Stream : std::uint8_t { fba, ground, audio, perception, arkit };
inline constexpr EnumNames<Stream, 5> stream_names = {{"fba", "ground", "audio", "perception", "arkit"}};

/// What a `subscribe` that names no stream turns on.
inline std::vector<std::string> default_streams() {
  return {stream_names.begin(), stream_names.begin() + index_of(Stream::arkit)};
}

/// Turns streams of some actors, and of the stage, on or off.
struct Subscription {
  std::vector<Id<Actor>> actors;
  std::vector<Stream> streams;
  bool on = true;
  std::vector<Topic> topics;
  StageFrame now;  ///< With which the topics begin.
};

/// Makes the streams that one client has asked for.
class Feed {
 public:
  Feed(const FileSystem& files, const Voices& voices) : files_(files), voices_(voices) {}

  void change(const Subscription& subscription);

  std::string lines_of(const StageFrame& frame);

 private:
  struct Channel {
    EnumArray<Stream, bool, stream_names.size()> on{};
    std::unique_ptr<fba::LiveEncoder> encoder;
    Vector2 origin = Vector2::Zero();  ///< From which the encoder's travel is measured.
    std::optional<LiveSound> sound;
  };

  static Json fba_of(const StageFrame& frame, Id<Actor> actor, std::int64_t missed, Channel& channel);
  std::string percepts_of(const StageFrame& frame);

  const FileSystem& files_;
  const Voices& voices_;
  std::map<Id<Actor>, Channel> channels_;
  std::set<Percept> percepts_;
  std::optional<std::int64_t> last_frame_;
};

}  // namespace troupe::live
