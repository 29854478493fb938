#include "compiler/xml/root_name.h"

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"

namespace troupe {

std::string root_name(std::string_view bytes) {
  constexpr std::size_t most_read = std::size_t{256} << 10;
  const std::string decoded = decode_text(std::string(bytes.substr(0, most_read))).text;
  const std::string_view text = decoded;
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at)) {
    const std::string_view tag = text.substr(++at);
    if (tag.starts_with("!--")) {
      at = text.find("-->", at);
    } else if (!tag.starts_with('!') && !tag.starts_with('?')) {
      const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/>"));
      return lower_case(name.substr(name.find(':') + 1));
    }
  }
  return {};
}

}  // namespace troupe
