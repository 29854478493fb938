#include <fmt/core.h>

#include "cli/workspace.h"
#include "runtime/base/limits.h"
#include "runtime/base/output_file.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// Those of the files in the library's `starters`.
constexpr EnumArray<Starter, std::string_view, starter_names.size()> starter_extensions = {
    {".fountain", ".scene", ".siml"}};

/// So that the command which is printed can be pasted, whatever the name holds.
std::string as_shell_word(const Path& path) {
  std::string name = path.string().starts_with('-') ? "./" + path.string() : path.string();
  if (std::ranges::all_of(name, [](unsigned char each) {
        return std::isalnum(each) != 0 || each > 127 ||
               std::string_view("._-/").find(static_cast<char>(each)) != std::string_view::npos;
      }))
    return name;
  std::string word = "'";
  for (const char each : name) word += each == '\'' ? R"('\'')" : std::string(1, each);
  return word + "'";
}

}  // namespace

Result<Verdict> new_command(const CommandLine& line) {
  const std::string_view kind = starter_names[line.starter];
  const std::string_view extension = starter_extensions[line.starter];
  Path path = line.inputs.empty() ? Path(kind) : line.inputs.front();
  if (!path.has_filename()) path /= kind;
  if (extension_of(path) != extension) path += extension;
  std::error_code absent;
  if (std::filesystem::exists(std::filesystem::symlink_status(path, absent)))
    return usage_error(fmt::format("'{}' is there already; give another name, as in 'troupe new {} mine'",
                                   path.string(), kind));
  const Result<std::string> text =
      Disk().read(stdlib_folder() / "starters" / fmt::format("{}{}", kind, extension), limits::source_bytes);
  if (const Result<> written = text ? write_file(path, *text) : text.error(); !written)
    return written.error();
  return print_result(fmt::format("Wrote {}. To make its film:\n  troupe render {} -o {}\n", path.string(),
                                  as_shell_word(path), as_shell_word(Path(path).replace_extension(".mp4"))));
}

}  // namespace troupe
