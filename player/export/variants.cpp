#include "player/export/variants.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"

namespace troupe {
namespace {

std::string as_part_of_name(std::string value) {
  if (value.find_first_not_of('.') == std::string::npos)
    return std::string(std::max<std::size_t>(value.size(), 1), '_');
  const auto is_unsafe = [](char c) {
    return c == '/' || c == '\\' || c == '{' || c == '}' || static_cast<unsigned char>(c) < ' ';
  };
  std::ranges::replace_if(value, is_unsafe, '_');
  return value;
}

Result<Path> filled_in(const Path& output, const Variant& variant, const CsvRow& columns) {
  std::string filled;
  std::string_view rest = output.native();
  while (true) {
    const std::size_t opens = rest.find('{');
    const std::size_t closes = rest.find('}', opens);
    if (closes == std::string_view::npos) return Path(filled.append(rest));
    const std::string name(rest.substr(opens + 1, closes - opens - 1));
    const auto value = variant.values.find(name);
    if (value == variant.values.end() && name != "actor") {
      return usage_error(fmt::format("'{}' holds {{{}}}, and the table has no such column; it has {}",
                                     output.string(), name, list_words(columns.values, "and")));
    }
    filled.append(rest.substr(0, opens));
    filled += value == variant.values.end() ? "{actor}" : as_part_of_name(value->second);
    rest.remove_prefix(closes + 1);
  }
}

}  // namespace

Result<std::vector<Variant>> variants_of(const CsvTable& table, const std::vector<Path>& outputs) {
  const std::vector<std::string>& names = table.columns.values;
  std::vector<Variant> variants;
  std::map<Path, int> lines;
  for (const CsvRow& row : table.rows) {
    Variant& variant = variants.emplace_back(Variant{row.line});
    for (std::size_t i = 0; i < names.size(); ++i) variant.values[names[i]] = row.values[i];
    for (const Path& output : outputs) {
      const Result<Path> path = filled_in(output, variant, table.columns);
      if (!path) return path.error();
      if (const int first = lines.emplace(real_path(*path), row.line).first->second; first != row.line) {
        return usage_error(
            fmt::format("lines {} and {} of the table would both write '{}'; put a column in which they "
                        "differ in its name, "
                        "as {{column}}",
                        first, row.line, path->string()));
      }
      variant.outputs.push_back(*path);
    }
  }
  return variants;
}

}  // namespace troupe
