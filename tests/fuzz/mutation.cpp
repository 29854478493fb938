#include <array>
#include <random>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

namespace troupe::fuzz {
namespace {

constexpr auto awkward_numbers = std::to_array<std::string_view>(
    {"0",          "1",           "2",     "3",     "-1",    "0.5",   "1,5",      "63",
     "100",        "240",         "9999",  "86399", "86400", "65536", "16777216", "999999999",
     "4000000000", "0.000000001", "1e-38", "1e11",  "1e38",  "1e308"});

/// Changes a number or a line, which mostly leaves a text well formed, so that what follows its parser runs.
bool edit_text(std::string& text, std::minstd_rand& random) {
  const std::size_t at = random() % text.size();
  if (random() % 4 != 0) {
    const std::size_t digit = text.find_first_of("0123456789", at);
    if (digit == std::string::npos) return false;
    const std::size_t begin = text.find_last_not_of("0123456789.-", digit) + 1;
    text.replace(begin, text.find_first_not_of("0123456789.", digit) - begin,
                 awkward_numbers[random() % awkward_numbers.size()]);
    return true;
  }
  const std::size_t end = text.find('\n', at);
  if (end == std::string::npos || end == 0) return false;
  const std::size_t begin = text.rfind('\n', end - 1) + 1;
  const std::string line = text.substr(begin, end + 1 - begin);
  if (random() % 2 == 0) text.erase(begin, line.size());
  if (random() % 2 == 0) text.insert(text.rfind('\n', random() % (text.size() + 1)) + 1, line);
  return true;
}

}  // namespace
}  // namespace troupe::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  std::string text(data, size);
  const bool is_text = size > 0 && text.find('\0') == std::string::npos;
  if (is_text && random() % 2 == 0 && troupe::fuzz::edit_text(text, random) && !text.empty() &&
      text.size() <= most)
    return text.copy(data, text.size());
  return LLVMFuzzerMutate(data, size, most);
}
