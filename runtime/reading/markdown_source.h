#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace troupe::reading {

/// What the Markdown parser is given in place of the source. Lines have lost their indentation, and signs
/// that are meant as themselves are masked, so the text must be taken from the source, by way of `origins`.
struct MarkdownSource {
  static constexpr std::size_t inserted = std::string_view::npos;

  std::string text;
  std::vector<std::size_t> origins;  ///< For each byte of `text`, its offset in the source, or `inserted`.
};

MarkdownSource prepare_markdown(std::string_view source);

}  // namespace troupe::reading
