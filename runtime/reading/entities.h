#pragma once

#include <optional>
#include <string>
#include <string_view>

/// The little of HTML that chat models put in their Markdown.
namespace troupe::reading {

/// What an entity such as "&amp;" or "&#39;" stands for, if it is known. Any kind of space is " ".
std::optional<std::string> entity_text(std::string_view entity);

/// The length of the "<br>" or "<br />" that the text starts with; otherwise 0.
std::size_t line_break_length(std::string_view text);

}  // namespace troupe::reading
