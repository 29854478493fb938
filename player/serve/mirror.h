#pragma once

#include "player/serve/remote.h"
#include "runtime/formats/program_file.h"
#include "runtime/json/json_view.h"

namespace troupe::live {

inline constexpr std::size_t most_heard_bytes = std::size_t{256} << 20;

/// Makes a copy of a stage from all that its server says. It trusts none of that.
class Mirror {
 public:
  explicit Mirror(const FileSystem& files) : reader_(files) {}

  /// The next bytes, which may end within a line. Of the programs among them only the last is read. After
  /// an error, no more can be taken.
  Result<> take(std::string_view bytes);

  bool is_greeted() const { return is_greeted_; }

  /// It has no program until the first has come.
  const RemoteState& state() const { return state_; }

  std::vector<std::string> take_notices() { return std::exchange(notices_, {}); }

 private:
  Result<> take_line(std::string_view line);
  Result<> take_greeting(const JsonView& message);
  Result<> take_message(const std::string& type, const JsonView& message);
  Result<> take_program(const JsonView& message);
  Result<> take_frame(const JsonView& message);

  /// Before the first program there is nothing to show, so it is an error.
  Result<> notice(std::string text);

  ProgramReader reader_;
  std::string unfinished_;
  bool is_greeted_ = false;
  RemoteState state_;
  Dials dials_;
  Time gathering_ends_{};
  std::vector<std::string> notices_;
};

}  // namespace troupe::live
