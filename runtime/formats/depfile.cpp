#include "runtime/formats/depfile.h"

#include "runtime/base/text.h"

namespace troupe {
namespace {

/// What has no escape that both Make and Ninja know becomes `?`. Make matches that with the file, and Ninja
/// takes the output to be always out of date.
std::string escaped_for_make(const Path& path, std::string_view unwritable) {
  std::string text;
  for (const char c : path.native()) {
    // Make would take the last three for a pattern.
    if (std::string_view(" #:[*?").find(c) != std::string_view::npos) text += '\\';
    if (c == '$') text += '$';
    const bool is_control = static_cast<unsigned char>(c) < ' ';
    text += is_control || unwritable.find(c) != std::string_view::npos ? '?' : c;
  }
  return text;
}

}  // namespace

std::string depfile_text(const Path& target, const std::vector<Path>& inputs) {
  std::string text = escaped_for_make(target, ";|\\") + ":";
  // A rule for each input lets Make go on when one is deleted.
  std::string empty_rules;
  for (const Path& input : inputs) {
    if (Disk().kind(input) != PathKind::file) continue;
    const std::string name = escaped_for_make(input, ";|\\=");
    text += " \\\n  " + name;
    if (name.find('%') == std::string::npos) empty_rules += name + ":\n";
  }
  return text + "\n" + empty_rules;
}

bool is_depfile(std::string_view text) {
  DataLines lines(text);
  bool goes_on = false;
  while (const std::optional<TextLine> line = lines.next()) {
    const std::string_view rule = trim(line->text);
    if (!goes_on && !rule.ends_with(':') && !rule.ends_with(": \\")) return false;
    goes_on = rule.ends_with('\\');
  }
  return true;
}

}  // namespace troupe
