#pragma once

#include <nlohmann/json.hpp>

#include "runtime/base/base64.h"
#include "runtime/gltf_in/gltf_file.h"
#include "runtime/picture/encoding.h"

namespace troupe::testing {

/// A glTF file of upright squares, 1 m a side, that face +Z round the point (0, 1, z).
class PanelFile {
 public:
  using Json = nlohmann::json;

  /// Returns its primitive. Its first UV set starts at the top left, and its second at the top right.
  Json& add_panel(std::string_view material, float z = 0, const Vector3& normal = Vector3::UnitZ()) {
    std::vector<float> normals;
    for (int corner = 0; corner < 4; ++corner) normals.insert(normals.end(), normal.begin(), normal.end());
    Json primitive;
    primitive["attributes"]["POSITION"] =
        add_numbers({-0.5F, 1.5F, z, -0.5F, 0.5F, z, 0.5F, 1.5F, z, 0.5F, 0.5F, z}, 3);
    primitive["attributes"]["NORMAL"] = add_numbers(normals, 3);
    primitive["attributes"]["TEXCOORD_0"] = add_numbers({0, 0, 0, 1, 1, 0, 1, 1}, 2);
    primitive["attributes"]["TEXCOORD_1"] = add_numbers({1, 0, 1, 1, 0, 0, 0, 1}, 2);
    primitive["mode"] = 5;
    primitive["material"] = add("materials", Json::parse(material));
    const std::size_t mesh = add("meshes", {{"primitives", Json::array({primitive})}});
    add("nodes", {{"mesh", mesh}});
    return json["meshes"][mesh]["primitives"][0];
  }

  /// Returns the accessor's number.
  std::size_t add_numbers(const std::vector<float>& values, std::size_t width) {
    const std::string bytes(reinterpret_cast<const char*>(values.data()), 4 * values.size());
    const std::size_t buffer =
        add("buffers", {{"byteLength", bytes.size()}, {"uri", "data:;base64," + to_base64(bytes)}});
    const std::size_t view = add("bufferViews", {{"buffer", buffer}, {"byteLength", bytes.size()}});
    return add("accessors", {{"bufferView", view},
                             {"componentType", 5126},
                             {"count", values.size() / width},
                             {"type", width == 1 ? "SCALAR" : "VEC" + std::to_string(width)}});
  }

  /// The next texture, from 0: unblurred texels as 0xrrggbbaa, by rows.
  void add_texture(const std::vector<std::uint32_t>& texels, int rows = 1) {
    Image image{{static_cast<int>(texels.size()) / rows, rows}};
    for (const std::uint32_t texel : texels) {
      for (const unsigned shift : {24U, 16U, 8U, 0U})
        image.pixels.push_back(static_cast<std::uint8_t>(texel >> shift));
    }
    const std::size_t source =
        add("images", {{"uri", "data:image/png;base64," + to_base64(encode_png(image, Alpha::kept))}});
    add("textures", {{"source", source}, {"sampler", add("samplers", {{"magFilter", 9728}})}});
  }

  static Result<RiggedBody> body_in(std::string bytes) {
    const Result<GltfFile> file = GltfFile::open(std::move(bytes), nullptr);
    return file ? file->body() : file.error();
  }

  /// Throws the reader's error.
  RiggedBody body() const {
    Result<RiggedBody> body = body_in(json.dump());
    if (!body) throw std::runtime_error(body.error().message);
    return std::move(*body);
  }

  Model model() const {
    RiggedBody read = body();
    Model model{.pictures = std::move(read.pictures)};
    for (RiggedSurface& rigged : read.surfaces) model.surfaces.push_back(std::move(rigged.surface));
    return model;
  }

  Json json = Json::parse(R"({"asset": {"version": "2.0"}})");

 private:
  std::size_t add(const char* list, Json item) {
    json[list].push_back(std::move(item));
    return json[list].size() - 1;
  }
};

}  // namespace troupe::testing
