#pragma once

#include <Eigen/Geometry>
#include <functional>
#include <nlohmann/json.hpp>

#include "runtime/base/output_file.h"

namespace troupe::testing {

/// The bytes that `write` puts in a file. Throws its error.
std::string bytes_written(const std::function<Result<>(OutputFile&)>& write);

/// Reads and plays a `.glb` by the specification, sharing nothing with the writer. Throws on a fault.
class GlbFile {
 public:
  explicit GlbFile(const std::string& bytes);

  std::string view(std::size_t index) const;

  /// Every component of an accessor.
  std::vector<float> floats(std::size_t accessor) const;

  /// The first with that name, from node `from` on.
  std::size_t node(const std::string& name, std::size_t from = 0) const;

  const nlohmann::json& mesh_of(const std::string& node_name) const;

  /// Both are empty where no channel animates that property.
  struct Keys {
    std::vector<float> times, values;
  };
  Keys keys(std::size_t node, const std::string& path) const;

  /// At the last key that is not after `seconds`.
  std::vector<float> value(std::size_t node, const std::string& path, float seconds) const;
  Eigen::Isometry3f world(std::size_t node, float seconds) const;
  Eigen::Vector3f position(const std::string& name, float seconds) const;

  /// Morphed and skinned. `attribute` is POSITION or NORMAL.
  std::vector<Eigen::Vector3f> posed(std::size_t node, float seconds,
                                     const std::string& attribute = "POSITION") const;

  nlohmann::json json;

 private:
  std::string buffer_;
  std::map<std::size_t, std::size_t> parents_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> samplers_;
};

}  // namespace troupe::testing
