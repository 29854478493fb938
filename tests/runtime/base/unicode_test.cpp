#include "runtime/base/unicode.h"

#include <gmock/gmock.h>

namespace troupe {
namespace {

TEST(Unicode, TakesWhatIsNotUtf8ForTheEncodingThatIsGiven) {
  EXPECT_EQ(decode_text("\x93\xE9\x80", Encoding::windows_1252).text, "“é€");
  EXPECT_EQ(decode_text("“é€", Encoding::windows_1252).text, "“é€");
  EXPECT_EQ(decode_text(std::string("\xFF\xFE\x3D\xD8\x00\xDE\n", 7), Encoding::windows_1252).text,
            "\U0001F600");
}

TEST(Unicode, EncodesOnlyWhatTheEncodingHas) {
  EXPECT_EQ(encode_text("é€", Encoding::windows_1252), "\xE9\x80");
  EXPECT_EQ(encode_text("Ω", Encoding::windows_1252), std::nullopt);
  EXPECT_EQ(encode_text("Ω", Encoding::utf16_big_endian), "\x03\xA9");
}

TEST(Unicode, KnowsTheSmallLettersOfEveryAlphabet) {
  std::u32string letters = U"AŁЁΆԱ×ß";
  std::ranges::transform(letters, letters.begin(), small_letter);
  EXPECT_EQ(letters, U"ałёάա×ß");
}

}  // namespace
}  // namespace troupe
