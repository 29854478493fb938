#include "unpack/fbx_primitive.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "runtime/base/hash.h"

namespace troupe::unpack {
namespace {

/// The numbers that one attribute has for each of Assimp's vertices.
struct VertexColumn {
  std::string name;
  std::size_t width = 0;
  std::vector<float> values;
};

template <class ValuesOf>
VertexColumn column_of(std::string name, const aiMesh& mesh, ValuesOf values_of) {
  VertexColumn column{std::move(name), std::tuple_size_v<decltype(values_of(0U))>};
  column.values.reserve(column.width * mesh.mNumVertices);
  for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
    for (const float value : values_of(vertex)) column.values.push_back(value);
  }
  return column;
}

std::array<float, 3> numbers_of(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

float linear_of(float shown) {
  return shown <= 0.04045F ? shown / 12.92F : std::pow((shown + 0.055F) / 1.055F, 2.4F);
}

/// Keeps the eight strongest bones of each vertex.
void add_skin_columns(const aiMesh& mesh, std::span<const std::size_t> joints,
                      std::vector<VertexColumn>& columns) {
  struct Pull {
    float joint = 0;
    float weight = 0;
  };
  std::vector<std::array<Pull, 8>> pulls(mesh.mNumVertices);
  for (std::size_t bone = 0; bone < joints.size(); ++bone) {
    for (const aiVertexWeight& entry :
         std::span(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights)) {
      if (entry.mVertexId >= pulls.size()) continue;
      Pull& weakest = *std::ranges::min_element(pulls[entry.mVertexId], {}, &Pull::weight);
      if (entry.mWeight > weakest.weight) weakest = {static_cast<float>(joints[bone]), entry.mWeight};
    }
  }
  const bool needs_two_sets = std::ranges::any_of(pulls, [](const auto& each) { return each[4].weight > 0; });
  for (std::size_t set = 0; set < (needs_two_sets ? 2U : 1U); ++set) {
    for (const auto& named : {std::pair("JOINTS", &Pull::joint), {"WEIGHTS", &Pull::weight}}) {
      columns.push_back(column_of(fmt::format("{}_{}", named.first, set), mesh, [&](unsigned vertex) {
        const Pull* four = &pulls[vertex][4 * set];
        const auto field = named.second;
        return std::array{four[0].*field, four[1].*field, four[2].*field, four[3].*field};
      }));
    }
  }
}

std::vector<VertexColumn> columns_of(const aiMesh& mesh, std::span<const std::size_t> joints,
                                     bool shows_colours) {
  std::vector<VertexColumn> columns;
  columns.push_back(column_of("POSITION", mesh, [&](unsigned i) { return numbers_of(mesh.mVertices[i]); }));
  if (mesh.HasNormals())
    columns.push_back(column_of("NORMAL", mesh, [&](unsigned i) { return numbers_of(mesh.mNormals[i]); }));
  for (unsigned set = 0; set < 2 && mesh.HasTextureCoords(set); ++set) {
    columns.push_back(column_of(fmt::format("TEXCOORD_{}", set), mesh, [&](unsigned i) {
      return std::array{mesh.mTextureCoords[set][i].x, 1 - mesh.mTextureCoords[set][i].y};
    }));
  }
  if (shows_colours && mesh.HasVertexColors(0)) {
    columns.push_back(column_of("COLOR_0", mesh, [&](unsigned i) {
      const aiColor4D& colour = mesh.mColors[0][i];
      return std::array{linear_of(colour.r), linear_of(colour.g), linear_of(colour.b)};
    }));
  }
  if (!joints.empty()) add_skin_columns(mesh, joints, columns);
  return columns;
}

/// Assimp gives each corner of each face a vertex. Those that are alike in all ways are joined again.
struct Welding {
  Welding(const aiMesh& mesh, std::span<const VertexColumn> columns) {
    std::unordered_map<std::uint64_t, std::uint32_t> numbers;
    std::string traits;
    for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
      traits.clear();
      for (const VertexColumn& column : columns)
        traits.append(reinterpret_cast<const char*>(&column.values[vertex * column.width]), 4 * column.width);
      // Closed lips lie in one place, and part only in a shape.
      for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
        traits.append(reinterpret_cast<const char*>(&shape->mVertices[vertex]), sizeof(aiVector3D));
      const auto [entry, is_new] =
          numbers.try_emplace(hash_bytes(traits), static_cast<std::uint32_t>(kept.size()));
      if (is_new) kept.push_back(vertex);
      number_of.push_back(entry->second);
    }
  }

  std::vector<unsigned> kept;            ///< Assimp's number for each vertex that is left.
  std::vector<std::uint32_t> number_of;  ///< The other way.
};

std::size_t add_shifts(const aiVector3D* from, const aiVector3D* to, const Welding& welding,
                       GlbBuilder& glb) {
  std::vector<float> shifts;
  for (const unsigned vertex : welding.kept) {
    for (const float value : numbers_of(to[vertex] - from[vertex])) shifts.push_back(value);
  }
  return glb.add_sparse_vectors(shifts);
}

}  // namespace

Json primitive_of(const aiMesh& mesh, std::span<const std::size_t> joints, bool shows_colours,
                  GlbBuilder& glb) {
  const std::vector<VertexColumn> columns = columns_of(mesh, joints, shows_colours);
  const Welding welding(mesh, columns);
  Json primitive;
  for (const VertexColumn& column : columns) {
    std::vector<float> values;
    for (const unsigned vertex : welding.kept)
      std::copy_n(&column.values[vertex * column.width], column.width, std::back_inserter(values));
    primitive["attributes"][column.name] = glb.add_numbers(values, column.width);
  }
  std::vector<std::uint32_t> corners;
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    for (unsigned i = 0; i < 3 && face.mNumIndices == 3; ++i)
      corners.push_back(welding.number_of.at(face.mIndices[i]));
  }
  primitive["indices"] = glb.add_indices(corners);
  for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
    Json target = {{"POSITION", add_shifts(mesh.mVertices, shape->mVertices, welding, glb)}};
    if (mesh.HasNormals() && shape->HasNormals())
      target["NORMAL"] = add_shifts(mesh.mNormals, shape->mNormals, welding, glb);
    primitive["targets"].push_back(std::move(target));
  }
  return primitive;
}

}  // namespace troupe::unpack
