#include "player/serve/server.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>
#include <csignal>

#include "player/serve/connections.h"
#include "player/serve/inbox.h"
#include "player/serve/listener.h"
#include "player/serve/peer.h"
#include "player/serve/secret.h"
#include "player/web/gateway.h"
#include "runtime/program/finishing.h"
#include "runtime/stage/society_director.h"

namespace troupe::live {
namespace {

using WallClock = std::chrono::steady_clock;

constexpr std::chrono::seconds patience_for_secret(3);

/// After a longer stop, such as a sleep of the machine, the stage goes on from where it was.
constexpr std::chrono::seconds most_catching_up(1);

/// Makes the signals that end a run readable, so that it can be saved first.
Descriptor take_over_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  sigset_t ending;
  sigemptyset(&ending);
  for (const int signal_number : {SIGINT, SIGTERM}) sigaddset(&ending, signal_number);
  // Under nohup, a hang-up stays ignored.
  struct sigaction hang_up {};
  if (sigaction(SIGHUP, nullptr, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN) sigaddset(&ending, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &ending, nullptr);
  return Descriptor(signalfd(-1, &ending, SFD_CLOEXEC | SFD_NONBLOCK));
}

void give_back_signals(const Descriptor& signals) {
  signalfd_siginfo handled{};
  while (read(signals.number(), &handled, sizeof handled) > 0) continue;
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
}

/// By default, the one whose members stand on the stage.
std::optional<std::string> group_wanted(const Program& opening, const Settings& settings) {
  if (settings.group || gathering_of(opening) == nullptr) return settings.group;
  return std::to_string(opening.society->groups[gathering_of(opening)->group].number);
}

class Server {
 public:
  /// `synthesis` stops the stage's voices.
  Server(Stage& stage, const Settings& settings, std::stop_source synthesis)
      : stage_(stage), settings_(settings), synthesis_(std::move(synthesis)) {}
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  ~Server() { stop(); }

  Result<> run() {
    if (!signals_ || !stop_) return system_error("wait for signals");
    if (settings_.port || settings_.web_port) {
      if (Result<> listening = listen(); !listening) return listening;
    } else {
      standard_client_ = std::jthread([this] { talk_on_standard_streams(); });
    }
    if ((stage_.hosted_directors() != nullptr || stage_.group() != nullptr) && settings_.clock == Clock::real)
      characters_ = std::jthread([this] { let_characters_act(); });
    keep_time();
    stop();
    // A client's script may still be compiling, and neither the save nor a second interrupt waits for that.
    Result<> saved = settings_.output ? save_run(stage_, *settings_.output) : Result<>();
    give_back_signals(signals_);
    if (output_fault_ == 0) return saved;
    errno = output_fault_;
    return system_error("write to standard output");
  }

 private:
  Result<> listen() {
    Result<std::string> secret = server_secret();
    if (!secret) return secret.error();
    secret_ = std::move(*secret);
    Json listening = message("listening");
    if (!secret_in_environment()) listening["secret"] = secret_;
    if (settings_.port) {
      Result<Listener> opened = Listener::open(settings_.host, *settings_.port);
      if (!opened) return opened.error();
      listener_ = std::move(*opened);
      listening.update({{"host", settings_.host}, {"port", listener_.port}});
    }
    if (Result<> served = settings_.web_port ? serve_pages(listening) : Result<>(); !served) return served;
    return write_whole(STDOUT_FILENO, line_of(listening)) ? Result<>()
                                                          : system_error("write to standard output");
  }

  Result<> serve_pages(Json& listening) {
    web::Site site{.origins = settings_.origins, .most_message_bytes = most_line_bytes};
    for (const auto& [target, name] :
         {std::pair("/", "index.html"), {"/page.js", "page.js"}, {"/troupe-stage.js", "troupe-stage.js"}}) {
      Result<std::string> bytes = web_file(name);
      if (!bytes) return bytes.error();
      site.files[target] = std::move(*bytes);
    }
    Result<Listener> opened = Listener::open(settings_.host, *settings_.web_port);
    if (!opened) return opened.error();
    watching_secret_ = web::watching_secret(secret_);
    listening["url"] = web::page_url(settings_.host, opened->port, secret_);
    listening["watch_url"] = web::page_url(settings_.host, opened->port, *watching_secret_);
    gateway_ =
        std::make_unique<web::Gateway>(std::move(opened->socket), std::move(site), [this](Descriptor lines) {
          // Any page can have the user's own browser connect, so none is trusted.
          take_call(std::move(lines), false);
        });
    return {};
  }

  void stop() {
    stopping_ = true;
    eventfd_write(stop_.number(), 1);
    synthesis_.request_stop();
    stage_.cancel_pending();
  }

  void keep_time() {
    const FrameRate rate = stage_.now().program().rate;
    WallClock::time_point began = WallClock::now();
    for (std::int64_t frame = 0;;) {
      const std::chrono::duration<double> left =
          began - WallClock::now() + std::chrono::duration<double>(to_seconds(rate.time_of(frame)));
      if (left < -most_catching_up) began -= std::chrono::duration_cast<WallClock::duration>(left);
      const auto wait =
          std::max(std::chrono::duration_cast<std::chrono::nanoseconds>(left), std::chrono::nanoseconds());
      const timespec timeout{wait / std::chrono::seconds(1), (wait % std::chrono::seconds(1)).count()};
      std::array<pollfd, 3> watched = {{{signals_.number(), POLLIN, 0},
                                        {stop_.number(), POLLIN, 0},
                                        {listener_.socket.number(), POLLIN, 0}}};
      const bool runs = settings_.clock == Clock::real;
      const int ready = ppoll(watched.data(), watched.size(), runs ? &timeout : nullptr, nullptr);
      if (watched[0].revents != 0 || watched[1].revents != 0) return;
      if (Descriptor socket = watched[2].revents != 0 ? listener_.accept() : Descriptor()) {
        // This is asked at once, while a client that sends and closes can still be traced to its user.
        const bool is_trusted = is_own_user(socket);
        take_call(std::move(socket), is_trusted);
      }
      if (!runs || (ready != 0 && wait.count() > 0)) continue;
      stage_.show_next_frame();
      ++frame;
    }
  }

  void let_characters_act() {
    constexpr int glance_milliseconds = 20;
    pollfd ending{stop_.number(), POLLIN, 0};
    while (poll(&ending, 1, glance_milliseconds) <= 0) stage_.update_directors();
  }

  void take_call(Descriptor socket, bool is_trusted) {
    connections_.open(std::move(socket), is_trusted, [this, is_trusted](Connections::Connection& connection) {
      talk_on(connection, is_trusted);
    });
  }

  void talk_on(Connections::Connection& connection, bool is_trusted) {
    const int socket = connection.socket.number();
    const auto write = [this, socket](std::string_view lines) {
      return write_whole(socket, lines, stop_.number());
    };
    const auto refuse = [&](std::string_view why, bool needs_secret = false) {
      write(line_of(message("error", {{"message", why}, {"needs_secret", needs_secret}})));
    };
    LineReader reader(socket, most_line_bytes, stop_.number());
    std::string hello;
    Rights rights = Rights::all;
    if (!is_trusted) {
      reader.deadline = WallClock::now() + patience_for_secret;
      const std::optional<Result<std::string>> line = reader.peek() == '{' ? reader.next() : std::nullopt;
      if (line && *line && watching_secret_ && gives_secret(**line, *watching_secret_))
        rights = Rights::watching;
      if (rights == Rights::all && (!line || !*line || !gives_secret(**line, secret_)))
        return refuse(
            "this server needs its secret: begin with a 'hello' that has it, or set TROUPE_SECRET for "
            "'troupe play'",
            line.has_value());
      hello = **line;
      reader.deadline.reset();
    }
    if (!connections_.admit(connection)) return refuse("the server is at its limit of 64 clients");
    Session session(stage_, settings_, write, stopping_, rights);
    // A web page can have the user's own browser post to a local port, but cannot choose the first byte.
    if (is_trusted && reader.peek() != '{') return;
    answer_requests(session, reader, hello);
    while (!is_broken(connection.socket) && !session.wait_until_done()) continue;
  }

  void talk_on_standard_streams() {
    const auto write = [this](std::string_view lines) {
      if (write_whole(STDOUT_FILENO, lines, stop_.number())) return true;
      // A closed pipe only means that the client has gone.
      if (!stopping_ && errno != EPIPE) output_fault_ = errno;
      stop();
      return false;
    };
    {
      Session session(stage_, settings_, write, stopping_);
      LineReader reader(STDIN_FILENO, most_line_bytes, stop_.number());
      answer_requests(session, reader, "");
      while (!session.wait_until_done()) continue;
    }
    stop();
  }

  Stage& stage_;
  const Settings& settings_;
  std::stop_source synthesis_;
  Descriptor signals_ = take_over_signals();
  Descriptor stop_{eventfd(0, EFD_CLOEXEC)};  ///< Can be read once the server is stopping.
  std::atomic<bool> stopping_ = false;
  std::atomic<int> output_fault_ = 0;  ///< The `errno` of a failed write to standard output.
  Listener listener_;
  std::string secret_;
  std::optional<std::string> watching_secret_;
  Connections connections_;
  std::unique_ptr<web::Gateway> gateway_;
  std::jthread standard_client_;
  std::jthread characters_;  ///< Beside a real clock, which must not wait for a line or for a large group.
};

}  // namespace

Result<> serve(Program opening, const Compiler& given, const Settings& settings) {
  const std::stop_source synthesis;
  const StoppableVoices voices(given.voices(), synthesis.get_token());
  const Compiler compiler(given.options(), given.files(), voices, given.allowed());
  Result<std::unique_ptr<LiveGroup>> group =
      settings.runs_group
          ? LiveGroup::create(opening, group_wanted(opening, settings), settings.mode, compiler)
          : std::unique_ptr<LiveGroup>();
  if (!group) return group.error();
  // A saved run sounds as its stream did, unless the scene asks for what only a render can add.
  if (const Finishing* own = opening.finishing.get();
      own != nullptr && own->sounds.empty() && own->captions.empty() && !own->logo)
    opening.finishing.reset();
  Stage stage(std::move(opening), compiler, std::move(*group));
  // The schemas load when they are first needed, which must not be while a client waits.
  for (const char* root : {"AML", "bml"}) compiler.schemas().root(root);
  return Server(stage, settings, synthesis).run();
}

}  // namespace troupe::live
