#include "voice/natural/onnx_graph.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <algorithm>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>
#include <ranges>
#include <set>

#include "runtime/base/descriptors.h"

namespace troupe::onnx {
namespace {

/// The numbers of the fields in onnx.proto.
enum Field : std::uint8_t {
  // clang-format off
  model_version = 1, model_graph = 7, model_operator_set = 8,
  graph_node = 1, graph_name = 2, graph_weights = 5, graph_input = 11, graph_output = 12,
  node_input = 1, node_output = 2, node_operation = 4,
  weights_name = 8, value_name = 1, value_type = 2, type_tensor = 1, tensor_element = 1,
  // clang-format on
};

/// Calls `take` with the number and the bytes of each field that is a text or a message.
void for_each_field(std::string_view message, auto take) {
  for (protozero::pbf_reader reader(message.data(), message.size()); reader.next();) {
    if (reader.wire_type() != protozero::pbf_wire_type::length_delimited) {
      reader.skip();
      continue;
    }
    const protozero::pbf_tag_type field = reader.tag();
    const protozero::data_view view = reader.get_view();
    take(field, std::string_view(view.data(), view.size()));
  }
}

void add_field(protozero::pbf_writer& writer, Field field, std::string_view bytes) {
  writer.add_bytes(field, bytes.data(), bytes.size());
}

}  // namespace

Graph::Graph(const Path& file) : file_(file) {
  const Descriptor opened(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  std::error_code absent;
  const std::size_t size = std::filesystem::file_size(file, absent);
  const void* mapped = absent ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, opened.number(), 0);
  if (mapped == MAP_FAILED) refuse("it is empty, or cannot be read");
  bytes_ = {static_cast<const char*>(mapped), size};
  try {
    protozero::pbf_reader model(bytes_.data(), bytes_.size());
    if (model.next(model_version, protozero::pbf_wire_type::varint)) version_ = model.get_int64();
    for_each_field(bytes_, [&](protozero::pbf_tag_type field, std::string_view bytes) {
      if (field == model_graph) read_graph(bytes);
      if (field == model_operator_set) operator_sets_.push_back(bytes);
    });
  } catch (const protozero::exception&) {
    refuse("it is cut short, or is no ONNX model");
  }
}

Graph::~Graph() { munmap(const_cast<char*>(bytes_.data()), bytes_.size()); }

void Graph::refuse(std::string_view problem) const { throw damaged_file(file_, problem); }

Failure damaged_file(const Path& file, std::string_view problem) {
  return {fmt::format(
      "the voice's file '{}' is damaged: {}; 'troupe voices install' with the voice's name mends it",
      file.string(), problem)};
}

void Graph::read_graph(std::string_view graph) {
  for_each_field(graph, [&](protozero::pbf_tag_type kind, std::string_view bytes) {
    if (kind == graph_node) nodes_.push_back({bytes});
    if (kind != graph_node && kind != graph_weights) return;
    for_each_field(bytes, [&](protozero::pbf_tag_type field, std::string_view text) {
      if (kind == graph_weights && field == weights_name) weights_[text] = bytes;
      if (kind == graph_node && field == node_input) nodes_.back().inputs.push_back(text);
      if (kind == graph_node && field == node_output) nodes_.back().outputs.push_back(text);
      if (kind == graph_node && field == node_operation) nodes_.back().operation = text;
    });
  });
}

const Graph::Node& Graph::last_node(std::string_view operation) const {
  const auto found = std::ranges::find(nodes_.rbegin(), nodes_.rend(), operation, &Node::operation);
  if (found == nodes_.rend() || found->inputs.empty() || found->outputs.empty())
    refuse("it is not a model of this kind of voice");
  return *found;
}

std::string Graph::part(std::vector<Input>& inputs, std::span<const std::string_view> outputs) const {
  std::set<std::string_view> needed(outputs.begin(), outputs.end());
  const auto must_be_made = [&](std::string_view name) {
    return !name.empty() && needed.contains(name) && std::ranges::count(inputs, name, &Input::name) == 0;
  };
  std::vector<const Node*> kept;
  for (const Node& node : std::views::reverse(nodes_)) {
    if (std::ranges::none_of(node.outputs, must_be_made)) continue;
    kept.push_back(&node);
    needed.insert(node.inputs.begin(), node.inputs.end());
  }
  std::ranges::reverse(kept);
  std::erase_if(inputs, [&](const Input& input) { return !needed.contains(input.name); });

  std::string bytes;
  bytes.reserve(bytes_.size());
  protozero::pbf_writer model(bytes);
  model.add_int64(model_version, version_);
  for (const std::string_view set : operator_sets_) add_field(model, model_operator_set, set);
  protozero::pbf_writer graph(model, model_graph);
  add_field(graph, graph_name, "part");
  for (const Node* node : kept) add_field(graph, graph_node, node->bytes);
  for (const auto& [name, weights] : weights_) {
    if (needed.contains(name)) add_field(graph, graph_weights, weights);
  }
  for (const Input& input : inputs) {
    protozero::pbf_writer value(graph, graph_input);
    add_field(value, value_name, input.name);
    protozero::pbf_writer type(value, value_type);
    protozero::pbf_writer(type, type_tensor).add_int32(tensor_element, static_cast<std::int32_t>(input.type));
  }
  for (const std::string_view output : outputs) {
    protozero::pbf_writer value(graph, graph_output);
    add_field(value, value_name, output);
  }
  graph.commit();
  return bytes;
}

}  // namespace troupe::onnx
