#include "runtime/json/parsing.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <vector>

#include "runtime/base/limits.h"

namespace troupe {
namespace {

/// The offset of the quotation mark that closes the one at `opening`, or else past the end.
std::size_t end_of_json_string(std::string_view text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2U : 1U;
  return at;
}

}  // namespace

Result<> check_json_limits(std::string_view text, std::size_t million_values,
                           std::span<const JsonListLimit> lists) {
  // Each open bracket's place among `lists`, or past their end where it has no limit.
  std::array<std::size_t, limits::nesting + 1> open{lists.size()};
  std::vector<std::size_t> objects(lists.size());
  std::size_t depth = 0;
  std::size_t values = 0;
  std::string_view key;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ' ') continue;
    const auto past = [&](std::string_view limit) {
      return error_at(line_of_offset(text, at), fmt::format("the JSON is past the limit of {}", limit));
    };
    if (c == '"') {
      const std::size_t end = end_of_json_string(text, at);
      key = text.substr(at + 1, end - at - 1);
      at = end;
    } else if (c == ']' || c == '}') {
      if (depth > 0) --depth;
    } else if (c == ',' || c == '[' || c == '{') {
      if (++values > million_values * 1'000'000)
        return past(fmt::format("{} million values", million_values));
      if (c == ',') continue;
      if (depth == limits::nesting) return past("nesting 64 deep");
      const std::size_t list = open[depth];
      if (c == '{' && list < lists.size() && ++objects[list] > lists[list].most)
        return past(lists[list].wording);
      const auto named = c == '[' ? std::ranges::find(lists, key, &JsonListLimit::key) : lists.end();
      open[++depth] = static_cast<std::size_t>(named - lists.begin());
    }
  }
  return {};
}

Result<nlohmann::json> parse_json(std::string_view text, std::size_t million_values,
                                  std::span<const JsonListLimit> lists) {
  if (const Result<> fits = check_json_limits(text, million_values, lists); !fits) return fits.error();
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    const std::size_t offset = error.byte - 1;
    const std::size_t line_start = text.substr(0, offset).find_last_of("\r\n") + 1;
    return error_at(line_of_offset(text, offset),
                    offset >= text.size() ? "the JSON ends too early; it may be cut short"
                                          : fmt::format("this is not valid JSON, at byte {} of the line",
                                                        offset - line_start + 1));
  } catch (const nlohmann::json::exception&) {
    return Error{"the JSON holds a number that is too large"};
  }
}

int line_of_offset(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  int line = 1;
  for (std::size_t at = 0; (at = before.find(line_end, at)) != std::string_view::npos; ++at) ++line;
  return line;
}

}  // namespace troupe
