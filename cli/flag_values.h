#pragma once

#include "cli/command_line.h"
#include "runtime/base/limits.h"

/// Each reads the value of one flag. The errors are the command line's fault.
namespace troupe {

Result<double> number_flag(std::string_view flag, std::string_view text, double lowest, double highest);
Result<std::uint64_t> whole_flag(std::string_view flag, std::string_view text);
Result<Time> time_flag(std::string_view flag, std::string_view text, Time longest = limits::performance);

/// `WxH`, each from 1 to `most`.
Result<ImageSize> size_flag(std::string_view flag, std::string_view text, int most);

/// `N`, or `FACE,BODY`.
Result<fba::Quantisers> quantiser_flag(std::string_view flag, std::string_view text);

/// `I/N`.
Result<Shard> shard_flag(std::string_view flag, std::string_view text);

/// `NAME=VALUE`.
Result<std::pair<std::string, std::string>> pair_flag(std::string_view flag, std::string_view text);

Result<Code> code_flag(std::string_view flag, std::string_view text);

/// Codes of warnings, with commas between.
Result<std::vector<Code>> warnings_flag(std::string_view flag, std::string_view text);

/// The place of the word, in any letter case, among `names`.
Result<std::size_t> choice_flag(std::string_view flag, std::string_view text,
                                std::span<const std::string_view> names);

}  // namespace troupe
