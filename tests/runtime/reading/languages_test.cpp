#include "tests/runtime/reading/said.h"

namespace troupe {
namespace {

TEST(Languages, German) {
  expect_said("de", {
                        {"„Grüße“ für 3 €", "grüße für drei euro"},
                        {"1.234,5", "eintausendzweihundertvierunddreißig komma fünf"},
                        {"3,50 € und 0,99 €", "drei euro fünfzig und neunundneunzig cent"},
                        {"2,5 Mio. €", "zwei komma fünf millionen euro"},
                        {"1 kg, 1 Stunde, 1", "ein kilogramm eine stunde eins"},
                        {"Mit 1 €", "mit einem euro"},
                        {"1/2 l", "ein halber liter"},
                        {"3. Mai", "dritter mai"},
                        {"vom 3.–5. Mai 1984", "vom dritten bis fünften mai neunzehnhundertvierundachtzig"},
                        {"der 24.12.2025", "der vierundzwanzigste dezember zweitausendfünfundzwanzig"},
                        {"in der 2. Klasse", "in der zweiten klasse"},
                        {"Es waren 3. Dann 4.", "es waren drei dann vier"},
                        {"14:30 Uhr, 1:00", "vierzehn uhr dreißig ein uhr"},
                        {"Mo–Fr", "montag bis freitag"},
                        {"Die 5 Tage", "die fünf tage"},
                        {"z. B. -5 °C", "zum beispiel minus fünf grad celsius"},
                        {"die 80er", "die achtziger"},
                    });
}

TEST(Languages, French) {
  expect_said("fr", {
                        {"1 234,5", "mille deux cent trente quatre virgule cinq"},
                        {"3,50 €", "trois euros cinquante"},
                        {"2 M€", "deux millions d'euros"},
                        {"21 personnes, 21 ans", "vingt et une personnes vingt et un ans"},
                        {"1er, 1re, 2e", "premier première deuxième"},
                        {"01/05/2021", "premier mai deux mille vingt et un"},
                        {"14h30, 1h", "quatorze heures trente une heure"},
                        {"20 %, 16 Go", "vingt pour cent seize gigaoctets"},
                        {"M. Dupont, n° 5", "monsieur dupont numéro cinq"},
                        {"Louis XIV, XXe siècle", "louis quatorze vingtième siècle"},
                        {"06 12 34 56 70", "zéro six douze trente quatre cinquante six soixante dix"},
                        {"l'IA, y a-t-il", "l'i a y a t'il"},
                    });
  expect_said("fr-be", {{"70", "septante"}});
}

TEST(Languages, Spanish) {
  expect_said("es",
              {
                  {"1.234,5", "mil doscientos treinta y cuatro coma cinco"},
                  {"3,50 €", "tres euros con cincuenta"},
                  {"1.000.000 €", "un millón de euros"},
                  {"200 personas, 21 días, 21 %", "doscientas personas veintiún días veintiuno por ciento"},
                  {"2.º, 1.ª, 3.er", "segundo primera tercer"},
                  {"15/03/2025", "quince de marzo de dos mil veinticinco"},
                  {"14:30", "catorce treinta"},
                  {"20 ºC, 1 h", "veinte grados celsius una hora"},
                  {"el Sr. Gil, de EE. UU.", "el señor gil de estados unidos"},
                  {"Felipe VI, siglo XXI", "felipe sexto siglo veintiuno"},
                  {"al mar 2 veces", "al mar dos veces"},
              });
  expect_said("es-mx", {{"1,200.5", "mil doscientos punto cinco"}});
}

TEST(Languages, OthersReadNumbersSignsAndMoney) {
  expect_said(
      "ru",
      {{"-5", "минус пять"}, {"2 %, 5 %", "два процента пять процентов"}, {"Привет, Bob", "привет bob"}});
  expect_said("zh", {{"-5", "负 五"}, {"50%", "百分之 五十"}, {"¥101", "一百零一 元"}});
  expect_said("he", {{"25", "עשרים וחמש"}});
  expect_said("hi", {{"₹250", "दो सौ पचास रुपये"}, {"1,00,000", "एक लाख"}});
  expect_said("it", {{"2 + 3", "due più tre"}, {"2,5", "due virgola cinque"}});
  expect_said("tr", {{"%50", "yüzde elli"}});
  expect_said("ko", {{"-2.5", "마이너스 이 점 오"}});
  expect_said("fi", {{"-5", "miinus viisi"}});
  expect_said("ar", {{"٥", "خمسة"}});
}

TEST(Languages, JapaneseIsAllKana) {
  expect_said("ja", {
                        {"こんにちは、こんばんは", "こんにちわ こんばんわ"},
                        {"3680", "さんぜんろっぴゃくはちじゅう"},
                        {"¥10000", "いちまん えん"},
                        {"-2.5", "マイナス に てん ご"},
                    });
}

TEST(Languages, DigitsStayWhereThereAreNoWordsForThem) {
  const Reading reading = reading_of("25 + 1", "la");
  EXPECT_EQ(reading.spoken(), "25 1");
  EXPECT_EQ(reading.left_out, (std::vector<TextRange>{{3, 1}}));
}

TEST(Languages, NoneFallsBackToEnglish) {
  for (const Language& language : all_languages()) {
    if (language.tag.starts_with("en")) continue;
    const std::string said = reading_of("25 ₹25", language.tag).spoken();
    EXPECT_FALSE(said.empty()) << language.tag;
    for (const char* word : {"twenty", "indian rupees"})
      EXPECT_EQ(said.find(word), std::string::npos) << language.tag;
  }
}

TEST(Languages, LettersHaveAnAlphabetAndSignsDoNot) {
  for (const char32_t letter : {U'a', U'ß', U'ễ', U'º', U'\u0301'})
    EXPECT_EQ(alphabet_of(letter), Alphabet::latin);
  for (const char32_t letter : {U'あ', U'ア', U'ー'}) EXPECT_EQ(alphabet_of(letter), Alphabet::japanese);
  for (const char32_t sign : {U'5', U'५', U'×', U'।', U'😀'}) EXPECT_EQ(alphabet_of(sign), Alphabet::other);
  EXPECT_EQ(alphabet_of(U'字'), Alphabet::han);
  EXPECT_EQ(alphabet_of(U'\u064E'), Alphabet::arabic);
  EXPECT_EQ(alphabet_of(U'\u093F'), Alphabet::devanagari);
}

}  // namespace
}  // namespace troupe
