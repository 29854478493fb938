#pragma once

#include <string>
#include <string_view>

#include "runtime/base/result.h"

namespace troupe::gltf {

/// The same pixels, with their alpha if they have any.
Result<std::string> webp_to_png(std::string_view webp);

}  // namespace troupe::gltf
