#pragma once

#include "compiler/xml/element.h"
#include "runtime/base/enum_array.h"

/// Reads the values of checked elements. What is not given leaves the field as it is.
namespace troupe::siml {

template <class Number>
void read_number(const XmlElement& element, std::string_view name, Number& field) {
  if (const XmlValue* value = element.value(name)) field = static_cast<Number>(value->number());
}

inline void read_switch(const XmlElement& element, std::string_view name, bool& field) {
  if (const XmlValue* value = element.value(name)) field = value->text == "true";
}

template <class Enum, std::size_t Size>
void read_keyword(const XmlElement& element, std::string_view name, const EnumNames<Enum, Size>& names,
                  Enum& field) {
  field = find_name(names, element.text_or(name)).value_or(field);
}

template <class Enum, class Number, std::size_t Size>
void read_numbers(const XmlElement& element, const EnumNames<Enum, Size>& names,
                  EnumArray<Enum, Number, Size>& fields) {
  for (std::size_t i = 0; i < Size; ++i) read_number(element, names[i], fields[i]);
}

}  // namespace troupe::siml
