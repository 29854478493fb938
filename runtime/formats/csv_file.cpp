#include "runtime/formats/csv_file.h"

#include <fmt/core.h>
#include <algorithm>
#include <set>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"

namespace troupe {
namespace {

/// With every line end as a line feed.
std::string table_text(std::string bytes) {
  const std::string decoded = decode_text(std::move(bytes), Encoding::windows_1252).text;
  std::string text;
  for (std::size_t i = 0; i < decoded.size(); ++i) {
    if (decoded[i] != '\r' || decoded[i + 1] != '\n') text += decoded[i] == '\r' ? '\n' : decoded[i];
  }
  return text;
}

class CsvScanner {
 public:
  explicit CsvScanner(std::string_view text) : rest_(text) {
    // Excel's own way of naming the divider.
    if (rest_.size() > 5 && lower_case(rest_.substr(0, 4)) == "sep=" && rest_[5] == '\n') {
      divider_ = rest_[4];
      rest_.remove_prefix(5);
      return;
    }
    std::string_view header = rest_.substr(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
    header = header.substr(0, header.find('\n'));
    bool quoted = false;
    for (const char c : header) {
      quoted = quoted != (c == '"');
      if (quoted || (c != ',' && c != ';' && c != '\t')) continue;
      divider_ = c;
      if (c != '\t') break;
    }
  }

  bool is_done() const { return rest_.empty(); }

  Result<CsvRow> row() {
    CsvRow row{line_};
    do {
      if (++values_ > most_values) return error_at(line_, "the table is past the limit of 1,000,000 values");
      Result<std::string> next = value();
      if (!next) return next.error();
      row.values.push_back(std::move(*next));
    } while (take(divider_));
    take('\n');
    // A spreadsheet may save a million empty rows.
    if (std::ranges::all_of(row.values, &std::string::empty)) values_ -= row.values.size();
    return row;
  }

 private:
  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    if (c == '\n') ++line_;
    return true;
  }

  std::size_t plain_length() const {
    return std::min(rest_.find_first_of(std::string{divider_, '\n'}), rest_.size());
  }

  std::string_view take_plain() {
    const std::string_view plain = rest_.substr(0, plain_length());
    rest_.remove_prefix(plain.size());
    return trim(plain);
  }

  Result<std::string> value() {
    if (!trim(rest_.substr(0, plain_length())).starts_with('"')) return std::string(take_plain());
    rest_.remove_prefix(rest_.find('"') + 1);
    const int opened = line_;
    std::string text;
    while (!take('"') || rest_.starts_with('"')) {
      if (rest_.empty()) return error_at(opened, "a quotation mark is opened here and never closed");
      text += rest_.front();
      take(rest_.front());
    }
    if (const std::string_view after = take_plain(); !after.empty()) {
      return error_at(line_,
                      fmt::format("'{}' follows a closing quotation mark; within quotes, write one as \"\"",
                                  excerpt(after)));
    }
    return text;
  }

  static constexpr std::size_t most_values = 1'000'000;

  std::string_view rest_;
  std::size_t values_ = 0;
  char divider_ = ',';
  int line_ = 1;
};

/// Takes out the columns that have no name, which must be empty.
Result<> fit_to_columns(CsvRow& row, const CsvRow& columns) {
  const std::vector<std::string>& names = columns.values;
  std::vector<std::string> kept;
  for (std::size_t i = 0; i < std::max(names.size(), row.values.size()); ++i) {
    const bool is_named = i < names.size() && !names[i].empty();
    if (is_named && i >= row.values.size())
      return error_at(row.line, fmt::format("this row has no value for the column '{}'", excerpt(names[i])));
    if (is_named) {
      kept.push_back(row.values[i]);
    } else if (i < row.values.size() && !row.values[i].empty()) {
      return error_at(row.line,
                      fmt::format("'{}' is in column {}, which has no name in line {}; the first line "
                                  "names the columns, and a value that holds a comma needs quotes",
                                  excerpt(row.values[i]), i + 1, columns.line));
    }
  }
  row.values = std::move(kept);
  return {};
}

}  // namespace

Result<CsvTable> read_csv(std::string bytes) {
  if (bytes.starts_with("PK\3\4")) return Error{"this is a workbook, not a table of text; save it as CSV"};
  const std::string text = table_text(std::move(bytes));
  CsvTable table;
  for (CsvScanner scanner(text); !scanner.is_done();) {
    Result<CsvRow> row = scanner.row();
    if (!row) return row.error();
    if (std::ranges::all_of(row->values, &std::string::empty)) continue;
    if (table.columns.values.empty()) {
      table.columns = std::move(*row);
      for (std::string& name : table.columns.values) name = std::string(trim(name));
      // Each row is compared with all of them.
      while (table.columns.values.size() > 1 && table.columns.values.back().empty())
        table.columns.values.pop_back();
      continue;
    }
    if (Result<> fitted = fit_to_columns(*row, table.columns); !fitted) return fitted.error();
    table.rows.push_back(std::move(*row));
  }
  std::erase(table.columns.values, "");
  if (table.columns.values.empty())
    return Error{"the table is empty; its first line should name the columns"};
  std::set<std::string> names;
  for (const std::string& name : table.columns.values) {
    if (!names.insert(name).second)
      return error_at(table.columns.line, fmt::format("two columns are called '{}'", excerpt(name)));
  }
  return table;
}

std::string csv_field(std::string_view text) {
  const bool is_formula = trim(text).find_first_of("=+-@") == 0;
  if (!is_formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) return std::string(text);
  std::string quoted = is_formula ? "\"'" : "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace troupe
