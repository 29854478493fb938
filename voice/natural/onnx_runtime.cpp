#include "voice/natural/onnx_runtime.h"

#include <dlfcn.h>
#include <algorithm>
#include <functional>
#include <numeric>

#include "runtime/base/text.h"
#include "runtime/speech/voice_workers.h"

namespace troupe::onnx {
namespace {

using Object = void*;
using Handle = std::shared_ptr<void>;

/// A function of ONNX Runtime's C interface, which is a table that later versions only add to. Debian 12 has
/// no header for it.
template <class Signature>
struct Entry {
  std::size_t slot;
};

/// Gives a status, which is null unless it has failed.
template <class... Parameters>
using Checked = Entry<Object(Parameters...)>;
using Release = Entry<void(Object)>;

constexpr std::uint32_t interface_version = 17;
constexpr Entry<const char*(Object)> get_error_message{2};
constexpr Checked<int, const char*, Object*> create_env{3};
constexpr Checked<Object> disable_telemetry_events{6};
constexpr Checked<Object, const void*, std::size_t, Object, Object*> create_session_from_array{8};
constexpr Checked<Object, Object, const char* const*, const Object*, std::size_t, const char* const*,
                  std::size_t, Object*>
    run_session{9};
constexpr Checked<Object*> create_session_options{10};
constexpr Checked<Object> disable_mem_pattern{17};
constexpr Checked<Object, int> set_intra_op_num_threads{24};
constexpr Checked<Object, void*, std::size_t, const std::int64_t*, std::size_t, int, Object*>
    create_tensor_with_data{49};
constexpr Checked<Object, void**> get_tensor_mutable_data{51};
constexpr Checked<Object, int*> get_tensor_element_type{60};
constexpr Checked<Object, std::size_t*> get_dimensions_count{61};
constexpr Checked<Object, std::int64_t*, std::size_t> get_dimensions{62};
constexpr Checked<Object, Object*> get_tensor_type_and_shape{65};
constexpr Checked<int, int, Object*> create_cpu_memory_info{69};
constexpr Release release_env{92};
constexpr Release release_status{93};
constexpr Release release_memory_info{94};
constexpr Release release_session{95};
constexpr Release release_value{96};
constexpr Release release_tensor_type_and_shape{99};
constexpr Release release_session_options{100};
constexpr Checked<Object, const char*, const char*> add_session_config_entry{130};

/// What the runtime itself has to say against a model.
struct Refusal {
  std::string message;
};

}  // namespace

struct Runtime::Api {
  template <class Signature>
  Signature* operator[](Entry<Signature> entry) const {
    return reinterpret_cast<Signature*>(table[entry.slot]);
  }

  template <class... Parameters>
  void call(Checked<Parameters...> entry, std::type_identity_t<Parameters>... arguments) const {
    const Handle status((*this)[entry](arguments...), (*this)[release_status]);
    if (status) throw Refusal{(*this)[get_error_message](status.get())};
  }

  /// For a function whose last parameter takes what it makes.
  Handle make(auto entry, Release release, auto... arguments) const {
    Object made = nullptr;
    call(entry, arguments..., &made);
    return {made, (*this)[release]};
  }

  Handle open(const std::string& model) const {
    const Handle options = make(create_session_options, release_session_options);
    call(set_intra_op_num_threads, options.get(), static_cast<int>(threads_per_model()));
    // No two speeches have one length, and a thread that spins would take a core from the drawing.
    call(disable_mem_pattern, options.get());
    call(add_session_config_entry, options.get(), "session.intra_op.allow_spinning", "0");
    return make(create_session_from_array, release_session, environment.get(), model.data(), model.size(),
                options.get());
  }

  Handle lend(Tensor& tensor, ElementType type) const {
    return std::visit(
        [&](auto& values) {
          return make(create_tensor_with_data, release_value, memory.get(), values.data(),
                      std::span(values).size_bytes(), tensor.shape.data(), tensor.shape.size(),
                      static_cast<int>(type));
        },
        tensor.values);
  }

  Tensor copy(Object value) const {
    const Handle description = make(get_tensor_type_and_shape, release_tensor_type_and_shape, value);
    int type = 0;
    call(get_tensor_element_type, description.get(), &type);
    if (type != static_cast<int>(ElementType::real)) throw Refusal{"its numbers are not of 32 bits"};
    std::size_t rank = 0;
    call(get_dimensions_count, description.get(), &rank);
    std::vector<std::int64_t> shape(rank);
    call(get_dimensions, description.get(), shape.data(), rank);
    void* data = nullptr;
    call(get_tensor_mutable_data, value, &data);
    const auto* first = static_cast<const float*>(data);
    return {shape, std::vector(first, first + std::reduce(shape.begin(), shape.end(), std::int64_t{1},
                                                          std::multiplies()))};
  }

  void* const* table = nullptr;
  Handle environment;
  Handle memory;
};

Runtime::Runtime(const Path& library) {
  struct ApiBase {
    void* const* (*get_api)(std::uint32_t);
  };
  void* loaded = dlopen(std::filesystem::absolute(library).c_str(), RTLD_NOW);
  void* entry = loaded != nullptr ? dlsym(loaded, "OrtGetApiBase") : nullptr;
  if (entry == nullptr) throw damaged_file(library, "it cannot be loaded");
  Api api{reinterpret_cast<const ApiBase* (*)()>(entry)()->get_api(interface_version)};
  if (api.table == nullptr) throw damaged_file(library, "it is older than ONNX Runtime 1.17");
  constexpr int only_fatal_messages = 4;
  try {
    api.environment = api.make(create_env, release_env, only_fatal_messages, "troupe");
    api.call(disable_telemetry_events, api.environment.get());
    api.memory = api.make(create_cpu_memory_info, release_memory_info, 0, 0);
  } catch (const Refusal& refusal) {
    throw damaged_file(library, refusal.message);
  }
  api_ = std::make_shared<const Api>(std::move(api));
}

void Session::run(Tensors& tensors) {
  const Runtime::Api& api = *runtime_.api_;
  try {
    if (!session_) session_ = api.open(graph_.part(inputs_, outputs_));
    std::vector<std::string> names;
    std::vector<Handle> lent;
    std::vector<Object> given;
    for (const Input& input : inputs_) {
      names.emplace_back(input.name);
      given.push_back(lent.emplace_back(api.lend(tensors.at(input.name), input.type)).get());
    }
    names.insert(names.end(), outputs_.begin(), outputs_.end());
    std::vector<const char*> texts(names.size());
    std::ranges::transform(names, texts.begin(), [](const std::string& name) { return name.c_str(); });
    std::vector<Object> made(outputs_.size());
    api.call(run_session, session_.get(), nullptr, texts.data(), given.data(), given.size(),
             texts.data() + given.size(), made.size(), made.data());
    for (std::size_t i = 0; i < made.size(); ++i)
      tensors[outputs_[i]] = api.copy(Handle(made[i], api[release_value]).get());
  } catch (const Refusal& refusal) {
    graph_.refuse(excerpt(refusal.message));
  }
}

}  // namespace troupe::onnx
