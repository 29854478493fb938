#pragma once

#include <functional>
#include <map>

#include "runtime/base/result.h"
#include "runtime/json/json_view.h"

namespace troupe::gltf {

/// Thrown and caught within this folder, to leave a deep read at its first fault.
struct Fault {
  std::string message;
};

/// Gives the bytes of a file that lies beside the document, by its relative path.
using ReadBeside = std::function<Result<std::string>(const std::string& path)>;

/// A `.gltf` or `.glb` file's JSON, and the bytes that it refers to. Those are fetched when first needed. An
/// FBX file is turned into a `.glb` first.
class Document {
 public:
  Document(std::string bytes, ReadBeside read_beside);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const JsonView& root() const { return root_; }

  bool was_fbx() const { return was_fbx_; }

  /// Takes other JSON, in which `buffer` has the number after those of the buffers so far.
  void rewrite(nlohmann::json json, std::string buffer);

  Result<std::string> file_beside(const std::string& path) const { return read_beside_(path); }

  /// Of the buffer view whose number `reference` holds, decompressed.
  std::string_view view_bytes(const JsonView& reference);

  /// Of a data URI or of a file beside the document. Nothing is fetched from a network.
  std::string uri_bytes(const JsonView& uri) const;

  /// Counts memory that the file asks for, and fails past the limit. A small file can ask for any amount.
  void spend(std::size_t bytes);

 private:
  std::string_view slice_of(const JsonView& view);
  std::string decompressed(const JsonView& compression);

  bool was_fbx_;
  std::string bytes_;
  ReadBeside read_beside_;
  std::string_view binary_chunk_;
  JsonView root_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::string> views_;
  std::size_t spent_ = 0;
  std::size_t buffer_bytes_ = 0;  ///< Of the buffers that have been fetched.
};

}  // namespace troupe::gltf
