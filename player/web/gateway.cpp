#include "player/web/gateway.h"

#include <sys/socket.h>
#include <utility>

#include <fmt/core.h>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <thread>

#include "runtime/base/text.h"

namespace troupe::web {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;
using HttpRequest = http::request<http::empty_body>;
using TakeCall = std::function<void(Descriptor)>;

constexpr std::chrono::seconds patience_for_request(10);
constexpr long most_connections = 512;

/// The page takes nothing from elsewhere, and runs no script but its own.
constexpr const char* content_policy =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; "
    "connect-src 'self' ws: wss: blob: data:";

struct Shared {
  Site site;
  TakeCall take_call;
};

/// Passes messages one way and lines the other. It reads no more of either until the last has been taken.
class Bridge : public std::enable_shared_from_this<Bridge> {
 public:
  Bridge(Tcp::socket socket, std::shared_ptr<const Shared> shared)
      : page_(std::move(socket)), server_(page_.get_executor()), shared_(std::move(shared)) {}

  void accept(const HttpRequest& request) {
    page_.set_option(beast::websocket::stream_base::timeout::suggested(beast::role_type::server));
    page_.read_message_max(shared_->site.most_message_bytes);
    page_.auto_fragment(false);
    page_.async_accept(request, then(&Bridge::connect));
  }

 private:
  struct Continuation {
    std::shared_ptr<Bridge> bridge;
    void (Bridge::*next)();

    void operator()(beast::error_code failure, std::size_t /*bytes*/ = 0) const {
      failure ? bridge->end() : ((*bridge).*next)();
    }
  };

  Continuation then(void (Bridge::*next)()) { return {shared_from_this(), next}; }

  void connect() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends.data()) != 0) return end();
    server_.assign({}, ends[0]);
    shared_->take_call(Descriptor(ends[1]));
    read_message();
    read_line();
  }

  void read_message() {
    message_.clear();
    page_.async_read(message_, then(&Bridge::pass_message));
  }

  void pass_message() {
    request_ = beast::buffers_to_string(message_.data());
    // In JSON, a line end can only be layout.
    std::ranges::replace(request_, '\n', ' ');
    request_ += '\n';
    // A server that has hung up may still have its reason to tell.
    asio::async_write(server_, asio::buffer(request_),
                      [self = shared_from_this()](beast::error_code, std::size_t) { self->read_message(); });
  }

  void read_line() {
    lines_.erase(0, line_bytes_);
    asio::async_read_until(server_, asio::dynamic_buffer(lines_), '\n',
                           [self = shared_from_this()](beast::error_code failure, std::size_t bytes) {
                             self->line_bytes_ = bytes;
                             failure ? self->take_leave() : self->pass_line();
                           });
  }

  void pass_line() {
    page_.async_write(asio::buffer(lines_.data(), line_bytes_ - 1), then(&Bridge::read_line));
  }

  void take_leave() {
    if (page_.is_open()) page_.async_close(beast::websocket::close_code::normal, then(&Bridge::end));
  }

  void end() {
    beast::error_code ignored;
    std::ignore = page_.next_layer().close(ignored);
    std::ignore = server_.close(ignored);
  }

  beast::websocket::stream<Tcp::socket, false> page_;
  asio::local::stream_protocol::socket server_;
  std::shared_ptr<const Shared> shared_;
  beast::flat_buffer message_;
  std::string request_;
  std::string lines_;
  std::size_t line_bytes_ = 0;
};

/// A browser names the page that connects, and no page can change that. Other programs name none.
bool is_from_allowed_origin(const HttpRequest& request, const Site& site) {
  if (request.count(http::field::origin) == 0) return true;
  const std::string origin = lower_case(std::string(request[http::field::origin]));
  const std::string host = lower_case(std::string(request[http::field::host]));
  return origin == "http://" + host || origin == "https://" + host ||
         std::ranges::count(site.origins, origin) > 0;
}

http::response<http::string_body> response_to(const HttpRequest& request, const Site& site) {
  const std::string path(request.target().substr(0, request.target().find('?')));
  const auto file = site.files.find(path);
  http::response<http::string_body> response(http::status::ok, request.version());
  response.set(http::field::content_type, "text/plain; charset=utf-8");
  if (beast::websocket::is_upgrade(request)) {
    response.result(http::status::forbidden);
    response.body() = "Pages of this origin may not connect. Allow them with 'troupe serve --origin'.\n";
  } else if (file == site.files.end() || request.method() != http::verb::get) {
    response.result(file == site.files.end() ? http::status::not_found : http::status::method_not_allowed);
  } else {
    response.set(http::field::content_type,
                 path.ends_with(".js") ? "text/javascript" : "text/html; charset=utf-8");
    // The files are the same for everyone, and hold no secret.
    response.set(http::field::access_control_allow_origin, "*");
    response.body() = file->second;
  }
  response.set("Content-Security-Policy", content_policy);
  response.set("X-Content-Type-Options", "nosniff");
  response.set(http::field::cache_control, "no-cache");
  response.keep_alive(false);
  response.prepare_payload();
  return response;
}

/// One request, which is answered or becomes a bridge.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Tcp::socket socket, std::shared_ptr<const Shared> shared)
      : stream_(std::move(socket)), shared_(std::move(shared)) {}

  void begin() {
    stream_.expires_after(patience_for_request);
    http::async_read(stream_, buffer_, request_,
                     [self = shared_from_this()](beast::error_code failure, std::size_t) {
                       if (!failure) self->answer();
                     });
  }

 private:
  void answer() {
    if (beast::websocket::is_upgrade(request_) && is_from_allowed_origin(request_, shared_->site))
      return std::make_shared<Bridge>(stream_.release_socket(), shared_)->accept(request_);
    response_ = response_to(request_, shared_->site);
    http::async_write(stream_, response_, [self = shared_from_this()](beast::error_code, std::size_t) {});
  }

  beast::tcp_stream stream_;
  std::shared_ptr<const Shared> shared_;
  beast::flat_buffer buffer_;
  HttpRequest request_;
  http::response<http::string_body> response_;
};

}  // namespace

class Gateway::Service {
 public:
  Service(const Descriptor& listening, Shared shared)
      : shared_(std::make_shared<const Shared>(std::move(shared))) {
    sockaddr_storage address{};
    socklen_t length = sizeof address;
    getsockname(listening.number(), reinterpret_cast<sockaddr*>(&address), &length);
    acceptor_.assign(address.ss_family == AF_INET6 ? Tcp::v6() : Tcp::v4(),
                     fcntl(listening.number(), F_DUPFD_CLOEXEC, 0));
    accept();
    thread_ = std::jthread([this] { context_.run(); });
  }
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  ~Service() { context_.stop(); }

 private:
  void accept() {
    acceptor_.async_accept([this](beast::error_code failure, Tcp::socket socket) {
      // Each connection holds the shared part.
      if (!failure && shared_.use_count() <= most_connections) {
        fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
        std::ignore = socket.set_option(Tcp::no_delay(true), failure);
        std::make_shared<Exchange>(std::move(socket), shared_)->begin();
      }
      accept();
    });
  }

  std::shared_ptr<const Shared> shared_;
  asio::io_context context_{1};
  Tcp::acceptor acceptor_{context_};
  std::jthread thread_;
};

Gateway::Gateway(Descriptor listening, Site site, std::function<void(Descriptor)> take_call)
    : service_(std::make_unique<Service>(listening, Shared{std::move(site), std::move(take_call)})) {}

Gateway::~Gateway() = default;

std::string watching_secret(const std::string& secret) {
  return "watch-" +
         to_string(boost::uuids::name_generator_sha1(boost::uuids::ns::url())("troupe:watch:" + secret));
}

std::string page_url(const std::string& host, std::uint16_t port, std::string_view secret) {
  const bool is_any = host == "0.0.0.0" || host == "::";
  std::string url = fmt::format("http://{}:{}/#",
                                is_any                                ? "127.0.0.1"
                                : host.find(':') != std::string::npos ? "[" + host + "]"
                                                                      : host,
                                port);
  for (const unsigned char each : secret)
    url += std::isalnum(each) != 0 || each == '-' || each == '_' ? std::string(1, static_cast<char>(each))
                                                                 : fmt::format("%{:02X}", each);
  return url;
}

}  // namespace troupe::web
