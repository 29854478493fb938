#pragma once

#include <gmock/gmock.h>
#include <random>

#include "runtime/gltf_in/gltf_file.h"
#include "tests/support/places.h"

namespace troupe::testing {

/// By its path in the checkout.
inline std::string bytes_at(const std::string& path) { return read_file(source_folder() / path); }

/// With no file beside it.
inline Result<GltfFile> opened(std::string bytes) {
  return GltfFile::open(std::move(bytes),
                        [](const std::string&) -> Result<std::string> { return Error{"no"}; });
}

inline Result<RiggedBody> body_of(std::string bytes) {
  const Result<GltfFile> file = opened(std::move(bytes));
  return file ? file->body() : file.error();
}

inline std::string with_replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

/// Of each corner: its position, its colour, its shift by the shapes, the place of its strongest bone, its
/// UVs.
inline std::vector<Eigen::VectorXf> vertex_traits(const GltfFile& file) {
  const RiggedBody body = *file.body();
  std::vector<Eigen::VectorXf> all;
  for (const RiggedSurface& rigged : body.surfaces) {
    const Surface& surface = rigged.surface;
    std::vector<Vector3> shifts(surface.mesh.vertices.size(), Vector3::Zero());
    for (const Morph& morph : surface.morphs) {
      // Each shape has a factor of its own, so that two cannot be mistaken for each other.
      const auto factor = static_cast<float>(1 + body.shapes[morph.shape].name.back() % 7);
      for (const VertexShift& shift : morph.shifts) shifts[shift.vertex] += factor * shift.position;
    }
    for (const Triangle& triangle : surface.mesh.triangles) {
      for (const VertexIndex i : triangle) {
        const NodeWeight strongest = std::ranges::max(rigged.skins[i], {}, &NodeWeight::weight);
        all.emplace_back(14) << surface.mesh.vertices[i].position, surface.material.colour, shifts[i],
            file.rig().rest[strongest.node].position,
            !surface.uv_sets.empty() ? surface.uv_sets[0][i] : Vector2::Zero();
      }
    }
  }
  return all;
}

/// Whatever the order of their corners, to 1 mm.
inline void expect_same_body(const std::string& path, const std::string& plain_path) {
  const auto found = vertex_traits(*opened(bytes_at(path)));
  const auto plain = vertex_traits(*opened(bytes_at(plain_path)));
  ASSERT_EQ(found.size(), plain.size()) << path;
  for (const Eigen::VectorXf& corner : plain) {
    const auto distance = [&](const Eigen::VectorXf& other) {
      return (other - corner).cwiseAbs().maxCoeff();
    };
    const Eigen::VectorXf& nearest = *std::ranges::min_element(found, {}, distance);
    ASSERT_LT(distance(nearest), 1e-3) << path << '\n' << corner.transpose() << '\n' << nearest.transpose();
  }
}

/// Changes a few bytes from `first` on, again and again. Gives the messages of the files that were refused.
inline std::vector<std::string> refusals_of_damaged(const std::string& bytes, std::size_t first, int count) {
  std::mt19937 random(1);
  std::vector<std::string> messages;
  for (int i = 0; i < count; ++i) {
    std::string damaged = bytes;
    for (int change = 0; change <= i % 4; ++change)
      damaged[first + random() % (bytes.size() - first)] = static_cast<char>(random());
    if (const Result<RiggedBody> body = body_of(damaged); !body) messages.push_back(body.error().message);
  }
  return messages;
}

}  // namespace troupe::testing
