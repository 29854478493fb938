#include "player/serve/connecting.h"

#include <fmt/core.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <algorithm>
#include <memory>

#include "runtime/base/text.h"

namespace troupe::live {
namespace {

/// Empty where it fails; `errno` then says why.
Descriptor connection_to(const addrinfo& address, std::chrono::milliseconds patience) {
  Descriptor opened(socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (!opened) return opened;
  const int on = 1;
  setsockopt(opened.number(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  if (connect(opened.number(), address.ai_addr, address.ai_addrlen) != 0 && errno != EINPROGRESS)
    return Descriptor();
  pollfd watched{opened.number(), POLLOUT, 0};
  int fault = ETIMEDOUT;
  socklen_t size = sizeof fault;
  if (poll(&watched, 1, static_cast<int>(patience.count())) > 0)
    getsockopt(opened.number(), SOL_SOCKET, SO_ERROR, &fault, &size);
  errno = fault;
  return fault == 0 ? std::move(opened) : Descriptor();
}

}  // namespace

Result<Descriptor> connect_to(const std::string& address, std::chrono::milliseconds patience) {
  const std::size_t colon = address.rfind(':');
  std::string host = colon == std::string::npos ? "127.0.0.1" : address.substr(0, colon);
  const std::string port = address.substr(colon + 1);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  const double number = std::ranges::all_of(port, is_digit) ? parse_number(port).value_or(0) : 0;
  if (host.empty() || number < 1 || number > UINT16_MAX)
    return usage_error(fmt::format("a server's address is PORT or HOST:PORT, not '{}'", excerpt(address)));
  const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), port.c_str(), &wanted, &found) != 0)
    return machine_error(fmt::format("cannot find the host '{}'", excerpt(host)));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> candidates(found, freeaddrinfo);
  for (const addrinfo* candidate = found; candidate != nullptr; candidate = candidate->ai_next) {
    if (Descriptor opened = connection_to(*candidate, patience)) return opened;
  }
  if (errno == ECONNREFUSED) {
    return machine_error(fmt::format(
        "there is no server at port {0} of {1}; start one with 'troupe serve --port {0}'", port, host));
  }
  return system_error(fmt::format("connect to port {} of {}", port, host));
}

}  // namespace troupe::live
