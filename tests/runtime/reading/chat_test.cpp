#include "tests/runtime/reading/said.h"

namespace troupe {
namespace {

TEST(Chat, ReadsDurations) {
  expect_said("en", {
                        {"It takes 2h 30m.", "it takes two hours thirty minutes"},
                        {"2h30m, 1m05s", "two hours thirty minutes one minute five seconds"},
                        {"1d 4h and 5m", "one day four hours and five minutes"},
                        {"5m ago, 5m tall", "five minutes ago five meters tall"},
                        {"2h30 or 2h, 30m", "two hours thirty or two hours thirty minutes"},
                        {"100m 10s", "one hundred meters ten seconds"},
                    });
  expect_said("de", {{"1h 30m", "eine stunde dreißig minuten"}});
  expect_said("fr", {{"2h30m", "deux heures trente minutes"}});
  expect_said("es", {{"2h 30m", "dos horas treinta minutos"}});
}

TEST(Chat, ReadsCodesAsDigits) {
  expect_said("en", {
                        {"Your code is 482913.", "your code is four eight two nine one three"},
                        {"Your verification code is 4829.", "your verification code is four eight two nine"},
                        {"Your code is 482-913.", "your code is four eight two nine one three"},
                        {"4829 is your login code", "four eight two nine is your login code"},
                        {"Your card ends in 4417.", "your card ends in four four one seven"},
                        {"Order 4829 shipped", "order four eight two nine shipped"},
                        {"Account number: 4829", "account number four eight two nine"},
                        {"Ticket No. 4829", "ticket number four eight two nine"},
                        {"Order number #12", "order number twelve"},
                        {"Order #A1234", "order number a one two three four"},
                        {"1-800-FLOWERS", "one eight zero zero flowers"},
                    });
  expect_said("de", {{"Ihre Bestellnummer lautet 4829.", "ihre bestellnummer lautet vier acht zwei neun"},
                     {"Die Karte endet auf 4417.", "die karte endet auf vier vier eins sieben"}});
  expect_said("fr",
              {{"Le code de vérification est 4829.", "le code de vérification est quatre huit deux neuf"},
               {"Commande n° 4829", "commande numéro quatre huit deux neuf"}});
  expect_said("es", {{"Su número de pedido es el 4829.", "su número de pedido es el cuatro ocho dos nueve"},
                     {"tarjeta terminada en 4417", "tarjeta terminada en cuatro cuatro uno siete"}});
}

TEST(Chat, CountsAreNoCodes) {
  expect_said("en", {
                        {"The code is 250 lines long", "the code is two hundred fifty lines long"},
                        {"Order 2500 units", "order two thousand five hundred units"},
                        {"The ticket is 250.", "the ticket is two hundred fifty"},
                        {"The lease ends in 2027.", "the lease ends in twenty twenty seven"},
                        {"#Summer", "hashtag summer"},
                    });
}

TEST(Chat, ReadsRangesOfLabels) {
  expect_said("en", {{"Q1-Q2", "q one to q two"}, {"R2-D2", "r two d two"}});
  expect_said("de", {{"Q1–Q2", "q eins bis q zwei"}});
  expect_said("fr", {{"T1-T2", "t un à t deux"}});
  expect_said("es", {{"T1-T2", "t uno a t dos"}});
}

TEST(Chat, ReadsCentsInAnyCurrency) {
  expect_said("en", {{"US$5.99", "five u s dollars and ninety nine cents"},
                     {"1.50 GBP", "one british pound and fifty pence"},
                     {"CHF 5.20", "five swiss francs twenty"}});
  expect_said("es", {{"5,20 USD", "cinco dólares estadounidenses con veinte"}});
  expect_said("it", {{"3,50 €", "tre euro e cinquanta"},
                     {"1,50 €", "un euro e cinquanta"},
                     {"0,50 €", "cinquanta centesimi"}});
  expect_said("nl", {{"€ 3,50", "drie euro vijftig"}});
  expect_said("pt", {{"3,50 €", "três euros e cinquenta"}});
  expect_said("ru", {{"3,50 €", "три евро пятьдесят"}});
}

TEST(Chat, TellsShortDatesFromFractions) {
  expect_said("en", {
                        {"Due on 1/2.", "due on january second"},
                        {"Due by 1/2.", "due by january second"},
                        {"by 4/15, until 12/31", "by april fifteenth until december thirty first"},
                        {"from 4/15 to 4/20", "from april fifteenth to april twentieth"},
                        {"Due on 1/2 unless paid", "due on january second unless paid"},
                        {"by 9/10 dentists", "by nine out of ten dentists"},
                        {"cut by 1/2", "cut by one half"},
                        {"on 3/4 of it", "on three quarters of it"},
                        {"on 1/2 cup", "on one half cup"},
                        {"from 7/10 to 9/10", "from seven out of ten to nine out of ten"},
                    });
  expect_said("de", {{"bis 15/4", "bis fünfzehnten april"}});
  expect_said("fr", {{"le 1/2.", "le premier février"}});
  expect_said("es", {{"hasta el 1/2.", "hasta el uno de febrero"}});
}

TEST(Chat, FormulasAndFootnotesLoseTheirMarks) {
  expect_said("en", {
                        {"$E = mc^2$", "e equals mc squared"},
                        {"So $$x = 2$$ and $y$.", "so x equals two and y"},
                        {"$5 + $6, $5-$6", "five dollars plus six dollars five dollars to six dollars"},
                        {"in 2024[1], Paris[2][3].[^4]", "in twenty twenty four paris"},
                        {"x[1], see [2]", "x one see two"},
                    });
}

TEST(Chat, AHeartAfterASubjectIsAVerb) {
  expect_said("en", {{"I ❤️ it", "i love it"},
                     {"She <3 cats", "she loves cats"},
                     {"Thank you ❤️ see you", "thank you see you"}});
  expect_said("de", {{"Ich ❤️ Berlin", "ich liebe berlin"}});
  expect_said("fr", {{"Je ❤️ Paris", "j'aime paris"}});
  expect_said("es", {{"Yo ❤️ Madrid", "yo amo madrid"}});
}

TEST(Chat, LeavesOutAFewWordsInAnotherScript) {
  const Reading reading = reading_of("The Greek word λόγος means word.");
  EXPECT_EQ(reading.spoken(), "the greek word means word");
  EXPECT_EQ(reading.left_out, (std::vector<TextRange>{{15, 10}}));
  EXPECT_EQ(reading_of("They say 食べる for eat").left_out, (std::vector<TextRange>{{9, 9}}));
  expect_said("en", {{"\"Thank you\" in Chinese is 谢谢 (xièxie).", "thank you in chinese is xièxie"},
                     {"Who knows ¯\\_(ツ)_/¯", "who knows"},
                     {"Who knows ¯_(ツ)_/¯", "who knows"}});
  EXPECT_FALSE(read_aloud("Okay 谢谢", *find_language("en")));
  EXPECT_FALSE(read_aloud("わたしはきょう本をよみます", *find_language("ja")));
}

}  // namespace
}  // namespace troupe
