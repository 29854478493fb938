#include "runtime/formats/parameter_text.h"

#include <fmt/format.h>
#include <algorithm>

#include "runtime/base/limits.h"
#include "runtime/formats/typed_values.h"

namespace troupe {
namespace {

using Words = std::vector<std::string_view>;

bool is_bit(std::string_view word) { return word == "0" || word == "1"; }

class ParameterReader {
 public:
  explicit ParameterReader(std::string_view text) : whole_(text), lines_(text) {}

  Result<ParameterText> read() {
    std::optional<TextLine> line = lines_.next();
    if (!line)
      return error_at(1, "the file is empty; a clip has a header, then a mask and values for each frame");
    text_.header_line = line->number;
    text_.banner = whole_.substr(0, static_cast<std::size_t>(line->text.data() - whole_.data()));
    if (const Result<> fits = check_line_length(*line); !fits) return fits.error();
    const Words words = split_values(line->text);
    if (words.size() > 60 && std::ranges::all_of(words, is_bit)) {
      warn(ClipWarning::Kind::dialect,
           "the file has no header, as SEMAINE writes it; 25 frames/s are assumed");
    } else {
      if (const Result<> header = read_header(words); !header) return header.error();
      line = lines_.next();
    }
    if (const Result<> surveyed = survey_length(); !surveyed) return surveyed.error();
    for (; line; line = lines_.next()) {
      if (const Result<> frame = read_frame(*line); !frame) return frame.error();
    }
    if (text_.frames.empty()) return error_at(text_.header_line, "no frame follows the header");
    if (declared_ && *declared_ != static_cast<double>(text_.frames.size())) {
      warn(ClipWarning::Kind::frame_count,
           fmt::format("the header counts {:.0f} frames, but the file holds {}; all of them are played",
                       *declared_, text_.frames.size()));
    }
    if (const std::optional<Error>& comma = typed_.warning())
      text_.reading.warnings.push_back({ClipWarning::Kind::content, comma->line, comma->message});
    set_times();
    return std::move(text_);
  }

 private:
  void warn(ClipWarning::Kind kind, std::string message) {
    text_.reading.warnings.push_back({kind, text_.header_line, std::move(message)});
  }

  Result<> check_length(double first, double last, int line) const {
    if ((last - first) / numbers_per_second() < to_seconds(limits::performance)) return {};
    return error_at(line, "this frame is past the limit of 24 hours");
  }

  double numbers_per_second() const { return in_milliseconds_ ? 1000 : text_.reading.clip.rate.per_second(); }

  /// A large file's frame numbers are looked at first, so that one that is too long is refused at once.
  Result<> survey_length() const {
    constexpr std::size_t large = std::size_t{16} << 20;
    if (whole_.size() < large) return {};
    std::optional<double> first;
    DataLines ahead = lines_;
    // The first mask is already taken.
    for (std::optional<TextLine> line; (line = ahead.next()); ahead.next()) {
      const std::optional<double> number =
          parse_number(line->text.substr(0, line->text.find_first_of(" \t")));
      if (!number) return {};
      if (!first) first = number;
      if (Result<> fits = check_length(*first, *number, line->number); !fits) return fits;
    }
    return {};
  }

  Result<> read_header(const Words& words) {
    const auto number = [&](std::string_view word) { return typed_.read(word, text_.header_line); };
    if (words.size() == 1 && parse_number(words[0])) {
      in_milliseconds_ = true;
      warn(ClipWarning::Kind::dialect,
           "the header is a lone number, as SEMAINE writes it; frame numbers are read as milliseconds");
      return {};
    }
    const std::optional<double> rate = number(words.size() >= 3 ? words[words.size() - 2] : "");
    declared_ = parse_number(words.back());
    if (!rate || !declared_ || !number(words[0])) {
      return error_at(text_.header_line,
                      "the header should give a version, a name, the frames per second and the number of "
                      "frames, such as '3.1 wave 25 50'");
    }
    if (*rate < limits::lowest_frame_rate || *rate > limits::highest_frame_rate) {
      return error_at(text_.header_line,
                      fmt::format("the rate is {:g} frames/s; it must be from 1 to 240", *rate));
    }
    text_.version = typed_.with_point(words[0], text_.header_line);
    text_.name = words[1];
    text_.reading.clip.rate = FrameRate(*rate);
    return {};
  }

  Result<> read_frame(const TextLine& mask_line) {
    if (Result<> fits = check_line_length(mask_line); !fits) return fits;
    const Words bits = split_values(mask_line.text);
    if (const auto other = std::ranges::find_if_not(bits, is_bit); other != bits.end()) {
      return error_at(
          mask_line.number,
          fmt::format("a mask of zeros and ones should be here, but the line holds '{}'", excerpt(*other)));
    }
    if (text_.frames.empty()) text_.mask_width = bits.size();
    if (bits.size() != text_.mask_width || bits.size() > widest_mask) {
      return error_at(mask_line.number, fmt::format("this mask has {} entries, where {} are expected",
                                                    bits.size(), std::min(text_.mask_width, widest_mask)));
    }
    const std::optional<TextLine> line = lines_.next();
    if (!line)
      return error_at(mask_line.number, "the file ends after a mask; that frame's values are missing");
    if (Result<> fits = check_line_length(*line); !fits) return fits;
    ParameterFrame& frame = text_.frames.emplace_back(ParameterFrame{line->number});
    for (std::size_t i = 0; i < bits.size(); ++i) frame.mask[i] = bits[i] == "1";
    const Words words = split_values(line->text);
    for (const std::string_view word : std::span(words).subspan(1)) {
      constexpr double largest = 2e9;
      const std::optional<double> value = typed_.read(word, line->number);
      if (!value || std::abs(*value) > largest) {
        return error_at(line->number,
                        fmt::format("'{}' is not a number that a parameter can hold", excerpt(word)));
      }
      frame.values.push_back(static_cast<float>(*value));
    }
    const std::optional<double> number = parse_number(words[0]);
    if (!number || *number != std::floor(*number)) {
      return error_at(line->number, fmt::format("'{}' is not a frame number", excerpt(words[0])));
    }
    if (!numbers_.empty() && *number <= numbers_.back()) {
      return error_at(line->number, fmt::format("frame {:.0f} follows frame {:.0f}; the numbers must rise",
                                                *number, numbers_.back()));
    }
    numbers_.push_back(*number);
    return check_length(numbers_.front(), *number, line->number);
  }

  void set_times() {
    Clip& clip = text_.reading.clip;
    for (const double number : numbers_) {
      const auto count = static_cast<std::int64_t>(number - numbers_.front());
      clip.times.push_back(in_milliseconds_ ? std::chrono::milliseconds(count) : clip.rate.time_of(count));
    }
    clip.length = in_milliseconds_
                      ? clip.times.back() + clip.rate.time_of(1)
                      : clip.rate.time_of(static_cast<std::int64_t>(numbers_.back() - numbers_.front()) + 1);
  }

  std::string_view whole_;
  DataLines lines_;
  TypedNumbers typed_;
  ParameterText text_;
  std::optional<double> declared_;
  std::vector<double> numbers_;
  bool in_milliseconds_ = false;
};

}  // namespace

Result<ParameterText> read_parameter_text(std::string_view text) { return ParameterReader(text).read(); }

Result<> expect_values(const ParameterFrame& frame, std::size_t count) {
  if (frame.values.size() == count) return {};
  return error_at(
      frame.line,
      fmt::format("the mask above calls for {} values after the frame number, but this line has {}", count,
                  frame.values.size()));
}

std::string header_line(std::string_view version, const ParameterHeader& header) {
  // Other readers take the name to be one word.
  std::string name = header.name.empty() ? "troupe" : header.name;
  std::ranges::replace_if(
      name, [](char c) { return c <= ' ' || c > '~'; }, '_');
  return fmt::format("{} {} {:g} {}\n", version, name, header.rate.per_second(), header.frames);
}

std::string frame_lines(std::int64_t frame, std::size_t width, const std::bitset<widest_mask>& mask,
                        std::span<const double> values) {
  std::string lines;
  for (std::size_t i = 0; i < width; ++i) lines += mask[i] ? "1 " : "0 ";
  lines.back() = '\n';
  lines += fmt::format_int(frame).c_str();
  for (const double value : values) (lines += ' ') += fmt::format_int(std::llround(value)).c_str();
  return lines += '\n';
}

}  // namespace troupe
