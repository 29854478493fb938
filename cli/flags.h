#pragma once

#include <CLI/CLI.hpp>

#include "cli/command_line.h"
#include "cli/flag_values.h"

/// The flags that commands take, in the sets that they share.
namespace troupe {

/// Stops the parse where a flag's value is wrong.
template <class T>
T checked(Result<T> value) {
  if (!value) throw CLI::ValidationError(value.error().message);
  return std::move(*value);
}

template <class Enum, std::size_t Size>
Enum chosen(std::string_view flag, std::string_view text, const EnumNames<Enum, Size>& names,
            std::size_t offered = Size) {
  return static_cast<Enum>(checked(choice_flag(flag, text, std::span(names).first(offered))));
}

using Text = const std::string&;

CLI::Option* add_value(CLI::App& command, Text flag, Text type, Text help,
                       const std::function<void(Text)>& take);

void add_format_flag(CLI::App& command, CommandLine& line);
void add_reading_flags(CLI::App& command, CommandLine& line);
void add_compiling_flags(CLI::App& command, CommandLine& line);
void add_check_flags(CLI::App& command, CommandLine& line);
void add_writing_flags(CLI::App& command, Text extensions, RenderRequest& request);
void add_join_flags(CLI::App& command, CommandLine& line);
void add_render_flags(CLI::App& command, RenderRequest& request);
void add_play_flags(CLI::App& command, CommandLine& line);
void add_serve_flags(CLI::App& command, CommandLine& line);
void add_simulate_flags(CLI::App& command, SimulationRequest& request);
void add_trace_flags(CLI::App& command, TraceRequest& request);

}  // namespace troupe
