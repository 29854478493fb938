#include "compiler/source/unified_diff.h"

#include <fmt/core.h>
#include <algorithm>

#include "compiler/source/file_naming.h"

namespace troupe {
namespace {

constexpr std::size_t context_lines = 3;

using DiffLines = std::vector<std::string_view>;

/// Lines of the old file, and those of the new that take their place. The ends are exclusive.
struct LineChange {
  std::size_t old_begin = 0;
  std::size_t old_end = 0;
  std::size_t new_begin = 0;
  std::size_t new_end = 0;
};

/// With their line feeds, which is all that the tools take for a line end.
DiffLines diff_lines(std::string_view bytes) {
  DiffLines lines;
  for (; !bytes.empty(); bytes.remove_prefix(lines.back().size()))
    lines.push_back(bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1));
  return lines;
}

/// A line is unchanged if it begins with an untouched byte that began an equal line.
std::vector<LineChange> line_changes(const Revision& revision, const DiffLines& before,
                                     const DiffLines& after) {
  std::vector<LineChange> changes;
  LineChange change;
  const auto end_change = [&](std::size_t old_end, std::size_t new_end) {
    change.old_end = old_end;
    change.new_end = new_end;
    while (change.old_end > change.old_begin && change.new_end > change.new_begin &&
           before[change.old_end - 1] == after[change.new_end - 1]) {
      --change.old_end;
      --change.new_end;
    }
    if (change.old_end > change.old_begin || change.new_end > change.new_begin) changes.push_back(change);
    change = {old_end + 1, 0, new_end + 1, 0};
  };
  auto run = revision.untouched().begin();
  std::size_t old_line = 0;
  for (std::size_t line = 0; line < after.size(); ++line) {
    const auto offset = static_cast<std::size_t>(after[line].data() - revision.after().data());
    while (run != revision.untouched().end() && run->after + run->length <= offset) ++run;
    if (run == revision.untouched().end() || run->after > offset) continue;
    const char* origin = revision.before().data() + run->before + (offset - run->after);
    while (old_line < before.size() && before[old_line].data() < origin) ++old_line;
    if (old_line < before.size() && before[old_line].data() == origin && before[old_line] == after[line])
      end_change(old_line, line);
  }
  end_change(before.size(), after.size());
  return changes;
}

void add_diff_lines(char sign, const DiffLines& lines, std::size_t begin, std::size_t end,
                    std::string& text) {
  for (std::size_t i = begin; i < end; ++i) {
    (text += sign) += lines[i];
    if (!lines[i].ends_with('\n')) text += "\n\\ No newline at end of file\n";
  }
}

void add_hunk(std::span<const LineChange> changes, const DiffLines& before, const DiffLines& after,
              std::string& text) {
  const std::size_t leading = std::min(context_lines, changes.front().old_begin);
  const std::size_t trailing = std::min(context_lines, before.size() - changes.back().old_end);
  const auto range = [&](std::size_t begin, std::size_t end) {
    const std::size_t count = leading + end - begin + trailing;
    return fmt::format("{},{}", begin - leading + (count > 0 ? 1 : 0), count);
  };
  text += fmt::format("@@ -{} +{} @@\n", range(changes.front().old_begin, changes.back().old_end),
                      range(changes.front().new_begin, changes.back().new_end));
  std::size_t done = changes.front().old_begin - leading;
  for (const LineChange& change : changes) {
    add_diff_lines(' ', before, done, change.old_begin, text);
    add_diff_lines('-', before, change.old_begin, change.old_end, text);
    add_diff_lines('+', after, change.new_begin, change.new_end, text);
    done = change.old_end;
  }
  add_diff_lines(' ', before, done, done + trailing, text);
}

/// As Git writes it: a tab ends a name with spaces, and one with stranger characters is quoted.
std::string diff_name(const std::string& name) {
  const auto is_strange = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\'; };
  if (std::ranges::none_of(name, is_strange)) return name.find(' ') == std::string::npos ? name : name + '\t';
  std::string text = "\"";
  for (const char c : name)
    text += is_strange(c) ? fmt::format("\\{:03o}", static_cast<int>(c)) : std::string(1, c);
  return text + '"';
}

}  // namespace

std::string unified_diff(const Revision& revision) {
  const DiffLines before = diff_lines(revision.before());
  const DiffLines after = diff_lines(revision.after());
  const std::vector<LineChange> changes = line_changes(revision, before, after);
  if (changes.empty()) return "";
  const std::string name = from_working_folder(revision.path());
  std::string text = fmt::format("--- {}\n+++ {}\n", diff_name("a/" + name), diff_name("b/" + name));
  for (std::size_t first = 0, last = 1; first < changes.size(); first = last++) {
    while (last < changes.size() && changes[last].old_begin - changes[last - 1].old_end <= 2 * context_lines)
      ++last;
    add_hunk(std::span(changes).subspan(first, last - first), before, after, text);
  }
  return text;
}

}  // namespace troupe
