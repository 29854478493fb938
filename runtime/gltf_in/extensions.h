#pragma once

#include "runtime/json/json_view.h"

namespace troupe::gltf {

/// Fails where the file requires an extension without which its shapes cannot be read.
void check_required_extensions(const JsonView& root);

/// A sentence for each extension in the file that is not read, and that may change its picture.
std::vector<std::string> unread_extensions(const JsonView& root);

}  // namespace troupe::gltf
