#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/base/result.h"
#include "runtime/body/clip.h"
#include "runtime/program/library.h"

namespace troupe {

/// Something that a reader had to guess or overlook.
struct ClipWarning {
  enum class Kind : std::uint8_t { dialect, frame_count, content };

  Kind kind;
  int line;
  std::string message;
};

struct ClipReading {
  Clip clip;
  Dialect dialect = Dialect::visage;
  std::vector<ClipWarning> warnings;
};

inline constexpr std::size_t widest_mask = 296;

struct ParameterFrame {
  int line = 0;  ///< Of its values.
  std::bitset<widest_mask> mask;
  std::vector<float> values;
};

/// The layout that `.bap` and `.fap` files share: a header, then a mask and a line of values per frame.
struct ParameterText {
  int header_line = 0;
  std::string banner;  ///< The comments before the header.
  std::string version;
  std::string name;
  std::size_t mask_width = 0;
  std::vector<ParameterFrame> frames;  ///< Never empty.
  ClipReading reading;                 ///< With the clip's rate, times and length filled in.
};

Result<ParameterText> read_parameter_text(std::string_view text);

/// The error for a frame whose values do not match its mask, if they do not.
Result<> expect_values(const ParameterFrame& frame, std::size_t count);

/// What a `.bap` or `.fap` file says of itself.
struct ParameterHeader {
  std::string name;
  FrameRate rate;
  std::int64_t frames = 0;
};

std::string header_line(std::string_view version, const ParameterHeader& header);

/// A frame's two lines: `width` entries of the mask, then the values.
std::string frame_lines(std::int64_t frame, std::size_t width, const std::bitset<widest_mask>& mask,
                        std::span<const double> values);

}  // namespace troupe
