#pragma once

#include <gtest/gtest.h>

#include "runtime/reading/reading.h"

namespace troupe {

inline Reading reading_of(std::string_view text, std::string_view tag = "en",
                          const std::vector<Pronunciation>& pronunciations = {}) {
  const Result<Reading> reading = read_aloud(text, *find_language(tag), pronunciations);
  EXPECT_TRUE(reading) << text << ": " << reading.error().message;
  return reading ? *reading : Reading{};
}

struct SaidCase {
  std::string_view written;
  std::string_view said;
};

inline void expect_said(std::string_view tag, std::initializer_list<SaidCase> cases) {
  for (const auto& [written, said] : cases) EXPECT_EQ(reading_of(written, tag).spoken(), said) << written;
}

}  // namespace troupe
