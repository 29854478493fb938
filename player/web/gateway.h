#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "runtime/base/descriptors.h"

namespace troupe::web {

struct Site {
  std::map<std::string, std::string> files;  ///< By their paths, such as `/page.js`.
  std::vector<std::string> origins;          ///< Of the other sites whose pages may connect.
  std::size_t most_message_bytes = 0;
};

/// Serves a site's files over HTTP, in a thread of its own. Each WebSocket becomes a socket of lines, one for
/// each message, so the server talks to a page as to any other client.
class Gateway {
 public:
  Gateway(Descriptor listening, Site site, std::function<void(Descriptor lines)> take_call);
  Gateway(const Gateway&) = delete;
  Gateway& operator=(const Gateway&) = delete;
  ~Gateway();

 private:
  class Service;
  std::unique_ptr<Service> service_;
};

/// For a link that only watches. The secret cannot be found from it.
std::string watching_secret(const std::string& secret);

/// The secret is its fragment, which a browser sends to no server.
std::string page_url(const std::string& host, std::uint16_t port, std::string_view secret);

}  // namespace troupe::web
