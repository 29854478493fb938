#pragma once

#include "player/serve/line_request.h"
#include "player/serve/outbox.h"
#include "player/serve/sound_cutter.h"

namespace troupe::live {

/// One reply that comes in pieces. Its own thread cuts it into clauses and puts each on the stage as soon as
/// it has been synthesised, so that the client's later requests, and a `stop` among them, are read meanwhile.
class SpeechStream {
 public:
  struct Opening {
    ScriptLabel label;  ///< With no name it is a plain `say`, and its first clause is the reply to that.
    LineRequest line;
    std::optional<int> sample_rate;         ///< Where the client sends the sound.
    std::shared_ptr<PendingScript> script;  ///< Through which a `stop` reaches it.
  };

  SpeechStream(Opening opening, Stage& stage, Outbox& outbox);
  SpeechStream(const SpeechStream&) = delete;
  SpeechStream& operator=(const SpeechStream&) = delete;

  /// Waits until what is left of it is on the stage.
  ~SpeechStream();

  const Opening& opening() const { return opening_; }

  /// Waits while too much is waiting. A stream that has been stopped drops the piece.
  void add(StreamPiece piece);

  /// No more pieces will come.
  void close();

  /// Waits until each whole clause so far is on the stage.
  void settle();

  bool is_stopped() const { return opening_.script->cancellation().stop_requested(); }

  /// Whether it will put nothing more on the stage.
  bool is_over();

 private:
  void run();
  std::optional<StreamPiece> next_piece();
  void speak(const std::vector<Clause>& clauses);
  std::optional<std::vector<Diagnostic>> place(const LiveScript& script, const Clause& clause);
  void give_up(const Clause& clause, std::span<const Diagnostic> faults);

  const Opening opening_;
  Stage& stage_;
  Outbox& outbox_;
  const Language& language_;

  std::optional<Sequel> sequel_;   ///< Only the stream's thread uses this and the next two.
  Time skipped_pause_{};           ///< Of the clauses that were passed over since the last.
  Json unspoken_ = Json::array();  ///< Diagnostics that wait for the reply to a plain `say`.

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<StreamPiece> pieces_;
  std::size_t waiting_bytes_ = 0;
  bool is_waiting_ = false;  ///< The thread has done all that it was given.
  bool is_closed_ = false;
  bool is_over_ = false;
  std::thread thread_;
};

}  // namespace troupe::live
