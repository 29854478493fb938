#include "compiler/xml/element.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/base/time_text.h"

namespace troupe {

double XmlValue::number() const { return parse_number(text).value_or(0); }

Time XmlValue::time() const {
  const Result<Time> parsed = parse_time(text);
  return parsed ? *parsed : Time();
}

Span XmlValue::part(std::size_t offset, std::size_t length) const {
  const std::string_view written = text_of(span);
  const bool as_written = written.size() == text.size() && offset <= text.size() &&
                          written.substr(offset, length) == std::string_view(text).substr(offset, length);
  return as_written ? Span{span.file, span.begin + offset, span.begin + offset + length} : span;
}

const XmlAttribute* XmlElement::attribute(std::string_view wanted) const {
  const auto found = std::ranges::find(attributes, wanted, &XmlAttribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

const XmlElement* XmlElement::child(std::string_view wanted) const {
  const auto found = std::ranges::find(children, wanted, &XmlElement::name);
  return found == children.end() ? nullptr : &*found;
}

const XmlValue* XmlElement::value(std::string_view wanted) const {
  const XmlAttribute* given = attribute(wanted);
  const XmlElement* element = given == nullptr ? child(wanted) : nullptr;
  const XmlValue* found = given != nullptr ? &given->value : element != nullptr ? &element->content : nullptr;
  return found != nullptr && found->valid ? found : nullptr;
}

std::string XmlElement::text_or(std::string_view wanted, std::string_view otherwise) const {
  const XmlValue* found = value(wanted);
  return found != nullptr ? found->text : std::string(otherwise);
}

float XmlElement::number_or(std::string_view wanted, float otherwise) const {
  const XmlValue* found = value(wanted);
  return found != nullptr ? static_cast<float>(found->number()) : otherwise;
}

std::optional<Time> XmlElement::time(std::string_view wanted) const {
  const XmlValue* found = value(wanted);
  return found != nullptr ? std::optional(found->time()) : std::nullopt;
}

XmlElement& XmlElement::set(std::string_view wanted, std::string text) {
  remove(wanted);
  attributes.push_back({std::string(wanted), name_span, {std::move(text), name_span}});
  return *this;
}

void XmlElement::remove(std::string_view attribute_name) {
  std::erase_if(attributes, [&](const XmlAttribute& each) { return each.name == attribute_name; });
}

}  // namespace troupe
