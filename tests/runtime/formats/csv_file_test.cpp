#include "runtime/formats/csv_file.h"

#include <gmock/gmock.h>

namespace troupe {
namespace {

using ::testing::ElementsAre;

TEST(CsvFile, QuotesHoldCommasQuotesAndLineEnds) {
  const Result<CsvTable> table = read_csv("a,b\r\n\"x, \"\"y\"\"\",\"two\r\nlines\"\r\n\"\", 5\" nail ");
  ASSERT_TRUE(table);
  EXPECT_THAT(table->rows[0].values, ElementsAre("x, \"y\"", "two\nlines"));
  EXPECT_THAT(table->rows[1].values, ElementsAre("", "5\" nail"));
  EXPECT_EQ(table->rows[1].line, 4);
  EXPECT_EQ(csv_field("x, \"y\""), "\"x, \"\"y\"\"\"");
}

TEST(CsvFile, ReadsTheSameHoweverASpreadsheetSavedIt) {
  using std::string_literals::operator""s;
  for (const std::string& bytes :
       {"a,b\né,2"s, "\uFEFFa;b\r\né;2\r\n"s, "sep=|\na|b\né|2\n"s, "\na\tb\t\n\t\t\né\t2\t\n\n"s,
        "a,b\r\xE9,2\r"s, "\"a\" , b\n é , \"2\"\n"s, "\xFF\xFE\x61\0,\0b\0\n\0\xE9\0,\0\x32\0"s}) {
    const Result<CsvTable> table = read_csv(bytes);
    ASSERT_TRUE(table) << bytes;
    EXPECT_THAT(table->columns.values, ElementsAre("a", "b"));
    ASSERT_EQ(table->rows.size(), 1U);
    EXPECT_THAT(table->rows[0].values, ElementsAre("é", "2"));
  }
}

TEST(CsvFile, TextIsNeverAFormula) {
  EXPECT_EQ(csv_field("=1+1"), "\"'=1+1\"");
  EXPECT_EQ(csv_field(" @SUM(A1)"), "\"' @SUM(A1)\"");
  EXPECT_EQ(csv_field("a;=1"), "\"a;=1\"");
  EXPECT_EQ(csv_field("half-smile"), "half-smile");
  EXPECT_EQ(csv_field(""), "");
}

TEST(CsvFile, HasALimitThatEmptyRowsDoNotCountToward) {
  EXPECT_THAT(read_csv("a\n" + std::string(1'000'000, ',')).error().message,
              ::testing::HasSubstr("limit of 1,000,000 values"));
  EXPECT_TRUE(read_csv("a\n1" + std::string(1'000'001, '\n')));
}

TEST(CsvFile, AFaultHasItsLine) {
  for (const auto& [text, line] : {std::pair("a,b\n1,2\n\"3,4\n5,6\n", 3),
                                   {"a,b\n1\n", 2},
                                   {"a,b\n\n1,2,3\n", 3},
                                   {"a,a\n1,2\n", 1},
                                   {"a\n\"1\"2\n", 2},
                                   {"\n", 0}}) {
    const Result<CsvTable> table = read_csv(text);
    ASSERT_FALSE(table) << text;
    EXPECT_EQ(table.error().line, line) << text;
  }
}

}  // namespace
}  // namespace troupe
