#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

namespace troupe::unpack {

using Json = nlohmann::json;

/// A `.glb` in the making, for Troupe's own reader, which needs no bounds and no targets of buffer views.
class GlbBuilder {
 public:
  /// Appends to a top-level list, and gives the entry's number. So do the others.
  std::size_t add(const char* list, Json entry);

  std::size_t add_view(std::string_view bytes);
  std::size_t add_numbers(std::span<const float> values, std::size_t width);
  std::size_t add_indices(std::span<const std::uint32_t> indices);

  /// An accessor of vectors that stores only those that are not zero.
  std::size_t add_sparse_vectors(std::span<const float> values);

  /// Records a sentence on what cannot be shown as it was made.
  void omit(const std::string& sentence);

  std::string bytes();

  Json json = {{"asset", {{"version", "2.0"}}}};

 private:
  std::string buffer_;
};

}  // namespace troupe::unpack
