#include "player/serve/peer.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>
#include <cstring>

#include "player/serve/connecting.h"
#include "player/serve/listener.h"

namespace troupe::live {
namespace {

/// An IPv4 address is in its IPv6 form.
struct Endpoint {
  in6_addr address{};
  in_port_t port = 0;
};

Endpoint endpoint_of(const Descriptor& connection, int (*get_name)(int, sockaddr*, socklen_t*)) {
  sockaddr_in6 named{};
  socklen_t size = sizeof named;
  if (get_name(connection.number(), reinterpret_cast<sockaddr*>(&named), &size) != 0) return {};
  if (named.sin6_family == AF_INET6) return {named.sin6_addr, named.sin6_port};
  sockaddr_in old{};
  std::memcpy(&old, &named, sizeof old);
  Endpoint mapped{.port = old.sin_port};
  mapped.address.s6_addr32[2] = htonl(0xffff);
  mapped.address.s6_addr32[3] = old.sin_addr.s_addr;
  return mapped;
}

bool is_loopback(const in6_addr& address) {
  return IN6_IS_ADDR_LOOPBACK(&address) ||
         (IN6_IS_ADDR_V4MAPPED(&address) && address.s6_addr[12] == IN_LOOPBACKNET);
}

/// What the kernel knows of the socket at the other end.
std::optional<inet_diag_msg> peer_socket(const Descriptor& connection) {
  const Endpoint peer = endpoint_of(connection, getpeername);
  const Endpoint own = endpoint_of(connection, getsockname);
  if (!is_loopback(peer.address)) return std::nullopt;
  struct {
    nlmsghdr header;
    inet_diag_req_v2 body;
  } question{{.nlmsg_len = sizeof question, .nlmsg_type = SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST},
             {.sdiag_family = AF_INET6, .sdiag_protocol = IPPROTO_TCP, .idiag_states = ~0U}};
  inet_diag_sockid& id = question.body.id;
  id = {.idiag_sport = peer.port,
        .idiag_dport = own.port,
        .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}};
  std::memcpy(id.idiag_src, &peer.address, sizeof peer.address);
  std::memcpy(id.idiag_dst, &own.address, sizeof own.address);
  struct {
    nlmsghdr header;
    inet_diag_msg body;
  } answer{};
  const Descriptor kernel(socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG));
  if (send(kernel.number(), &question, sizeof question, 0) < 0 ||
      recv(kernel.number(), &answer, sizeof answer, MSG_DONTWAIT) != sizeof answer ||
      answer.header.nlmsg_type != SOCK_DIAG_BY_FAMILY)
    return std::nullopt;
  // Neither a listener on the port, nor what is left of a connection that is over, tells who connected.
  constexpr int time_wait_timer = 3;
  if (answer.body.idiag_state == TCP_LISTEN || answer.body.idiag_state == TCP_SYN_RECV ||
      answer.body.idiag_timer == time_wait_timer)
    return std::nullopt;
  return answer.body;
}

/// Older kernels say that root owns every socket that is closing. Only root can make this trial.
bool tells_owners_of_closing_sockets() {
  constexpr uid_t someone = 1;
  const Result<Listener> listener = Listener::open("127.0.0.1", 0);
  Result<Descriptor> client =
      listener ? connect_to(std::to_string(listener->port), std::chrono::seconds(1)) : listener.error();
  if (!client || fchown(client->number(), someone, static_cast<gid_t>(-1)) != 0) return false;
  const Descriptor accepted = listener->accept();
  client = Descriptor();
  const std::optional<inet_diag_msg> closing = peer_socket(accepted);
  return closing && closing->idiag_inode == 0 && closing->idiag_uid == someone;
}

}  // namespace

bool is_own_user(const Descriptor& connection) {
  const std::optional<inet_diag_msg> peer = peer_socket(connection);
  return peer && peer->idiag_uid == geteuid() &&
         (peer->idiag_inode != 0 || peer->idiag_uid != 0 || tells_owners_of_closing_sockets());
}

}  // namespace troupe::live
