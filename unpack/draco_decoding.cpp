#include "unpack/draco_decoding.h"

#include <draco/compression/decode.h>
#include <cstring>

#include "runtime/base/descriptors.h"
#include "runtime/gltf_in/unpacker.h"

namespace troupe::unpack {
namespace {

template <class T>
void append_bytes_of(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// glTF's number for a type of component, if it has that type.
std::optional<std::uint32_t> component_type_of(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return 5120;
    case draco::DT_UINT8: return 5121;
    case draco::DT_INT16: return 5122;
    case draco::DT_UINT16: return 5123;
    // Signed numbers of 32 bits serve only for joints and ids, which are never negative.
    case draco::DT_INT32:
    case draco::DT_UINT32: return 5125;
    case draco::DT_FLOAT32: return 5126;
    default: return std::nullopt;
  }
}

bool append_attribute(std::string& answer, const draco::PointAttribute& attribute, std::uint32_t vertices) {
  const std::optional<std::uint32_t> type = component_type_of(attribute.data_type());
  if (!type) return false;
  const std::uint32_t width = attribute.num_components();
  const std::uint32_t size = width * static_cast<std::uint32_t>(draco::DataTypeLength(attribute.data_type()));
  append_bytes_of(answer, gltf::DracoAttribute{attribute.unique_id(), *type, width, size * vertices});
  for (draco::PointIndex vertex(0); vertex < vertices; ++vertex) {
    if (attribute.mapped_index(vertex).value() >= attribute.size()) return false;
    answer.append(reinterpret_cast<const char*>(attribute.GetAddressOfMappedIndex(vertex)), size);
  }
  answer.resize((answer.size() + 3) / 4 * 4);
  return true;
}

std::optional<std::string> decoded_stream(std::string_view stream) {
  constexpr std::uint32_t most_vertices = 2'000'000;
  draco::DecoderBuffer buffer;
  buffer.Init(stream.data(), stream.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok() || decoded.value()->num_points() > most_vertices) return std::nullopt;
  const draco::Mesh& mesh = *decoded.value();
  std::string answer;
  append_bytes_of(answer, gltf::DracoMesh{mesh.num_points(), 3 * mesh.num_faces(),
                                          static_cast<std::uint32_t>(mesh.num_attributes())});
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) append_bytes_of(answer, corner.value());
  }
  for (int i = 0; i < mesh.num_attributes(); ++i) {
    if (!append_attribute(answer, *mesh.attribute(i), mesh.num_points())) return std::nullopt;
  }
  return answer;
}

}  // namespace

bool decode_draco_streams(std::string_view streams, int output) {
  for (std::uint32_t length = 0; streams.size() >= sizeof length;) {
    std::memcpy(&length, streams.data(), sizeof length);
    const std::string_view stream = streams.substr(sizeof length, length);
    streams.remove_prefix(sizeof length + stream.size());
    const std::optional<std::string> answer = decoded_stream(stream);
    if (!answer || !write_whole(output, *answer)) return false;
  }
  return true;
}

}  // namespace troupe::unpack
