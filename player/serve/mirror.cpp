#include "player/serve/mirror.h"

#include <fmt/core.h>

#include "player/serve/social_reading.h"
#include "runtime/json/parsing.h"

namespace troupe::live {
namespace {

constexpr std::size_t longest_notice = 2'000;
constexpr double last_second_shown = 1e9;

Error no_troupe_server() { return {"it is not a Troupe server"}; }

std::string beginning_of(std::string_view type) { return fmt::format(R"({{"type":"{}","frame")", type); }

std::string first_error_in(const nlohmann::json& diagnostics) {
  for (const nlohmann::json& diagnostic : diagnostics) {
    if (diagnostic.at("severity") == "error") return diagnostic.at("message").get<std::string>();
  }
  return "the script is refused";
}

}  // namespace

Result<> Mirror::take(std::string_view bytes) {
  const std::size_t last_end = bytes.rfind('\n');
  const std::size_t whole = last_end == std::string_view::npos ? 0 : unfinished_.size() + last_end + 1;
  unfinished_ += bytes;
  if (!is_greeted_ && !unfinished_.empty() && unfinished_.front() != '{') return no_troupe_server();
  if (unfinished_.size() - whole > most_heard_bytes) return Error{"it sent a line past the limit of 256 MiB"};
  const std::string_view lines = std::string_view(unfinished_).substr(0, whole);
  const std::string program = beginning_of("program");
  const std::size_t last_program = lines.rfind('\n' + program);
  for (std::size_t begin = 0, end = 0; begin < whole; begin = end + 1) {
    end = lines.find('\n', begin);
    const std::string_view line = lines.substr(begin, end - begin);
    if (line.starts_with(program) && last_program != std::string_view::npos && begin < last_program) continue;
    if (Result<> taken = take_line(line); !taken) return taken;
  }
  unfinished_.erase(0, whole);
  state_.dials = state_.program && dials_.size() == state_.program->actors.size() ? dials_ : Dials();
  state_.has_gathering = state_.time < gathering_ends_;
  return {};
}

Result<> Mirror::take_line(std::string_view line) {
  const Result<nlohmann::json> message = parse_json(line);
  const Error unreadable = is_greeted_ ? Error{"it sent a message that cannot be read"} : no_troupe_server();
  if (!message) return unreadable;
  try {
    return is_greeted_ ? take_message(message->at("type").get<std::string>(), *message)
                       : take_greeting(*message);
  } catch (const nlohmann::json::exception&) {
    return unreadable;
  }
}

Result<> Mirror::take_greeting(const nlohmann::json& message) {
  if (message.at("type") == "error") return notice(message.at("message").get<std::string>());
  is_greeted_ = message.at("type") == "ready" && message.at("protocol").is_number();
  return is_greeted_ ? Result<>() : no_troupe_server();
}

Result<> Mirror::take_message(const std::string& type, const nlohmann::json& message) {
  if (type == "program") return take_program(message);
  if (type == "tick") return take_frame(message);
  if (type == "error") return notice(message.at("message").get<std::string>());
  if (type == "refused") return notice(first_error_in(message.at("diagnostics")));
  if (type == "ok" && message.contains("file"))
    return notice(fmt::format("the server has saved '{}'", message.at("file").get<std::string>()));
  if (type == "group") {
    Result<GroupSnapshot> group = read_group(message);
    if (!group) return group.error();
    state_.group = std::make_shared<const GroupSnapshot>(std::move(*group));
  } else if (type == "attitudes") {
    Result<Dials> dials = read_attitudes(message);
    if (!dials) return dials.error();
    dials_ = std::move(*dials);
  }
  return {};
}

Result<> Mirror::take_program(const nlohmann::json& message) {
  Result<Program> program = reader_.read(message.at("program").get_ref<const std::string&>(),
                                         message.at("folder").get<std::string>());
  if (!program) return notice("its stage cannot be shown on this machine: " + program.error().message);
  if (program->direction) return Error{"it sent a program that is not directed"};
  // A viewer keeps actors' ids from one program to the next.
  if (state_.program && program->actors.size() != state_.program->actors.size())
    return Error{"it changed its cast"};
  state_.program = std::make_shared<const Program>(std::move(*program));
  gathering_ends_ = from_seconds(std::clamp(message.value("gathering_ends", 0.0), 0.0, last_second_shown));
  return take_frame(message);
}

// The frame gives the time exactly.
Result<> Mirror::take_frame(const nlohmann::json& message) {
  if (!state_.program) return {};
  const FrameRate rate = state_.program->rate;
  const auto frame = message.at("frame").get<double>();
  if (frame > last_second_shown * rate.per_second()) return Error{"it sent a frame past any clock"};
  state_.time = rate.time_of(static_cast<std::int64_t>(std::max(frame, 0.0)));
  return {};
}

Result<> Mirror::notice(std::string text) {
  text.resize(std::min(text.size(), longest_notice));
  if (!state_.program) return Error{std::move(text)};
  notices_.push_back(std::move(text));
  return {};
}

}  // namespace troupe::live
