#include "compiler/xml/markup.h"

#include <fmt/core.h>

namespace troupe {
namespace {

std::string escaped_for_markup(std::string_view text, bool is_attribute) {
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (text.substr(i).starts_with("${")) escaped += '$';
    if (c == '&' || c == '<' || c == '>') {
      escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;";
    } else if (is_attribute && (c == '"' || c == '\n')) {
      escaped += c == '"' ? "&quot;" : "&#10;";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

void write_element(const XmlElement& element, const std::string& indent, std::string& text) {
  text += "<" + element.name;
  for (const XmlAttribute& each : element.attributes)
    text += fmt::format(R"( {}="{}")", each.name, escaped_for_markup(each.value.text, true));
  const std::string_view content = element.content.text;
  if (content.empty() && element.children.empty()) {
    text += "/>";
    return;
  }
  text += '>';
  std::size_t written = 0;
  for (const XmlElement& child : element.children) {
    text += content.empty() ? "\n  " + indent
                            : escaped_for_markup(content.substr(written, child.text_offset - written), false);
    written = content.empty() ? 0 : child.text_offset;
    write_element(child, indent + "  ", text);
  }
  text += content.empty() ? "\n" + indent : escaped_for_markup(content.substr(written), false);
  text += "</" + element.name + ">";
}

}  // namespace

std::string markup_of(const XmlElement& root) {
  std::string text;
  write_element(root, "", text);
  return text + "\n";
}

}  // namespace troupe
