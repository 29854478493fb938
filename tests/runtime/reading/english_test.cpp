#include "tests/runtime/reading/said.h"

namespace troupe {
namespace {

TEST(English, ReadsWhatChatModelsWrite) {
  expect_said("en", {
                        {"Yes, OK.", "yes okay"},
                        {"Our AI helps US customers. Ask IT.", "our a i helps u s customers ask i t"},
                        {"-$40", "minus forty dollars"},
                        {"$2.5M", "two point five million dollars"},
                        {"$5/month", "five dollars a month"},
                        {"<5%", "less than five percent"},
                        {"5 - 3 = 2", "five minus three equals two"},
                        {"5'11\"", "five foot eleven"},
                        {"5pm–7pm", "five p m to seven p m"},
                        {"Mon-Fri", "monday to friday"},
                        {"400 mg", "four hundred milligrams"},
                        {"2025-03-15", "march fifteenth twenty twenty five"},
                        {"version 2.10.1", "version two point ten point one"},
                        {"jo@example.org", "jo at example dot org"},
                        {"Well done! 🎉", "well done"},
                        {"A → B", "a to b"},
                        {"≥ 3", "greater than or equal to three"},
                        {":)", ""},
                    });
}

TEST(English, ReadsNumbers) {
  expect_said("en",
              {
                  {"1,234,567", "one million two hundred thirty four thousand five hundred sixty seven"},
                  {"3.14 and .5", "three point one four and point five"},
                  {"1st, 22nd, 103rd", "first twenty second one hundred third"},
                  {"in 1905, 2005 and 2019", "in nineteen oh five two thousand five and twenty nineteen"},
                  {"1250 soldiers", "one thousand two hundred fifty soldiers"},
                  {"the 1990s and '80s", "the nineteen nineties and eighties"},
                  {"3/4, 2 1/2, 1½", "three quarters two and a half one and a half"},
                  {"24/7, 9/10", "twenty four seven nine out of ten"},
                  {"007", "zero zero seven"},
                  {"10K steps", "ten thousand steps"},
                  {"1e-5", "one times ten to the power of minus five"},
                  {"555-0123", "five five five zero one two three"},
                  {"500-1000", "five hundred to one thousand"},
                  {"Call 911", "call nine one one"},
                  {"Henry VIII, World War II", "henry the eighth world war two"},
                  {"Henry, I mix an IV", "henry i mix an i v"},
              });
}

TEST(English, ReadsMoneyAndMeasures) {
  expect_said("en", {
                        {"£1 or €3.50", "one pound or three euros and fifty cents"},
                        {"$0.99, $1.00", "ninety nine cents one dollar"},
                        {"£2 million", "two million pounds"},
                        {"$5-10M", "five to ten million dollars"},
                        {"a $5 bill", "a five dollar bill"},
                        {"20 USD", "twenty u s dollars"},
                        {"5km, 1 kg, 16GB", "five kilometers one kilogram sixteen gigabytes"},
                        {"20 °C, 20°", "twenty degrees celsius twenty degrees"},
                        {"60 km/h", "sixty kilometers per hour"},
                        {"5 mg/kg", "five milligrams per kilogram"},
                        {"100 m², 5 µm", "one hundred square meters five micrometers"},
                        {"1/2 tsp", "half a teaspoon"},
                        {"a 6\" nail", "a six inch nail"},
                        {"\"I am 6\" he said", "i am six he said"},
                        {"wait 30s", "wait thirty seconds"},
                    });
}

TEST(English, ReadsDatesTimesAndRanges) {
  expect_said("en", {
                        {"3/4/2025", "march fourth twenty twenty five"},
                        {"Tue, Oct 7", "tuesday october seventh"},
                        {"Jan. 5-7", "january fifth to seventh"},
                        {"15 March", "the fifteenth of march"},
                        {"The Sun 2 days ago", "the sun two days ago"},
                        {"14:30, 9:05 a.m., 5:00", "fourteen thirty nine oh five a m five o'clock"},
                        {"2019–2021", "twenty nineteen to twenty twenty one"},
                        {"between 10-20", "between ten and twenty"},
                    });
}

TEST(English, ReadsSignsNamesAndAbbreviations) {
  expect_said("en", {
                        {"2 * 3 × 4 ≠ x²", "two times three times four is not equal to x squared"},
                        {"File > Open, 120/80 mmHg",
                         "file then open one hundred twenty over eighty millimeters of mercury"},
                        {"#1 in R&D", "number one in r and d"},
                        {"π ≈ 3", "pi approximately three"},
                        {"1️⃣ ➕ 2️⃣", "one plus two"},
                        {"www.example.com/my-page", "w w w dot example dot com slash my dash page"},
                        {"notes_2.txt, @jo_smith", "notes underscore two dot t x t at jo smith"},
                        {"Dr. Lee of St. Paul's, Elm St.", "doctor lee of saint paul's elm street"},
                        {"e.g. No. 5, etc.", "for example number five et cetera"},
                        {"No. 5 more minutes.", "no five more minutes"},
                        {"APIs in the U.S. and NASA", "a p i's in the u s and nasa"},
                        {"STOP IT, OR ASK THE FBI!", "stop it or ask the f b i"},
                        {"MP3, COVID-19, 3D, GPT-4o, snake_case",
                         "m p three covid nineteen three d g p t four o snake case"},
                    });
}

TEST(English, BritishHasItsOwnNumbersAndDates) {
  expect_said("en-gb", {
                           {"101", "one hundred and one"},
                           {"3/4/2025", "the third of april twenty twenty five"},
                           {"£0.50, 20p", "fifty pence twenty pence"},
                           {"5 km", "five kilometres"},
                       });
}

}  // namespace
}  // namespace troupe
