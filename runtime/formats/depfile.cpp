#include "runtime/formats/depfile.h"

namespace troupe {
namespace {

std::string escaped_for_make(const Path& path) {
  std::string text;
  for (const char c : path.native()) {
    if (c == ' ' || c == '#' || c == ':') text += '\\';
    if (c == '$') text += '$';
    text += c;
  }
  return text;
}

}  // namespace

std::string depfile_text(const Path& target, const std::vector<Path>& inputs) {
  std::string text = escaped_for_make(target) + ":";
  for (const Path& input : inputs) {
    if (Disk().kind(input) == PathKind::file) text += " \\\n  " + escaped_for_make(input);
  }
  return text + "\n";
}

}  // namespace troupe
