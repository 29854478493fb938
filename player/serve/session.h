#pragma once

#include <atomic>

#include "player/serve/outbox.h"
#include "player/serve/settings.h"
#include "player/serve/speech_streams.h"
#include "runtime/json/fields.h"

namespace troupe::live {

/// A request that has been read, and waits to be answered.
struct Request {
  Result<nlohmann::json> object;
  RequestNumber number{};
  Json id;
  std::shared_ptr<PendingScript> script;  ///< Of a `say` or a `perform`.
  bool is_carried_out = false;            ///< A `stop` does not wait for the requests before it.
};

/// One client's dealings with the stage. One thread may read requests while another answers them, in order.
class Session {
 public:
  /// It greets the client. Long work ends once `stopping` is set.
  Session(Stage& stage, const Settings& settings, Sink sink, const std::atomic<bool>& stopping,
          Rights rights = Rights::all);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// The client's scripts play on without it. This waits until the rest of its streams is on the stage.
  ~Session();

  /// Takes note of a line as soon as it comes. A blank one is no request.
  std::optional<Request> read(const Result<std::string>& line);

  /// Gives a request its one reply. It waits while the client is far behind with its reading.
  void answer(const Request& request);

  /// For a client that will send no more, and whose streams therefore end. Waits a little until it has been
  /// told the end of its scripts, and says whether it has.
  bool wait_until_done();

 private:
  void note_script(Request& request);
  Result<> dispatch_safely(const Request& request);
  Result<> dispatch(const Request& request);
  Result<> hello(Fields& fields, const Json& id);
  Result<> perform(Fields& fields, const Request& request);
  Result<> say(Fields& fields, const Request& request);
  Result<> say_piece(Fields& fields, const Request& request, const std::string& name);
  SpeechStream* open_stream(SpeechStream::Opening opening);
  Result<> attend(Fields& fields, const Json& id);
  Result<> stop(const Request& request);
  Result<> subscribe(Fields& fields, const Json& id, bool on);
  Result<> advance(Fields& fields, const Json& id);
  Result<> save(Fields& fields, const Json& id);
  Result<> drive(Fields& fields, const Json& id);
  Result<> trace(Fields& fields, const Json& id);

  Result<> describe_group(Fields& fields, const Json& id);
  Result<> tune(Fields& fields, const Json& id);
  Result<> add(Fields& fields, const Json& id);
  Result<> set_presence(Fields& fields, const Json& id, bool is_present);
  Result<> act(Fields& fields, const Json& id);
  Result<> words(Fields& fields, const Json& id);
  Result<> view(Fields& fields, const Json& id);
  Result<> chat(Fields& fields, const Json& id);
  Result<> attitudes(Fields& fields, const Json& id);
  Result<> adjust(Fields& fields, const Json& id);

  /// These two first give any fault of the fields.
  Result<HostedGroup*> hosted_group(const Fields& fields) const;
  Result<> command(const Fields& fields, std::span<const GroupCommand> commands, const Json& id);

  Result<> prepare(std::span<const Topic> topics, bool on);
  bool has_gathering() const;
  /// By its id, or by the name or number of the member that it plays.
  Result<Id<Actor>> gathered_actor(const std::string& called) const;
  Result<> save_group(const Fields& fields, const Path& path) const;
  void send(const LiveScript& script, std::optional<Joining> joining, const Request& request);
  void post_ok(const Json& id, const Json& more = Json::object());
  std::optional<Id<Actor>> actor_of(Fields& fields, const std::optional<std::string>& name) const;
  /// The one that is named, or else the only one.
  Id<Actor> lone_actor_of(Fields& fields) const;
  std::vector<Id<Actor>> actors_of(Fields& fields) const;

  Stage& stage_;
  const Settings& settings_;
  const std::atomic<bool>& stopping_;
  Rights rights_;
  std::vector<std::string> actor_ids_;
  std::shared_ptr<Outbox> outbox_;
  SpeechStreams streams_;
  bool offers_words_ = false;
  bool reads_chat_ = false;
  std::atomic<int> waiting_saves_ = 0;  ///< A `stop` must not change what an earlier `save` writes.
  std::mutex mutex_;                    ///< Guards `pending_`.
  std::vector<std::pair<Json, std::weak_ptr<PendingScript>>> pending_;  ///< By id, or by stream.
};

/// Writes a stage's whole run as a compiled program, and any sound that clients sent into a folder beside it.
Result<> save_run(Stage& stage, const Path& path);

}  // namespace troupe::live
