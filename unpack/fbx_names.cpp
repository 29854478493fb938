#include "unpack/fbx_names.h"

#include <set>
#include <vector>

namespace troupe::unpack {
namespace {

/// The names of the nodes of one class, as views of the file.
std::vector<std::string_view> names_in_class(std::string_view file, std::string_view kind) {
  using namespace std::string_literals;
  constexpr std::size_t longest = 255;
  // In binary, a name follows its length, whose last byte is zero. In text, it follows "Model::".
  const bool is_binary = file.starts_with("Kaydara FBX Binary");
  const std::string opening = is_binary ? "\0"s : "\"Model::";
  const std::string closing =
      is_binary ? "\0\1ModelS"s + static_cast<char>(kind.size()) + "\0\0\0"s + std::string(kind)
                : "\", \"" + std::string(kind) + '"';
  std::vector<std::string_view> names;
  for (std::size_t end = file.find(closing); end != std::string_view::npos;
       end = file.find(closing, end + 1)) {
    const std::string_view before = file.substr(end - std::min(end, longest), std::min(end, longest));
    if (const std::size_t start = before.rfind(opening); start != std::string_view::npos)
      names.push_back(before.substr(start + opening.size()));
  }
  return names;
}

}  // namespace

TrueNames rename_meshes_named_as_bones(std::string& file) {
  std::set<std::string_view> bones;
  for (const std::string_view name : names_in_class(file, "LimbNode")) bones.insert(name);
  TrueNames names;
  for (const std::string_view name : names_in_class(file, "Mesh")) {
    if (name.empty() || !bones.contains(name)) continue;
    const std::string true_name(name);
    // The high bit is changed, which leaves names that no author writes.
    char& first = file[static_cast<std::size_t>(name.data() - file.data())];
    first = static_cast<char>(static_cast<unsigned char>(first) < 0x80 ? first | '\x80' : first & '\xBF');
    names[std::string(name)] = true_name;
  }
  return names;
}

}  // namespace troupe::unpack
