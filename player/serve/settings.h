#pragma once

#include "runtime/base/enum_array.h"
#include "runtime/base/file_system.h"
#include "runtime/social/groups/model.h"

namespace troupe::live {

inline constexpr std::size_t most_line_bytes = std::size_t{1} << 20;

/// A manual clock moves only when a client asks, and then as fast as it can.
enum class Clock : std::uint8_t { real, manual };
inline constexpr EnumNames<Clock, 2> clock_names = {{"real", "manual"}};

/// What a client may do.
enum class Rights : std::uint8_t { all, watching };

struct Settings {
  Path root;  ///< Clients' scripts are taken to lie here, and timelines are saved under it.
  Clock clock = Clock::real;
  std::optional<std::uint16_t> port;      ///< With none, the client is standard input and output. 0 is any.
  std::optional<std::uint16_t> web_port;  ///< Of the page and the WebSocket, likewise.
  std::vector<std::string> origins;       ///< Of other sites whose pages may connect.
  std::string host = "127.0.0.1";
  bool runs_group = false;           ///< The opening's group runs with no bodies, in place of its gathering.
  std::optional<std::string> group;  ///< Of a SIML file: its number or its name.
  social::Mode mode = social::Mode::evolution;
  std::optional<Path> output;  ///< Where the run is saved at the end.
};

}  // namespace troupe::live
