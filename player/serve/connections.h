#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <thread>

#include "runtime/base/descriptors.h"

namespace troupe::live {

/// A server's open connections, each with a thread. Only an admitted client that can still send counts
/// against `places`, so neither unadmitted nor departed clients keep anyone out.
class Connections {
 public:
  struct Connection {
    Descriptor socket;  ///< Closed once its thread has done.
    std::thread thread;
    bool is_admitted = false;
    bool is_dropped = false;
  };

  static constexpr std::size_t places = 64;

  Connections() = default;
  Connections(const Connections&) = delete;
  Connections& operator=(const Connections&) = delete;

  /// Waits for the threads.
  ~Connections();

  /// Calls `talk` in a new thread, unless the server is swamped. One that is trusted is admitted first, if it
  /// can be.
  void open(Descriptor socket, bool is_trusted, std::function<void(Connection&)> talk);

  /// False where all places are taken.
  bool admit(Connection& connection);

 private:
  bool has_free_place() const;

  /// Closes the oldest connection that takes no place, if there are too many. `is_admitted` chooses between
  /// unadmitted connections and admitted ones whose input has ended.
  void drop_oldest_if_many(bool is_admitted);

  std::mutex mutex_;
  std::list<Connection> connections_;
};

/// Whether nothing that is written to a socket can arrive any more.
bool is_broken(const Descriptor& socket);

}  // namespace troupe::live
