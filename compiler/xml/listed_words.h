#pragma once

#include <algorithm>

#include "compiler/xml/element.h"
#include "runtime/base/text.h"

namespace troupe {

/// The words between spaces or commas in a value, each with its own span. An absent value has none.
inline std::vector<XmlValue> listed_words(const XmlValue* value) {
  std::vector<XmlValue> words;
  if (value == nullptr) return words;
  std::string text = value->text;
  std::ranges::replace(text, ',', ' ');
  for (const std::string_view word : split_words(text))
    words.push_back(
        {std::string(word), value->part(static_cast<std::size_t>(word.data() - text.data()), word.size())});
  return words;
}

}  // namespace troupe
