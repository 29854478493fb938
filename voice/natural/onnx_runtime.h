#pragma once

#include <memory>
#include <variant>

#include "voice/natural/onnx_graph.h"

namespace troupe::onnx {

struct Tensor {
  std::vector<std::int64_t> shape;
  std::variant<std::vector<float>, std::vector<std::int64_t>> values;

  std::vector<float>& reals() { return std::get<std::vector<float>>(values); }
};

/// By name. Each part of a model adds its outputs, for the next to read.
using Tensors = std::map<std::string_view, Tensor>;

/// ONNX Runtime, which is loaded from the models folder: Troupe is built and shipped without it.
class Runtime {
 public:
  explicit Runtime(const Path& library);

 private:
  friend class Session;
  struct Api;
  std::shared_ptr<const Api> api_;
};

/// A part of a model. It is loaded when it is first run, and its outputs are real numbers.
class Session {
 public:
  /// The graph, and the text of the names, must outlive it.
  Session(Runtime runtime, const Graph& graph, std::vector<Input> inputs,
          std::vector<std::string_view> outputs)
      : runtime_(std::move(runtime)),
        graph_(graph),
        inputs_(std::move(inputs)),
        outputs_(std::move(outputs)) {}

  void run(Tensors& tensors);

 private:
  Runtime runtime_;
  const Graph& graph_;
  std::vector<Input> inputs_;
  std::vector<std::string_view> outputs_;
  std::shared_ptr<void> session_;
};

}  // namespace troupe::onnx
