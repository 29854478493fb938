#include "player/serve/remote.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include "player/serve/connecting.h"
#include "player/serve/mirror.h"
#include "player/serve/secret.h"
#include "player/serve/social_messages.h"
#include "runtime/base/overloaded.h"

namespace troupe::live {
namespace {

constexpr std::chrono::seconds patience_for_greeting(5);
constexpr std::chrono::seconds patience_for_stage(60);
constexpr std::size_t most_unsent_bytes = std::size_t{4} << 20;
constexpr std::size_t most_bytes_at_once = std::size_t{32} << 20;
constexpr std::size_t most_notices = 100;

bool would_wait() { return errno == EAGAIN || errno == EINTR; }

/// Adds all that has come, so that programs which are already outdated can be passed over. False at the end.
bool receive(const Descriptor& socket, std::string& bytes) {
  std::array<char, std::size_t{1} << 16> block{};
  while (bytes.size() < most_bytes_at_once) {
    const ssize_t count = recv(socket.number(), block.data(), block.size(), 0);
    if (count <= 0) return count < 0 && would_wait();
    bytes.append(block.data(), static_cast<std::size_t>(count));
  }
  return true;
}

Json request_for(const GroupCommand& command, const GroupSnapshot* group) {
  using namespace group_command;
  // No member has the number 0, so the server words the refusal.
  const auto number_of = [&](Id<social::Member> id) {
    return group != nullptr && id.index < group->members.size() ? group->members[id.index].number : 0;
  };
  return std::visit(
      Overloaded{
          [](const SetSpeed& set) {
            return message("tune", {{"speed", set.speed}});
          },
          [](const SetMode& set) {
            return message("tune", {{"mode", social::mode_names[set.mode]}});
          },
          [](const SetParameter& set) {
            return message("tune", {{"parameters", {{set.name, set.value}}}});
          },
          [](const SetTheory& set) {
            return message("tune", {{"theories", {{social::theory_names[set.theory], set.is_on}}}});
          },
          [](const AddMember& newcomer) { return message("add", newcomer_json(newcomer)); },
          [&](const SetPresence& set) {
            return message(set.is_present ? "join" : "leave", {{"member", number_of(set.member)}});
          },
          [&](const InjectAct& act) {
            return message("act", {{"by", number_of(act.from)},
                                   {"to", act.to ? Json(number_of(*act.to)) : Json()},
                                   {"category", social::category_names[act.category]},
                                   {"success", act.success ? Json(*act.success) : Json()}});
          },
      },
      command);
}

Json id_in(const RemoteState& state, std::optional<Id<Actor>> actor) {
  return actor ? Json(state.program->actors.at(actor->index).id) : Json();
}

}  // namespace

Result<std::unique_ptr<Remote>> Remote::connect(const std::string& address, const FileSystem& files) {
  Result<Descriptor> socket = connect_to(address, patience_for_greeting);
  if (!socket) return socket.error();
  auto remote = std::make_unique<Remote>(std::move(*socket), files);
  if (!remote->wake_) return system_error("wait for the server");
  if (const Result<> joined = remote->join(); !joined)
    return machine_error(fmt::format("cannot follow the server at {}: {}", address, joined.error().message));
  remote->thread_ = std::thread(&Remote::follow, remote.get());
  return remote;
}

Remote::Remote(Descriptor socket, const FileSystem& files)
    : socket_(std::move(socket)),
      wake_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      mirror_(std::make_unique<Mirror>(files)) {}

Remote::~Remote() {
  is_closing_ = true;
  eventfd_write(wake_.number(), 1);
  if (thread_.joinable()) thread_.join();
}

// Nothing but the secret is sent until the other side has shown what it is.
Result<> Remote::join() {
  if (const std::optional<std::string> secret = secret_in_environment())
    send(line_of(message("hello", {{"secret", *secret}})));
  const auto exchange_until = [&](auto is_done, std::chrono::seconds patience,
                                  const char* fault) -> Result<> {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!is_done()) {
      if (std::chrono::steady_clock::now() > deadline) return Error{fault};
      if (Result<> exchanged = exchange(); !exchanged) return exchanged;
    }
    return {};
  };
  if (Result<> greeted = exchange_until([&] { return mirror_->is_greeted(); }, patience_for_greeting,
                                        "it gives no greeting, so it is not a Troupe server");
      !greeted)
    return greeted;
  send(line_of(message("subscribe", {{"streams", Json::array({"group", "attitudes", "program"})}})));
  return exchange_until([&] { return mirror_->state().program != nullptr; }, patience_for_stage,
                        "it does not send its stage");
}

Result<> Remote::exchange() {
  constexpr int glance_milliseconds = 500;
  std::unique_lock lock(mutex_);
  if (!unsent_.empty()) {
    const ssize_t count = ::send(socket_.number(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
    if (count < 0 && !would_wait()) return Error{"it has closed the connection"};
    unsent_.erase(0, static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  const short events = unsent_.empty() ? POLLIN : POLLIN | POLLOUT;
  lock.unlock();
  std::array<pollfd, 2> watched = {{{socket_.number(), events, 0}, {wake_.number(), POLLIN, 0}}};
  poll(watched.data(), watched.size(), glance_milliseconds);
  eventfd_t wakings = 0;
  eventfd_read(wake_.number(), &wakings);
  std::string bytes;
  const bool is_open = receive(socket_, bytes);
  if (Result<> taken = mirror_->take(bytes); !taken) return taken;
  lock.lock();
  state_ = mirror_->state();
  for (std::string& text : mirror_->take_notices()) note(std::move(text));
  return is_open ? Result<>() : Error{"it has closed the connection"};
}

void Remote::follow() {
  Result<> exchanged;
  while (exchanged && !is_closing_) exchanged = exchange();
  if (exchanged) return;
  shutdown(socket_.number(), SHUT_RDWR);
  const std::scoped_lock lock(mutex_);
  state_.is_connected = false;
  note("the server is lost: " + exchanged.error().message);
}

void Remote::note(std::string text) {
  if (notices_.size() == most_notices) notices_.erase(notices_.begin());
  notices_.push_back(std::move(text));
}

void Remote::send(const std::string& line) {
  const std::scoped_lock lock(mutex_);
  if (!state_.is_connected) return note("the request is dropped: the server is lost");
  if (unsent_.size() > most_unsent_bytes) return note("the request is dropped: the server is not reading");
  unsent_ += line;
  eventfd_write(wake_.number(), 1);
}

RemoteState Remote::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

std::vector<std::string> Remote::take_notices() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(notices_, {});
}

void Remote::perform(const LiveScript& script, Joining joining) {
  send(line_of(message("perform", {{"script", script.text},
                                   {"params", script.values},
                                   {"actor", id_in(state(), script.actor)},
                                   {"mode", joining_names[joining]}})));
}

void Remote::adjust(Id<Actor> actor, const Dial& dial) {
  send(line_of(message("adjust",
                       {{"actor", id_in(state(), actor)}, {"parameter", dial.name}, {"value", dial.value}})));
}

void Remote::act(Id<Actor> from, std::optional<Id<Actor>> to, social::Category category) {
  const RemoteState now = state();
  send(line_of(message(
      "act",
      {{"by", id_in(now, from)}, {"to", id_in(now, to)}, {"category", social::category_names[category]}})));
}

void Remote::obey(const GroupCommand& command) { send(line_of(request_for(command, state().group.get()))); }

void Remote::save_group(const std::string& file) { send(line_of(message("save", {{"file", file}}))); }

}  // namespace troupe::live
