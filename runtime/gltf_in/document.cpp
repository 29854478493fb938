#include "runtime/gltf_in/document.h"

#include <fmt/core.h>
#include <meshoptimizer.h>
#include <cstring>

#include "runtime/base/base64.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/gltf_in/fbx_container.h"

namespace troupe::gltf {
namespace {

std::size_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

JsonView parsed(std::string_view text) {
  constexpr std::size_t million_values = 8;
  Result<nlohmann::json> json = parse_json(text, million_values);
  if (json) return JsonView(std::move(*json));
  throw Fault{fmt::format("line {}: {}", std::max(json.error().line, 1), json.error().message)};
}

Fault not_gltf(std::string_view bytes) {
  if (bytes.starts_with("version https://git-lfs"))
    return {"it is a Git LFS pointer, not the file itself; fetch that with 'git lfs pull'"};
  return {bytes.empty() ? "it is empty" : "it is not glTF or FBX: it does not start as either does"};
}

JsonView parse_container(std::string_view bytes, std::string_view& binary) {
  constexpr std::size_t header = 12;
  constexpr std::size_t chunk_header = 8;
  if (!bytes.starts_with("glTF")) {
    if (bytes.starts_with('{') && !bytes.substr(1).starts_with('\0')) return parsed(bytes);
    const std::string text = decode_text(std::string(bytes)).text;
    if (!trim(text).starts_with('{')) throw not_gltf(bytes);
    return parsed(text);
  }
  if (bytes.size() >= header && word_at(bytes, 4) != 2)
    throw Fault{fmt::format("it is glTF version {}, and Troupe reads version 2", word_at(bytes, 4))};
  const std::size_t length = bytes.size() >= header ? word_at(bytes, 8) : header;
  if (length > bytes.size())
    throw Fault{fmt::format("it ends at byte {} of {}; it may be cut short", bytes.size(), length)};
  std::string_view json;
  for (std::size_t offset = header; offset + chunk_header <= length;) {
    const std::size_t size = word_at(bytes, offset);
    if (size > length - offset - chunk_header)
      throw Fault{fmt::format("the chunk at byte {} runs past the end of the file", offset)};
    const std::string_view kind = bytes.substr(offset + 4, 3);
    if (kind == "JSO" || kind == "BIN")
      (kind == "BIN" ? binary : json) = bytes.substr(offset + chunk_header, size);
    offset += chunk_header + size;
  }
  return parsed(json.substr(0, json.find('\0')));
}

std::string embedded_bytes(std::string_view text, const JsonView& uri) {
  std::optional<std::string> bytes = from_base64(text.substr(0, text.find('=')));
  if (!bytes) uri.fail("this is not base64");
  return std::move(bytes).value_or("");
}

std::string unescaped(std::string uri) {
  std::ranges::replace(uri, '\\', '/');
  return percent_decoded(uri);
}

void undo_filter(const JsonView& filter, std::string& bytes, std::size_t count, std::size_t stride) {
  const std::string name = filter.text("NONE");
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (name == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (name == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (name != "NONE") {
    filter.fail("this filter is unknown, or does not suit the stride");
  }
}

}  // namespace

Document::Document(std::string bytes, ReadBeside read_beside)
    : was_fbx_(is_fbx(bytes)),
      bytes_(was_fbx_ ? fbx_as_glb(bytes) : std::move(bytes)),
      read_beside_(std::move(read_beside)),
      root_(parse_container(bytes_, binary_chunk_)) {
  const std::string version = root_["asset"]["version"].text();
  if (version.empty()) throw Fault{"it is JSON, but not glTF: it has no \"asset\" with a \"version\""};
  if (!version.starts_with('2'))
    throw Fault{fmt::format("it is glTF version {}, and Troupe reads version 2", excerpt(version))};
}

void Document::rewrite(nlohmann::json json, std::string buffer) {
  const std::size_t index = root_["buffers"].size();
  json["buffers"].push_back({{"byteLength", buffer.size()}});
  spend(buffer.size());
  buffers_[index] = std::move(buffer);
  root_ = JsonView(std::move(json));
}

void Document::spend(std::size_t bytes) {
  constexpr std::size_t most = 3 * limits::asset_bytes;
  constexpr std::size_t best_packing = 32;
  spent_ += bytes;
  if (spent_ > most) throw Fault{"unpacked, it is past the limit of 1.5 GiB"};
  if (spent_ > limits::asset_bytes && spent_ > best_packing * (bytes_.size() + buffer_bytes_))
    throw Fault{"unpacked, it is past the limit of 512 MiB, or 32 times its size if that is more"};
}

std::string Document::uri_bytes(const JsonView& uri) const {
  const std::string text = uri.text();
  if (text.starts_with("data:"))
    return embedded_bytes(std::string_view(text).substr(text.find(',') + 1), uri);
  if (text.find("://") != std::string::npos)
    throw Fault{fmt::format("it needs '{}', and nothing is fetched from a network; export it as one .glb",
                            excerpt(text))};
  Result<std::string> bytes = read_beside_(unescaped(text));
  if (!bytes) throw Fault{fmt::format("it needs another file: {}", bytes.error().message)};
  return std::move(*bytes);
}

std::string_view Document::slice_of(const JsonView& view) {
  const std::size_t index = view["buffer"].index(root_["buffers"].size());
  const JsonView uri = root_["buffers"].at(index)["uri"];
  if (uri && !buffers_.contains(index)) {
    const std::size_t size = buffers_.emplace(index, uri_bytes(uri)).first->second.size();
    buffer_bytes_ += size;
    spend(size);
  }
  const std::string_view buffer = buffers_.contains(index) ? buffers_[index]
                                  : index == 0             ? binary_chunk_
                                                           : "";
  const std::size_t offset = view["byteOffset"].whole(0);
  const std::size_t length = view["byteLength"].whole();
  if (offset + length > buffer.size())
    view.fail(fmt::format("it ends at byte {} of a buffer of {}", offset + length, buffer.size()));
  return buffer.substr(offset, length);
}

std::string Document::decompressed(const JsonView& compression) {
  const std::string_view packed = slice_of(compression);
  const auto* source = reinterpret_cast<const unsigned char*>(packed.data());
  const std::size_t count = compression["count"].whole();
  const std::size_t stride = compression["byteStride"].whole();
  const std::string mode = compression["mode"].text();
  const bool are_indices = stride == 2 || stride == 4;
  // No stream is packed more than this, so a damaged count asks for no memory.
  constexpr std::size_t best_ratio = 2048;
  if (stride > 256 || count * stride > best_ratio * packed.size())
    compression.fail("its count does not suit its length");
  spend(count * stride);
  std::string bytes(count * stride, '\0');
  int status = -1;
  if (mode == "ATTRIBUTES" && stride > 0 && stride % 4 == 0) {
    status = meshopt_decodeVertexBuffer(bytes.data(), count, stride, source, packed.size());
  } else if (mode == "TRIANGLES" && are_indices && count % 3 == 0) {
    status = meshopt_decodeIndexBuffer(bytes.data(), count, stride, source, packed.size());
  } else if (mode == "INDICES" && are_indices) {
    status = meshopt_decodeIndexSequence(bytes.data(), count, stride, source, packed.size());
  }
  if (status != 0) compression.fail("the compressed data cannot be unpacked");
  undo_filter(compression["filter"], bytes, count, stride);
  return bytes;
}

std::string_view Document::view_bytes(const JsonView& reference) {
  const JsonView view = root_["bufferViews"].named_by(reference);
  const JsonView compression = view.extension("EXT_meshopt_compression");
  if (!compression) return slice_of(view);
  const std::size_t index = reference.whole();
  if (!views_.contains(index)) views_[index] = decompressed(compression);
  return views_[index];
}

}  // namespace troupe::gltf
