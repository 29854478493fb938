#include "cli/flag_values.h"

#include <fmt/core.h>
#include <charconv>

#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"
#include "runtime/base/unicode.h"

namespace troupe {
namespace {

Error wrong_value(std::string_view flag, std::string_view text, std::string_view expected) {
  return usage_error(fmt::format("{} takes {}, not '{}'", flag, expected, excerpt(text)));
}

}  // namespace

Result<double> number_flag(std::string_view flag, std::string_view text, double lowest, double highest) {
  const std::optional<double> number = parse_number(trim(text));
  if (number && *number >= lowest && *number <= highest) return *number;
  return wrong_value(flag, text, fmt::format("a number from {:g} to {:g}", lowest, highest));
}

Result<std::uint64_t> whole_flag(std::string_view flag, std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, failure] = std::from_chars(text.begin(), text.end(), number);
  if (failure == std::errc{} && end == text.end()) return number;
  return wrong_value(flag, text, "a whole number that is not negative");
}

Result<Time> time_flag(std::string_view flag, std::string_view text, Time longest) {
  Result<Time> time = parse_time(text, longest);
  return time ? time : usage_error(fmt::format("{}: {}", flag, time.error().message));
}

Result<ImageSize> size_flag(std::string_view flag, std::string_view text, int most) {
  const std::size_t cross = text.find_first_of("xX");
  const Result<std::uint64_t> width = whole_flag(flag, text.substr(0, cross));
  const Result<std::uint64_t> height =
      whole_flag(flag, cross == std::string_view::npos ? "" : text.substr(cross + 1));
  if (!width || !height || std::min(*width, *height) < 1 ||
      std::max(*width, *height) > static_cast<std::uint64_t>(most)) {
    return wrong_value(flag, text,
                       fmt::format("two whole numbers joined by x, each from 1 to the limit of {}", most));
  }
  return ImageSize{static_cast<int>(*width), static_cast<int>(*height)};
}

Result<fba::Quantisers> quantiser_flag(std::string_view flag, std::string_view text) {
  const std::size_t comma = text.find(',');
  const Result<std::uint64_t> face = whole_flag(flag, trim(text.substr(0, comma)));
  const Result<std::uint64_t> body =
      comma == std::string_view::npos ? face : whole_flag(flag, trim(text.substr(comma + 1)));
  if (!face || !body || std::max(*face, *body) > fba::highest_quantiser)
    return wrong_value(flag, text,
                       "a whole number from 0 to 31, or the face's and the body's joined by a comma");
  return fba::Quantisers{static_cast<int>(*face), static_cast<int>(*body)};
}

Result<Shard> shard_flag(std::string_view flag, std::string_view text) {
  const std::size_t slash = text.find('/');
  const Result<std::uint64_t> number = whole_flag(flag, trim(text.substr(0, slash)));
  const Result<std::uint64_t> count =
      whole_flag(flag, slash == std::string_view::npos ? "" : trim(text.substr(slash + 1)));
  if (!number || !count || *number < 1 || *number > *count || *count > std::uint64_t{most_shards}) {
    return wrong_value(
        flag, text,
        fmt::format("I/N, such as 1/8, with I from 1 to N and N up to the limit of {}", most_shards));
  }
  return Shard{static_cast<std::int64_t>(*number), static_cast<std::int64_t>(*count)};
}

Result<std::pair<std::string, std::string>> pair_flag(std::string_view flag, std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    if (!take_code_point(rest)) return usage_error(fmt::format("the value of {} is not UTF-8 text", flag));
  }
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string_view::npos)
    return wrong_value(flag, text, "a name, '=' and a value");
  return std::pair(std::string(text.substr(0, equals)), std::string(text.substr(equals + 1)));
}

Result<Code> code_flag(std::string_view flag, std::string_view text) {
  if (const std::optional<Code> code = code_named(trim(text))) return *code;
  const auto names = map_to_vector(all_codes, [](Code code) { return std::string(info_of(code).name); });
  return usage_error(fmt::format("{}: no diagnostic has the code '{}'{}", flag, excerpt(text),
                                 suggestion(text, names, "'troupe explain' lists them")));
}

Result<std::vector<Code>> warnings_flag(std::string_view flag, std::string_view text) {
  std::vector<Code> codes;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t comma = std::min(text.find(',', from), text.size());
    const Result<Code> code = code_flag(flag, text.substr(from, comma - from));
    if (!code) return code.error();
    if (info_of(*code).severity == Severity::error)
      return usage_error(fmt::format("{} takes warnings, and '{}' is an error", flag, info_of(*code).name));
    codes.push_back(*code);
    from = comma + 1;
  }
  return codes;
}

Result<std::size_t> choice_flag(std::string_view flag, std::string_view text,
                                std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, lower_case(text));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  return wrong_value(flag, text, list_words(std::vector<std::string>(names.begin(), names.end())));
}

}  // namespace troupe
