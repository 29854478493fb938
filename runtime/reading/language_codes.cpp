#include "runtime/reading/language_codes.h"

#include <unicode/uloc.h>

namespace troupe {

std::string three_letter_code(const Language& language) {
  return uloc_getISO3Language(std::string(language.tag).c_str());
}

}  // namespace troupe
