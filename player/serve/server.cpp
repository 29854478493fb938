#include "player/serve/server.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>
#include <csignal>
#include <list>

#include "player/serve/listener.h"
#include "player/serve/session.h"
#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"

namespace troupe::live {
namespace {

using WallClock = std::chrono::steady_clock;

constexpr std::size_t most_clients = 64;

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

/// A web page can have a browser post to a local port.
bool is_web_request(const Result<std::string>& line) {
  return line && !line->starts_with('{') && line->find(" HTTP/") != std::string::npos;
}

/// By default, the one whose members stand on the stage.
std::optional<std::string> group_wanted(const Program& opening, const Settings& settings) {
  if (settings.group || !opening.direction || !opening.direction->gathering) return settings.group;
  return std::to_string(opening.society->groups[opening.direction->gathering->group].number);
}

class Server {
 public:
  Server(Stage& stage, const Settings& settings) : stage_(stage), settings_(settings) {}
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  ~Server() {
    stop();
    for (Client& client : clients_) client.thread.join();
    if (characters_.joinable()) characters_.join();
  }

  Result<> run() {
    if (!signals_ || !stop_) return system_error("wait for signals");
    if (settings_.port) {
      Result<Listener> opened = Listener::open(settings_.host, *settings_.port);
      if (!opened) return opened.error();
      listener_ = std::move(*opened);
      Json listening = message("listening");
      listening.update({{"host", settings_.host}, {"port", listener_.port}});
      write_whole(STDOUT_FILENO, line_of(listening));
    } else {
      clients_.emplace_back().thread = std::thread([this] {
        talk(STDIN_FILENO, STDOUT_FILENO);
        stop();
      });
    }
    if ((stage_.ensemble() != nullptr || stage_.group() != nullptr) && settings_.clock == Clock::real)
      characters_ = std::thread([this] { let_characters_act(); });
    keep_time();
    stop();
    // A client's script may still be compiling, and neither the save nor a second interrupt waits for that.
    Result<> saved = settings_.output ? save_run(stage_, *settings_.output) : Result<>();
    give_back_signals(signals_);
    return saved;
  }

 private:
  struct Client {
    std::thread thread;
    std::atomic<bool> has_left = false;
  };

  void stop() {
    stopping_ = true;
    eventfd_write(stop_.number(), 1);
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
      if (watched[2].revents != 0) admit(listener_.accept());
      if (!runs || (ready != 0 && wait.count() > 0)) continue;
      stage_.show_next_frame();
      ++frame;
    }
  }

  void let_characters_act() {
    constexpr int glance_milliseconds = 20;
    pollfd ending{stop_.number(), POLLIN, 0};
    while (poll(&ending, 1, glance_milliseconds) <= 0) stage_.let_live();
  }

  void admit(Descriptor socket) {
    clients_.remove_if([](Client& client) {
      if (client.has_left) client.thread.join();
      return !client.thread.joinable();
    });
    if (!socket) return;
    if (clients_.size() == most_clients) {
      Json error = message("error");
      error["message"] = "the server is at its limit of 64 clients";
      write_whole(socket.number(), line_of(error));
      return;
    }
    Client& client = clients_.emplace_back();
    client.thread = std::thread([this, &client, socket = std::move(socket)] {
      talk(socket.number(), socket.number());
      client.has_left = true;
    });
  }

  void talk(int input, int output) {
    const auto write = [this, output](std::string_view lines) {
      return write_whole(output, lines, stop_.number());
    };
    Session session(stage_, settings_, write, stopping_);
    LineReader reader(input, most_line_bytes, stop_.number());
    while (const std::optional<Result<std::string>> line = reader.next()) {
      if (stopping_ || is_web_request(*line) || !session.receive(*line)) return;
    }
    session.linger();
  }

  Stage& stage_;
  const Settings& settings_;
  Descriptor signals_ = take_over_signals();
  Descriptor stop_{eventfd(0, EFD_CLOEXEC)};  ///< Can be read once the server is stopping.
  std::atomic<bool> stopping_ = false;
  Listener listener_;
  std::list<Client> clients_;
  std::thread characters_;  ///< Beside a real clock, which must not wait for a line or for a large group.
};

}  // namespace

Result<> serve(Program opening, const Compiler& compiler, const Settings& settings) {
  Result<std::unique_ptr<LiveGroup>> group =
      settings.runs_group
          ? LiveGroup::create(opening, group_wanted(opening, settings), settings.mode, compiler)
          : std::unique_ptr<LiveGroup>();
  if (!group) return group.error();
  Stage stage(std::move(opening), compiler, std::move(*group));
  // The schemas load when they are first needed, which must not be while a client waits.
  for (const char* root : {"AML", "bml"}) compiler.schemas().root(root);
  return Server(stage, settings).run();
}

}  // namespace troupe::live
