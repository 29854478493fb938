#pragma once

#include <atomic>

#include "player/serve/fields.h"
#include "player/serve/outbox.h"
#include "player/serve/settings.h"

namespace troupe::live {

/// One client's dealings with the stage. Requests are taken one at a time, and each has one reply.
class Session {
 public:
  /// It greets the client. Long work ends once `stopping` is set.
  Session(Stage& stage, const Settings& settings, Sink sink, const std::atomic<bool>& stopping);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// The client's scripts play on without it.
  ~Session();

  /// Waits while the client is far behind with its reading. False if it has gone.
  bool receive(const Result<std::string>& line);

  /// For a client that has no more to say: waits until it has been told the end of its scripts.
  void linger();

 private:
  Result<> answer_safely(Fields& fields, const Json& id);
  Result<> answer(Fields& fields, const Json& id);
  Result<> hello(Fields& fields, const Json& id);
  Result<> perform(Fields& fields, const Json& id);
  Result<> say(Fields& fields, const Json& id);
  Result<> stop(Fields& fields, const Json& id);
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
  Result<> attitudes(Fields& fields, const Json& id);
  Result<> adjust(Fields& fields, const Json& id);

  /// These two first give any fault of the fields.
  Result<HostedGroup*> hosted_group(const Fields& fields) const;
  Result<> command(const Fields& fields, std::span<const GroupCommand> commands, const Json& id);

  Result<> prepare(std::span<const Topic> topics);
  Result<> save_group(const Fields& fields, const Path& path) const;
  void send(const LiveScript& script, std::optional<Joining> joining, const Json& id);
  void post_ok(const Json& id, const Json& more = Json::object());
  std::optional<Id<Actor>> actor_of(Fields& fields, const std::optional<std::string>& name) const;
  std::vector<Id<Actor>> actors_of(Fields& fields) const;

  Stage& stage_;
  const Settings& settings_;
  const std::atomic<bool>& stopping_;
  std::vector<std::string> actor_ids_;
  std::shared_ptr<Outbox> outbox_;
};

/// Writes a stage's whole run as a compiled program.
Result<> save_run(Stage& stage, const Path& path);

}  // namespace troupe::live
