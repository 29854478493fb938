#include "player/serve/connections.h"

#include <poll.h>
#include <sys/socket.h>
#include <algorithm>

namespace troupe::live {
namespace {

constexpr std::size_t most_without_place = 128;
constexpr std::size_t most_connections = 1024;

bool has_event(const Descriptor& socket, short event) {
  pollfd watched{socket.number(), event, 0};
  return poll(&watched, 1, 0) > 0;
}

bool takes_place(const Connections::Connection& connection) {
  return connection.is_admitted && connection.socket && !has_event(connection.socket, POLLRDHUP);
}

}  // namespace

Connections::~Connections() {
  for (Connection& connection : connections_) connection.thread.join();
}

void Connections::open(Descriptor socket, bool is_trusted, std::function<void(Connection&)> talk) {
  const std::scoped_lock lock(mutex_);
  connections_.remove_if([](Connection& connection) {
    if (!connection.socket) connection.thread.join();
    return !connection.socket;
  });
  for (const bool is_admitted : {false, true}) drop_oldest_if_many(is_admitted);
  if (connections_.size() >= most_connections) return;
  Connection& connection = connections_.emplace_back(Connection{std::move(socket)});
  connection.is_admitted = is_trusted && has_free_place();
  connection.thread = std::thread([this, &connection, talk = std::move(talk)] {
    talk(connection);
    const std::scoped_lock closing(mutex_);
    connection.socket = Descriptor();
  });
}

// A client that has closed cannot be told from one that has only stopped sending, until it is written to.
void Connections::drop_oldest_if_many(bool is_admitted) {
  std::vector<Connection*> waiting;
  for (Connection& connection : connections_) {
    if (connection.is_admitted == is_admitted && !connection.is_dropped && !takes_place(connection))
      waiting.push_back(&connection);
  }
  if (waiting.size() < most_without_place) return;
  Connection& oldest = *waiting.front();
  shutdown(oldest.socket.number(), SHUT_RDWR);
  oldest.is_dropped = true;
}

bool Connections::has_free_place() const {
  return static_cast<std::size_t>(std::ranges::count_if(connections_, takes_place)) < places;
}

bool Connections::admit(Connection& connection) {
  const std::scoped_lock lock(mutex_);
  connection.is_admitted = connection.is_admitted || has_free_place();
  return connection.is_admitted;
}

bool is_broken(const Descriptor& socket) { return has_event(socket, 0); }

}  // namespace troupe::live
