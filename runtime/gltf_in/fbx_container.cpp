#include "runtime/gltf_in/fbx_container.h"

#include <fmt/core.h>
#include <cstring>

#include "runtime/base/file_system.h"
#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/gltf_in/unpacker.h"

namespace troupe::gltf {
namespace {

constexpr std::string_view binary_fbx_mark = "Kaydara FBX Binary";

std::string fbx_opening(std::string_view bytes) {
  constexpr std::size_t length = 4096;
  return decode_text(std::string(bytes.substr(0, length))).text;
}

/// Such as 7400 for FBX 7.4; nothing where the file does not say.
std::optional<double> fbx_version(std::string_view bytes) {
  constexpr std::size_t binary_place = 23;
  if (std::uint32_t version = 0; bytes.starts_with(binary_fbx_mark)) {
    if (bytes.size() < binary_place + sizeof version) return std::nullopt;
    std::memcpy(&version, bytes.data() + binary_place, sizeof version);
    return version;
  }
  const std::string opening = fbx_opening(bytes);
  const std::vector<std::string_view> words = split_words(opening);
  const auto key = std::ranges::find(words, "FBXVersion:");
  return words.end() - key > 1 ? parse_number(key[1]) : std::nullopt;
}

/// A texture's name is a path on its maker's machine. Only its last parts are tried, and none that climbs,
/// so nothing is read from outside the model's own folder.
std::vector<Path> texture_places(std::string name) {
  constexpr std::size_t deepest = 4;
  std::ranges::replace(name, '\\', '/');
  std::vector<Path> places;
  Path rest = Path(name).relative_path();
  for (Path tail; rest.has_filename() && rest.filename() != ".." && places.size() < deepest;
       rest = rest.parent_path()) {
    tail = tail.empty() ? rest.filename() : rest.filename() / tail;
    places.insert(places.begin(), tail);
  }
  if (places.empty()) return places;
  const Path bare = places.back();
  for (const char* folder : {"textures", "Textures"}) places.push_back(folder / bare);
  return places;
}

Result<std::string> fbx_texture(const Document& document, const std::string& name) {
  const std::vector<Path> places = texture_places(name);
  const std::string shown = excerpt(places.empty() ? name : places.back().filename().string());
  const std::string extension = extension_of(name);
  if (extension != ".png" && extension != ".jpg" && extension != ".jpeg" && extension != ".webp") {
    return Error{
        fmt::format("its texture '{}' is not PNG, JPEG or WebP, so its surfaces are drawn plain; export it "
                    "with one of those",
                    shown)};
  }
  for (const Path& place : places) {
    if (Result<std::string> bytes = document.file_beside(place)) return bytes;
  }
  return Error{
      fmt::format("its texture '{}' is not found, so its surfaces are drawn plain; put that beside it "
                  "or in a folder 'textures' there, or export it with its textures embedded",
                  shown)};
}

}  // namespace

bool is_fbx(std::string_view bytes) {
  if (bytes.starts_with(binary_fbx_mark)) return true;
  const std::string opening = fbx_opening(bytes);
  return !bytes.starts_with("glTF") && !trim(opening).starts_with('{') &&
         opening.find("FBXHeaderExtension:") != std::string::npos;
}

std::string fbx_as_glb(std::string_view bytes) {
  constexpr double oldest = 7100;
  if (const double version = fbx_version(bytes).value_or(oldest); version < oldest) {
    throw Fault{fmt::format("it is FBX {:.1f}, and Troupe reads 7.1 and later; export it as FBX 7.4 (2014)",
                            version / 1000)};
  }
  Unpacked unpacked = bytes.starts_with(binary_fbx_mark)
                          ? run_unpacker("fbx", bytes)
                          : run_unpacker("fbx", decode_text(std::string(bytes)).text);
  if (unpacked.is_whole) return std::move(unpacked.output);
  throw Fault{unpacked.is_refused ? "this FBX file cannot be read, and may be damaged: " + unpacked.output
                                  : "this FBX file cannot be read, and may be damaged"};
}

std::vector<std::string> gather_fbx_textures(Document& document) {
  const JsonView root = document.root();
  std::vector<std::string> omissions = root["asset"]["extras"]["omissions"].texts();
  nlohmann::json json = root.json();
  std::string gathered;
  for (std::size_t image = 0; image < root["images"].size(); ++image) {
    const JsonView name = root["images"].at(image)["uri"];
    if (!name) continue;
    if (const Result<std::string> bytes = fbx_texture(document, name.text())) {
      json["images"][image] = {{"bufferView", json["bufferViews"].size()}};
      json["bufferViews"].push_back({{"buffer", root["buffers"].size()},
                                     {"byteOffset", gathered.size()},
                                     {"byteLength", bytes->size()}});
      document.spend(bytes->size());
      gathered += *bytes;
    } else {
      omissions.push_back(bytes.error().message);
      json["asset"]["extras"]["omissions"] = omissions;
      json["images"][image].erase("uri");
      // The unpacker makes one texture of each image.
      json["textures"][image].erase("source");
    }
  }
  document.rewrite(std::move(json), std::move(gathered));
  return omissions;
}

}  // namespace troupe::gltf
