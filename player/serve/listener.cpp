#include "player/serve/listener.h"

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <array>
#include <memory>

namespace troupe::live {
namespace {

void turn_on(const Descriptor& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.number(), level, option, &on, sizeof on);
}

}  // namespace

Result<Listener> Listener::open(const std::string& host, std::uint16_t port) {
  const addrinfo wanted{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(host == "localhost" ? "127.0.0.1" : host.c_str(), std::to_string(port).c_str(), &wanted,
                  &found) != 0)
    return usage_error(fmt::format("--host takes an address, such as 127.0.0.1, not '{}'", host));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> address(found, freeaddrinfo);
  Descriptor opened(::socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  turn_on(opened, SOL_SOCKET, SO_REUSEADDR);
  std::array<char, NI_MAXSERV> service{};
  if (bind(opened.number(), address->ai_addr, address->ai_addrlen) != 0 ||
      listen(opened.number(), SOMAXCONN) != 0 ||
      getsockname(opened.number(), address->ai_addr, &address->ai_addrlen) != 0 ||
      getnameinfo(address->ai_addr, address->ai_addrlen, nullptr, 0, service.data(), service.size(),
                  NI_NUMERICSERV) != 0)
    return system_error(fmt::format("listen on port {} of {}", port, host));
  return Listener{std::move(opened), static_cast<std::uint16_t>(std::stoi(service.data()))};
}

Descriptor Listener::accept() const {
  Descriptor client(accept4(socket.number(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
  turn_on(client, IPPROTO_TCP, TCP_NODELAY);
  turn_on(client, SOL_SOCKET, SO_KEEPALIVE);
  return client;
}

}  // namespace troupe::live
