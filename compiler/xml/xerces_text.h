#pragma once

#include <string>
#include <xercesc/util/TransService.hpp>

/// Only this folder's source files include this.
namespace troupe {

inline std::string from_xerces(const XMLCh* text) {
  if (text == nullptr) return "";
  return reinterpret_cast<const char*>(xercesc::TranscodeToStr(text, "UTF-8").str());
}

inline std::u16string to_xerces(std::string_view text) {
  return xercesc::TranscodeFromStr(reinterpret_cast<const XMLByte*>(text.data()), text.size(), "UTF-8").str();
}

}  // namespace troupe
