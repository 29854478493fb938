#include "player/serve/mirror.h"

#include <fmt/core.h>

#include "player/serve/social_reading.h"

namespace troupe::live {
namespace {

constexpr std::size_t longest_notice = 2'000;
constexpr double last_second_shown = 1e9;

Error no_troupe_server() { return {"it is not a Troupe server"}; }

std::string beginning_of(std::string_view type) { return fmt::format(R"({{"type":"{}","frame")", type); }

std::string first_error_in(const JsonView& diagnostics) {
  for (const JsonView& diagnostic : diagnostics.items()) {
    if (diagnostic["severity"].text() == "error") return diagnostic.required("message").text();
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
  Result<nlohmann::json> parsed = parse_json(line);
  if (!parsed) return is_greeted_ ? Error{"it sent a message that cannot be read"} : no_troupe_server();
  const JsonView message(std::move(*parsed));
  try {
    return is_greeted_ ? take_message(message.required("type").text(), message) : take_greeting(message);
  } catch (const JsonFault& fault) {
    if (!is_greeted_) return no_troupe_server();
    return Error{fmt::format("it sent a message that cannot be read at '{}': {}", fault.path, fault.problem)};
  }
}

Result<> Mirror::take_greeting(const JsonView& message) {
  if (message["type"].text() == "error") return notice(message.required("message").text());
  is_greeted_ = message["type"].text() == "ready" && message["protocol"].real() > 0;
  return is_greeted_ ? Result<>() : no_troupe_server();
}

Result<> Mirror::take_message(const std::string& type, const JsonView& message) {
  if (type == "program") return take_program(message);
  if (type == "tick") return take_frame(message);
  if (type == "error") return notice(message.required("message").text());
  if (type == "refused") return notice(first_error_in(message.required("diagnostics")));
  if (type == "ok" && message["file"])
    return notice(fmt::format("the server has saved '{}'", message.required("file").text()));
  if (type == "group") state_.group = std::make_shared<const GroupSnapshot>(read_group(message));
  if (type == "attitudes") dials_ = read_attitudes(message);
  return {};
}

Result<> Mirror::take_program(const JsonView& message) {
  Result<Program> program =
      reader_.read(message.required("program").text(), message.required("folder").text());
  if (!program) return notice("its stage cannot be shown on this machine: " + program.error().message);
  if (program->direction) return Error{"it sent a program that is not directed"};
  // A viewer keeps actors' ids from one program to the next.
  if (state_.program && program->actors.size() != state_.program->actors.size())
    return Error{"it changed its cast"};
  state_.program = std::make_shared<const Program>(std::move(*program));
  const JsonView ends = message["gathering_ends"];
  gathering_ends_ = from_seconds(std::clamp(ends ? ends.real() : 0.0, 0.0, last_second_shown));
  return take_frame(message);
}

// The frame gives the time exactly.
Result<> Mirror::take_frame(const JsonView& message) {
  if (!state_.program) return {};
  const FrameRate rate = state_.program->rate;
  const double frame = message["frame"].real_within(-1, last_second_shown * rate.per_second());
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
