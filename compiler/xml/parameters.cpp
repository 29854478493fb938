#include "compiler/xml/parameters.h"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

bool is_slip_for(const std::string& typed, const std::vector<std::string>& names) {
  return std::ranges::count(names, typed) == 0 && nearest_name(typed, names);
}

/// The check of the tree reports it.
bool is_misspelt_declaration(const XmlElement& element) {
  if (element.name != "Param") return is_slip_for(element.name, {"Param"});
  return std::ranges::any_of(element.attributes, [](const XmlAttribute& attribute) {
    return is_slip_for(attribute.name, {"name", "default"});
  });
}

}  // namespace

void Parameters::fill_in(XmlElement& root, Diagnostics& diagnostics) {
  excuses_unset_ = excuses_unset_ || std::ranges::any_of(root.children, is_misspelt_declaration);
  for (XmlElement& child : root.children) {
    if (child.name != "Param") continue;
    fill_in_element(child, diagnostics);
    if (const XmlValue* fallback = child.value("default"))
      values_.emplace(trim(child.text_or("name")), fallback->text);
  }
  fill_in_element(root, diagnostics);
}

void Parameters::fill_in_element(XmlElement& element, Diagnostics& diagnostics) {
  for (XmlAttribute& attribute : element.attributes) {
    XmlValue& value = attribute.value;
    searched_ = 0;
    if (value.text.find("${") != std::string::npos)
      value.text = expand(value, 0, value.text.size(), value.valid, diagnostics);
  }
  if (XmlValue& content = element.content; content.text.find("${") != std::string::npos) {
    // Piece by piece, so that each child keeps its place in the text.
    std::string text;
    std::size_t done = 0;
    searched_ = 0;
    for (XmlElement& child : element.children) {
      text += expand(content, done, child.text_offset, content.valid, diagnostics);
      done = std::exchange(child.text_offset, text.size());
    }
    content.text = text + expand(content, done, content.text.size(), content.valid, diagnostics);
  }
  for (XmlElement& child : element.children) {
    if (child.name != "Param") fill_in_element(child, diagnostics);
  }
}

std::string Parameters::expand(const XmlValue& value, std::size_t begin, std::size_t end, bool& valid,
                               Diagnostics& diagnostics) {
  const std::string_view source = std::string_view(value.text).substr(0, end);
  std::string text;
  for (std::size_t opening = 0; (opening = source.find("${", begin)) != std::string_view::npos;) {
    const bool literal = opening > begin && source[opening - 1] == '$';
    text += source.substr(begin, opening - begin);
    begin = opening + 2;
    if (literal) {
      text += '{';
      continue;
    }
    const std::size_t closing = std::min(source.find('}', begin), end);
    const std::string name(source.substr(begin, closing - begin));
    begin = std::min(closing + 1, end);
    const auto found = closing < end ? values_.find(name) : values_.end();
    if (found != values_.end()) inserted_ += found->second.size();
    if (found != values_.end() && inserted_ <= limits::source_bytes) {
      used_.insert(name);
      text += found->second;
      continue;
    }
    valid = false;
    if (diagnostics.is_full()) break;
    const std::size_t at = text_of(value.span).find("${" + name, searched_);
    searched_ = at == std::string_view::npos ? at : at + 1;
    const Span span = at == std::string_view::npos ? value.span
                                                   : Span{value.span.file, value.span.begin + at,
                                                          value.span.begin + at + begin - opening};
    if (found != values_.end()) {
      diagnostics.report(Code::limit_exceeded, span,
                         "with its parameters filled in, the script is past the limit of 64 MiB");
      break;
    }
    if (closing == end) {
      diagnostics.report(Code::unset_parameter, span,
                         "this '${' has no closing '}'; write $${ for the characters themselves");
      break;
    }
    if (excuses_unset_) continue;
    diagnostics
        .report(Code::unset_parameter, span, fmt::format("the parameter '{}' has no value", excerpt(name)))
        .hint(fmt::format(R"(give -D {0}=VALUE, or add <Param name="{0}" default="VALUE"/>)", excerpt(name)));
  }
  return text += source.substr(begin);
}

}  // namespace troupe
