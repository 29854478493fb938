#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/file_system.h"

namespace troupe::onnx {

/// Leaves the engine at the first fault of a model or of the runtime. `troupe-voice` prints it.
struct Failure {
  std::string message;
};

Failure damaged_file(const Path& file, std::string_view problem);

/// The values are ONNX's own.
enum class ElementType : std::uint8_t { real = 1, whole = 7 };

struct Input {
  std::string_view name;
  ElementType type = ElementType::real;
};

/// A model file, of which parts can be run by themselves. That is how a voice is timed without its sound, and
/// how the lengths and the pitch that it predicts are changed before it is heard.
class Graph {
 public:
  struct Node {
    std::string_view bytes;
    std::string_view operation;
    std::vector<std::string_view> inputs;
    std::vector<std::string_view> outputs;
  };

  /// The file is mapped, so only what is used is read.
  explicit Graph(const Path& file);
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;
  ~Graph();

  std::string_view bytes() const { return bytes_; }

  /// Throws a `Failure` that names the file as damaged.
  [[noreturn]] void refuse(std::string_view problem) const;

  /// There must be one.
  const Node& last_node(std::string_view operation) const;

  /// A model of all that leads from `inputs` to `outputs`. Inputs that it turns out not to need are erased.
  std::string part(std::vector<Input>& inputs, std::span<const std::string_view> outputs) const;

 private:
  void read_graph(std::string_view graph);

  Path file_;
  std::string_view bytes_;
  std::int64_t version_ = 0;
  std::vector<std::string_view> operator_sets_;
  std::vector<Node> nodes_;  ///< Each after those that it reads from.
  std::map<std::string_view, std::string_view> weights_;
};

}  // namespace troupe::onnx
