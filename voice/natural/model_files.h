#pragma once

#include <functional>

#include "runtime/base/file_system.h"
#include "runtime/json/json_view.h"

namespace troupe {

/// Has `read` look at a model's JSON file. Any fault is thrown as an `onnx::Failure` that names the file.
void read_model_settings(const Path& file, const std::function<void(const JsonView&)>& read);

}  // namespace troupe
