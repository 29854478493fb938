#include "voice/natural/model_files.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/unicode.h"
#include "voice/natural/onnx_graph.h"

namespace troupe {

void read_model_settings(const Path& file, const std::function<void(const JsonView&)>& read) {
  const Result<std::string> text = Disk().read(file, limits::source_bytes);
  if (!text) throw onnx::damaged_file(file, "it is missing, or cannot be read");
  Result<nlohmann::json> parsed = parse_json(decode_text(*text).text);
  if (!parsed) throw onnx::damaged_file(file, parsed.error().message);
  try {
    read(JsonView(std::move(*parsed)));
  } catch (const JsonFault& fault) {
    throw onnx::damaged_file(file, fmt::format("at '{}', {}", fault.path, fault.problem));
  }
}

}  // namespace troupe
