#pragma once

#include <fmt/core.h>
#include <array>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

/// FFmpeg's command-line programs, as judges that share no code with Troupe's writers.
namespace troupe::testing {

inline std::string output_of_tool(const std::string& command) {
  std::FILE* pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error("cannot run " + command);
  std::string output;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), pipe))
    output.append(block.data(), count);
  if (pclose(pipe) != 0) throw std::runtime_error("failed: " + command);
  return output;
}

inline std::string ffmpeg(const std::filesystem::path& input, std::string_view arguments) {
  return output_of_tool(fmt::format("ffmpeg -nostdin -v error -i '{}' {}", input.string(), arguments));
}

/// One `key=value` on each line.
inline std::string ffprobe(const std::filesystem::path& input, std::string_view arguments) {
  return output_of_tool(fmt::format("ffprobe -v error -of default=nw=1 {} '{}'", arguments, input.string()));
}

inline std::vector<float> decoded_samples(const std::filesystem::path& input) {
  const std::string bytes = ffmpeg(input, "-vn -f f32le -");
  std::vector<float> samples(bytes.size() / sizeof(float));
  std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
  return samples;
}

}  // namespace troupe::testing
