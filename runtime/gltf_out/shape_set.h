#pragma once

#include "runtime/base/enum_array.h"

namespace troupe {

/// Which face shapes the built-in figure has in a `.glb`.
enum class ShapeSet : std::uint8_t { mpeg4, arkit };
inline constexpr EnumNames<ShapeSet, 2> shape_set_names = {{"mpeg4", "arkit"}};

}  // namespace troupe
