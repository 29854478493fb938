#include "runtime/formats/expression_file.h"

#include <fmt/core.h>

#include "runtime/formats/typed_values.h"

namespace troupe {
namespace {

Result<Fap> find_parameter(std::string_view word) {
  const std::string name = lower_case(word);
  std::vector<std::string> names;
  for (const Fap fap : all_faps) {
    if (!is_low_level(fap)) continue;
    if (name == info_of(fap).name || name == std::to_string(index_of(fap) + 1)) return fap;
    names.emplace_back(info_of(fap).name);
  }
  return Error{fmt::format("'{}' is not the name or number (3 to 68) of a face parameter{}", excerpt(word),
                           suggestion(name, names))};
}

std::string first_comment(std::string_view text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  return line.starts_with('#') ? std::string(trim(line.substr(1))) : "";
}

}  // namespace

Result<ExpressionFile> read_expression(std::string_view text) {
  ExpressionFile file{first_comment(text)};
  FaceMask seen;
  DataLines lines(text);
  while (const std::optional<TextLine> line = lines.next()) {
    const std::vector<std::string_view> words = split_values(line->text.substr(0, line->text.find('#')));
    if (words.size() != 2) {
      return error_at(line->number, "a line holds a face parameter and its value, such as 'open_jaw 300'");
    }
    const Result<Fap> fap = find_parameter(words[0]);
    if (!fap) return error_at(line->number, fap.error().message);
    const FapInfo& info = info_of(*fap);
    const std::optional<double> value = parse_number(words[1]);
    if (!value && TypedNumbers().read(words[1], line->number)) {
      return error_at(line->number,
                      fmt::format("'{}' has a decimal comma; write it with a point", excerpt(words[1])));
    }
    if (!value || *value < info.lowest || *value > info.highest) {
      return error_at(line->number, fmt::format("{} takes a number from {} to {}, not '{}'", info.name,
                                                info.lowest, info.highest, excerpt(words[1])));
    }
    if (seen[index_of(*fap)]) return error_at(line->number, fmt::format("{} is given twice", info.name));
    seen.set(index_of(*fap));
    file.face[*fap] = static_cast<float>(*value);
  }
  return file;
}

}  // namespace troupe
