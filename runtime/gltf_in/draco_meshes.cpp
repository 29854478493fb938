#include "runtime/gltf_in/draco_meshes.h"

#include <fmt/core.h>
#include <cstring>

#include "runtime/gltf_in/unpacker.h"

namespace troupe::gltf {
namespace {

constexpr const char* draco_extension = "KHR_draco_mesh_compression";

/// A file may hold its meshes plainly too, and those have lost nothing. Points are not drawn.
std::vector<JsonView> packed_primitives(const JsonView& root) {
  constexpr std::size_t triangles = 4;
  std::vector<JsonView> packed;
  for (const JsonView& mesh : root["meshes"].items()) {
    for (const JsonView& primitive : mesh["primitives"].items()) {
      const JsonView positions = primitive["attributes"]["POSITION"];
      if (positions && primitive.extension(draco_extension) &&
          primitive["mode"].whole(triangles) >= triangles &&
          !root["accessors"].named_by(positions)["bufferView"])
        packed.push_back(primitive);
    }
  }
  return packed;
}

std::string draco_question(Document& document, std::span<const JsonView> primitives) {
  constexpr std::size_t most_vertices = 2'000'000;
  std::string question;
  for (const JsonView& primitive : primitives) {
    const JsonView positions = document.root()["accessors"].named_by(primitive["attributes"]["POSITION"]);
    if (positions["count"].whole() > most_vertices)
      primitive.fail("it is past the limit of 2,000,000 vertices");
    const std::string_view stream = document.view_bytes(primitive.extension(draco_extension)["bufferView"]);
    document.spend(stream.size());
    const auto length = static_cast<std::uint32_t>(stream.size());
    question.append(reinterpret_cast<const char*>(&length), sizeof length).append(stream);
  }
  return question;
}

/// Walks the unpacker's answer, which is to be one more buffer of `json`, and points accessors into it.
class DracoAnswer {
 public:
  DracoAnswer(std::string_view bytes, const JsonView& root, nlohmann::json& json)
      : bytes_(bytes), root_(root), json_(json) {}

  void read(const JsonView& primitive) {
    constexpr std::uint32_t unsigned_int = 5125;
    const JsonView packing = primitive.extension(draco_extension);
    const auto mesh = take<DracoMesh>(packing);
    nlohmann::json& plain = json_[nlohmann::json::json_pointer(primitive.path())];
    plain["extensions"].erase(draco_extension);
    plain.erase("mode");
    plain["indices"] =
        add_accessor(skip(std::size_t{4} * mesh.corners, packing), mesh.corners,
                     {.component_type = unsigned_int, .width = 1, .bytes = 4 * mesh.corners}, false);
    std::map<std::size_t, std::pair<DracoAttribute, std::size_t>> held;
    for (std::uint32_t i = 0; i < mesh.attributes; ++i) {
      const auto attribute = take<DracoAttribute>(packing);
      held[attribute.id] = {attribute, skip(attribute.bytes, packing)};
    }
    packing["attributes"].required("POSITION");
    for (const std::string& name : packing["attributes"].keys()) {
      const auto found = held.find(packing["attributes"][name].whole());
      if (found == held.end()) packing["attributes"][name].fail("the compressed mesh has no such attribute");
      if (!primitive["attributes"][name]) continue;
      const auto& [attribute, offset] = found->second;
      const bool normalised = root_["accessors"].named_by(primitive["attributes"][name])["normalized"].flag();
      // Exporters' counts are often those from before the compression, which splits and joins vertices.
      plain["attributes"][name] = add_accessor(offset, mesh.vertices, attribute, normalised);
    }
  }

 private:
  /// Gives where the bytes start. The answer ends at the first stream that could not be decoded.
  std::size_t skip(std::size_t length, const JsonView& packing) {
    if (offset_ + length > bytes_.size()) packing.fail("the compressed data cannot be unpacked");
    return std::exchange(offset_, offset_ + (length + 3) / 4 * 4);
  }

  template <class Header>
  Header take(const JsonView& packing) {
    Header header;
    std::memcpy(static_cast<void*>(&header), bytes_.data() + skip(sizeof header, packing), sizeof header);
    return header;
  }

  std::size_t add_accessor(std::size_t offset, std::size_t count, const DracoAttribute& form,
                           bool normalised) {
    json_["bufferViews"].push_back(
        {{"buffer", root_["buffers"].size()}, {"byteOffset", offset}, {"byteLength", form.bytes}});
    json_["accessors"].push_back({{"bufferView", json_["bufferViews"].size() - 1},
                                  {"componentType", form.component_type},
                                  {"normalized", normalised},
                                  {"count", count},
                                  {"type", form.width == 1 ? "SCALAR" : fmt::format("VEC{}", form.width)}});
    return json_["accessors"].size() - 1;
  }

  std::string_view bytes_;
  std::size_t offset_ = 0;
  const JsonView& root_;
  nlohmann::json& json_;
};

}  // namespace

void unpack_draco_meshes(Document& document) {
  const std::vector<JsonView> primitives = packed_primitives(document.root());
  if (primitives.empty()) return;
  std::string bytes = run_unpacker("draco", draco_question(document, primitives)).output;
  nlohmann::json json = document.root().json();
  DracoAnswer answer(bytes, document.root(), json);
  for (const JsonView& primitive : primitives) answer.read(primitive);
  document.rewrite(std::move(json), std::move(bytes));
}

}  // namespace troupe::gltf
