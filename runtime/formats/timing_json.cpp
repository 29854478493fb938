#include "runtime/formats/timing_json.h"

#include <fmt/core.h>

#include "runtime/base/unicode.h"
#include "runtime/formats/timing_file.h"

namespace troupe {
namespace {

/// No key of the file's own can be this, since it has a capital.
constexpr std::string_view record_line_key = "Line";
constexpr std::size_t million_timing_values = 5;

/// Rewrites one JSON value after another with plain keys, and with each object's line as a member of it,
/// since the parser keeps no places.
class RecordScanner {
 public:
  explicit RecordScanner(std::string_view text) : rest_(text) {}

  bool at_end() {
    while (!rest_.empty() && is_space(rest_.front())) take();
    return rest_.empty();
  }

  Result<nlohmann::json> next() {
    const std::string_view from = rest_;
    const int first_line = line_;
    std::string rewritten;
    int depth = 0;
    do {
      depth += copy_token(rewritten);
    } while (depth > 0 && !rest_.empty());
    Result<nlohmann::json> value = parse_json(rewritten, 2 * million_timing_values);
    if (value) return value;
    // The text as it was written gives the true place of the fault.
    const Result<nlohmann::json> written = parse_json(from, million_timing_values);
    Error error = written ? value.error() : written.error();
    if (error.line > 0) error.line += first_line - 1;
    return error;
  }

 private:
  char take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    if (c == '\n' || (c == '\r' && !rest_.starts_with('\n'))) ++line_;
    return c;
  }

  /// Gives the change in depth.
  int copy_token(std::string& rewritten) {
    // Python writes this for a score that it lacks.
    if (rest_.starts_with("NaN")) {
      rest_.remove_prefix(3);
      rewritten += "null";
      return 0;
    }
    const char c = take();
    rewritten += c;
    if (c == '"') rewritten += rest_of_string();
    if (c == '{') {
      rewritten += fmt::format(R"("{}":{})", record_line_key, line_);
      if (!at_end() && rest_.front() != '}') rewritten += ',';
    }
    return c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
  }

  /// whisper.cpp cuts characters in two between its tokens, so bytes that are not UTF-8 are passed over.
  std::string rest_of_string() {
    std::string text;
    for (bool is_escaped = false; !rest_.empty();) {
      const std::optional<char32_t> character = take_code_point(rest_);
      if (character) append_utf8(text, *character);
      if (character == U'"' && !is_escaped) break;
      is_escaped = character == U'\\' && !is_escaped;
    }
    if (at_end() || rest_.front() != ':') return text;
    text = lower_case(text);
    std::erase(text, '_');
    return text.starts_with("priv") ? text.substr(4) : text;
  }

  std::string_view rest_;
  int line_ = 1;
};

/// The line of the innermost object on a path.
int line_of_json_path(const nlohmann::json& root, const std::string& path) {
  for (nlohmann::json::json_pointer place(path); !place.empty(); place.pop_back()) {
    if (root.contains(place) && root[place].contains(record_line_key)) return root[place][record_line_key];
  }
  return 0;
}

}  // namespace

int line_of_record(const JsonView& record) { return static_cast<int>(record[record_line_key].whole(0)); }

JsonView member_among(const JsonView& record, std::initializer_list<std::string_view> keys) {
  const auto* found = std::ranges::find_if(keys, [&](std::string_view key) { return bool{record[key]}; });
  return record[found != keys.end() ? *found : *keys.begin()];
}

std::optional<double> number_in(const JsonView& record, std::string_view key, TypedNumbers& numbers) {
  const JsonView value = record[key];
  if (value && value.json().is_number()) return value.json().get<double>();
  if (value && value.json().is_string()) return numbers.read(trim(value.text()), line_of_record(record));
  return std::nullopt;
}

Result<SpeechLabels> read_timing_json(std::string_view text, TypedNumbers& numbers) {
  constexpr std::array<JsonListLimit, 1> lists = {{{"mouthCues", 1'000'000, "1,000,000 labels"}}};
  if (const Result<> fits = check_json_limits(text, million_timing_values, lists); !fits) return fits.error();
  nlohmann::json all = nlohmann::json::array();
  for (RecordScanner scanner(text); !scanner.at_end();) {
    Result<nlohmann::json> value = scanner.next();
    if (!value) return value.error();
    if (value->is_object()) all.push_back(std::move(*value));
    for (std::size_t i = 0; value->is_array() && i < value->size(); ++i) {
      if ((*value)[i].is_object()) all.push_back(std::move((*value)[i]));
    }
  }
  try {
    const std::vector<JsonView> records = JsonView::borrowing(all).items();
    for (const auto read : {read_rhubarb_json, read_polly_marks, read_character_alignment, read_transcription,
                            read_azure_events}) {
      if (JsonTimings timings = records.empty() ? JsonTimings() : read(records, numbers))
        return std::move(*timings);
    }
  } catch (const JsonFault& fault) {
    return error_at(
        line_of_json_path(all, fault.path),
        fmt::format("at '{}', {}", fault.path.substr(fault.path.find('/', 1) + 1), fault.problem));
  }
  return Error{
      "this JSON holds no timings that Troupe knows; it reads those of Whisper (as verbose_json), "
      "ElevenLabs, "
      "Polly, Azure and Rhubarb"};
}

}  // namespace troupe
