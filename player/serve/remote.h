#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "compiler/scene/live_lowering.h"
#include "player/serve/dial.h"
#include "player/simulation/group_snapshot.h"
#include "runtime/base/descriptors.h"
#include "runtime/social/demeanour/network.h"

namespace troupe::live {

class Mirror;

/// What a server has last told.
struct RemoteState {
  std::shared_ptr<const Program> program;      ///< Directed and loaded. It is replaced at each change.
  Time time{};                                 ///< Of the last frame shown.
  std::vector<std::vector<Dial>> dials;        ///< By actor; or none.
  std::shared_ptr<const GroupSnapshot> group;  ///< Where the server runs a group with no bodies.
  bool has_gathering = false;                  ///< Whether `act` can join one.
  bool is_connected = true;
};

/// A client of `troupe serve` that keeps a copy of its stage. A thread of its own does the reading, and no
/// call waits for the server.
class Remote {
 public:
  /// `address` is `PORT` or `HOST:PORT`. It returns once the first state has come. `files` outlasts it.
  static Result<std::unique_ptr<Remote>> connect(const std::string& address, const FileSystem& files);

  RemoteState state() const;

  /// Why requests were refused, or what was saved, since the last call.
  std::vector<std::string> take_notices();

  /// Only the script's text, values and actor are sent.
  void perform(const LiveScript& script, Joining joining);
  void adjust(Id<Actor> actor, const Dial& dial);
  void act(Id<Actor> from, std::optional<Id<Actor>> to, social::Category category);
  void obey(const GroupCommand& command);

  /// Has the server save its group as SIML, under its root.
  void save_group(const std::string& file);

  /// Use `connect`.
  Remote(Descriptor socket, const FileSystem& files);
  Remote(const Remote&) = delete;
  Remote& operator=(const Remote&) = delete;
  ~Remote();

 private:
  Result<> join();
  void follow();

  /// Sends what it can, waits a little, and takes what has come.
  Result<> exchange();
  void send(const std::string& line);

  /// With `mutex_` held.
  void note(std::string text);

  Descriptor socket_;
  Descriptor wake_;
  std::unique_ptr<Mirror> mirror_;  ///< Only the reading thread uses it.
  std::atomic<bool> is_closing_ = false;
  mutable std::mutex mutex_;  ///< Guards the next three.
  RemoteState state_;
  std::vector<std::string> notices_;
  std::string unsent_;
  std::thread thread_;
};

}  // namespace troupe::live
