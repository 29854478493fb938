#include "unpack/glb_builder.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/json/parsing.h"

namespace troupe::unpack {
namespace {

constexpr int unsigned_int_type = 5125;
constexpr int float_type = 5126;

template <class T>
std::string_view bytes_of_span(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

std::string glb_word(std::size_t value) {
  const auto word = static_cast<std::uint32_t>(value);
  return {reinterpret_cast<const char*>(&word), sizeof word};
}

}  // namespace

std::size_t GlbBuilder::add(const char* list, Json entry) {
  json[list].push_back(std::move(entry));
  return json[list].size() - 1;
}

std::size_t GlbBuilder::add_view(std::string_view bytes) {
  const std::size_t offset = buffer_.size();
  buffer_.append(bytes).resize((buffer_.size() + 3) / 4 * 4);
  return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

std::size_t GlbBuilder::add_numbers(std::span<const float> values, std::size_t width) {
  return add("accessors", {{"bufferView", add_view(bytes_of_span(values))},
                           {"componentType", float_type},
                           {"count", values.size() / width},
                           {"type", width == 1    ? "SCALAR"
                                    : width == 16 ? "MAT4"
                                                  : fmt::format("VEC{}", width)}});
}

std::size_t GlbBuilder::add_indices(std::span<const std::uint32_t> indices) {
  return add("accessors", {{"bufferView", add_view(bytes_of_span(indices))},
                           {"componentType", unsigned_int_type},
                           {"count", indices.size()},
                           {"type", "SCALAR"}});
}

std::size_t GlbBuilder::add_sparse_vectors(std::span<const float> values) {
  std::vector<std::uint32_t> places;
  std::vector<float> kept;
  for (std::size_t place = 0; place < values.size() / 3; ++place) {
    const std::span<const float> vector = values.subspan(3 * place, 3);
    if (std::ranges::count(vector, 0.0F) == 3) continue;
    places.push_back(static_cast<std::uint32_t>(place));
    kept.insert(kept.end(), vector.begin(), vector.end());
  }
  Json accessor = {{"componentType", float_type}, {"count", values.size() / 3}, {"type", "VEC3"}};
  if (!places.empty()) {
    accessor["sparse"] = {{"count", places.size()},
                          {"indices",
                           {{"bufferView", add_view(bytes_of_span<std::uint32_t>(places))},
                            {"componentType", unsigned_int_type}}},
                          {"values", {{"bufferView", add_view(bytes_of_span<float>(kept))}}}};
  }
  return add("accessors", std::move(accessor));
}

void GlbBuilder::omit(const std::string& sentence) {
  json["asset"]["extras"]["omissions"].push_back(sentence);
}

std::string GlbBuilder::bytes() {
  constexpr std::size_t headers = 28;
  json["buffers"] = Json::array({{{"byteLength", buffer_.size()}}});
  std::string text = json_line(json);
  text.resize((text.size() + 3) / 4 * 4, ' ');
  return "glTF" + glb_word(2) + glb_word(headers + text.size() + buffer_.size()) + glb_word(text.size()) +
         "JSON" + text + glb_word(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
}

}  // namespace troupe::unpack
