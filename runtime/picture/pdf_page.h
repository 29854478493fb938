#pragma once

#include <string>
#include <string_view>

#include "runtime/base/result.h"

namespace troupe {

/// One page, counted from 1, with 2,560 pixels along its longer side. Poppler's `pdftoppm` draws it, in a
/// process of its own, so that a damaged file can do no harm here. It is then kept in the cache.
Result<std::string> pdf_page_as_png(std::string_view pdf, int page);

}  // namespace troupe
