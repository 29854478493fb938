#pragma once

#include "player/serve/speech_stream.h"

namespace troupe::live {

/// One client's streams. Only the thread that answers its requests may use them.
class SpeechStreams {
 public:
  SpeechStreams(Stage& stage, Outbox& outbox) : stage_(stage), outbox_(outbox) {}

  /// Null unless a stream of that name is taking pieces.
  SpeechStream* find(const std::string& name);

  /// Whether a stream of that name was stopped or refused, and has not had its last piece.
  bool drops(const std::string& name);
  void drop(const std::string& name);

  /// Waits until there is room for one more, or says that too many are open.
  Result<> make_room();
  SpeechStream& open(SpeechStream::Opening opening);

  /// The name is then free for another stream.
  void close(const std::string& name);
  void close_all();

  /// Waits until the whole clauses of a speaker's streams, or of all, are on the stage.
  void settle(std::optional<Id<Actor>> speaker = std::nullopt);

 private:
  void tidy();

  Stage& stage_;
  Outbox& outbox_;
  std::map<std::string, SpeechStream*> open_;
  std::deque<std::string> dropped_;
  std::vector<std::unique_ptr<SpeechStream>> streams_;  ///< Those that are not over, oldest first.
};

}  // namespace troupe::live
