#include <array>

#include "runtime/reading/lexicon.h"

namespace troupe::reading {
namespace {

constexpr auto german_abbreviations = [] {
  using enum Stands;
  // clang-format off
  return std::to_array<Abbreviation>({
    {"z. b", "zum Beispiel", before_word}, {"d. h", "das heißt", before_word}, {"u. a.", "unter anderem", before_word},
    {"v. a.", "vor allem", before_word}, {"z. t.", "zum Teil", before_word}, {"u. u.", "unter Umständen", before_word},
    {"i. d. r", "in der Regel", before_word}, {"o. ä.", "oder Ähnliches"}, {"u. ä.", "und Ähnliches"},
    {"s. o.", "siehe oben"}, {"s. u.", "siehe unten"}, {"v. chr", "vor Christus"}, {"n. chr", "nach Christus"},
    {"usw", "und so weiter", last}, {"etc", "et cetera", last}, {"bzw", "beziehungsweise", before_word},
    {"ca", "circa", before_word}, {"evtl", "eventuell", before_word}, {"ggf", "gegebenenfalls", before_word},
    {"inkl", "inklusive", before_word}, {"exkl", "exklusive", before_word}, {"zzgl", "zuzüglich", before_word},
    {"bzgl", "bezüglich", before_word}, {"bspw", "beispielsweise", before_word}, {"vgl", "vergleiche", before_word},
    {"sog.", "sogenannte", before_word}, {"vs", "versus", before_word}, {"geb.", "geboren", before_word},
    {"dr.", "Doktor", before_name}, {"prof.", "Professor", before_name}, {"hr.", "Herr", before_name},
    {"St.", "Sankt", before_name}, {"str.", "Straße"}, {"MwSt", "Mehrwertsteuer"}, {"GmbH", "G M B H"},
    {"Co.", "Co", before_word}, {"e. V.", "E V"}, {"Jh.", "Jahrhundert"}, {"Mio", "Millionen"}, {"Mrd", "Milliarden"}, {"Pkw", "P K W"},
    {"Lkw", "L K W"}, {"nr", "Nummer", before_number}, {"S.", "Seite", before_number}, {"abs.", "Absatz", before_number},
    {"art.", "Artikel", before_number}, {"abb.", "Abbildung", before_number}, {"kap.", "Kapitel", before_number},
    {"tel.", "Telefon", before_word}, {"max.", "maximal", before_number}, {"mind.", "mindestens", before_word},
    {"min.", "mindestens", before_number}, {"ct", "Cent", after_number}, {"Stk", "Stück", after_number},
  });
  // clang-format on
}();

constexpr auto german_currencies = std::to_array<CurrencyWords>({
    {"€", "Euro", "Euro", "Cent", "Cent"},
    {"$", "Dollar", "Dollar", "Cent", "Cent"},
    {"£", "Pfund", "Pfund", "Penny", "Pence"},
    {"CHF", "Franken", "Franken", "Rappen", "Rappen"},
    {"¥", "Yen", "Yen"},
    {"₹", "Rupie", "Rupien"},
});

}  // namespace

constexpr Lexicon german_lexicon{
    .grammar = Grammar::german,
    .signs =
        "+=plus|−=minus|×=mal|÷=geteilt durch|±=plus minus|==gleich|≠=ungleich|≈=ungefähr|<=kleiner als|"
        ">=größer als|≤=kleiner gleich|≥=größer "
        "gleich|→=nach|←=von|↔=und|↑=hoch|↓=runter|∞=unendlich|√=Wurzel aus|"
        "∑=Summe|&=und|@=at|§=Paragraf|©=Copyright|№=Nummer|¢=Cent|°=Grad|%=Prozent|#=Raute|/"
        "=Schrägstrich|.=Punkt|"
        "^=hoch|^2=Quadrat|point=Komma|decimal dot=Punkt|range=bis|ratio=zu|per=pro|out of=von|about=etwa|"
        "over=zu|then=dann|sharp=sharp|hashtag=Hashtag|version=Version|feminine half=eine "
        "halbe|unit/decibel=#Dezibel|"
        "in address -=Bindestrich|in address _=Unterstrich|in address :=Doppelpunkt|in address \\=Backslash|"
        "in address ~=Tilde|in address ?=Fragezeichen|in address *=Stern",
    .letter_names =
        "α=Alpha|β=Beta|γ=Gamma|δ=Delta|ε=Epsilon|ζ=Zeta|η=Eta|θ=Theta|ι=Iota|κ=Kappa|λ=Lambda|μ=Mü|ν=Nü|ξ="
        "Xi|"
        "ο=Omikron|π=Pi|ρ=Rho|σ=Sigma|τ=Tau|υ=Ypsilon|φ=Phi|χ=Chi|ψ=Psi|ω=Omega",
    .scales =
        "tsd=3|tausend=3|mio=6|mill=6|million=6|millionen=6|mrd=9|mia=9|milliarde=9|milliarden=9|billion=12|"
        "billionen=12",
    .scale_words = "3=tausend|6=Millionen|9=Milliarden|12=Billionen",
    .fractions = "2=halb,halbe",
    .periods = "tag=pro Tag|woche=pro Woche|monat=pro Monat|jahr=pro Jahr|stk=pro Stück",
    .units = "Std=hour|Min=minute|Sek=second|t=tonne|ha=hectare|qm=square-meter|EL=tablespoon|TL=teaspoon",
    .respellings = "OK=okay|Ok=okay|ok=okay|WLAN=Weh Lan",
    .abbreviations = german_abbreviations,
    .currencies = german_currencies,
    .month_stems = "jan feb mär apr mai jun jul aug sep okt nov dez",
    .weekday_stems = "so mo di mi do fr sa",
    .short_words =
        "ab am an da du er es im in ja na ob oh so um wo zu ach als alt auf aus bei bin bis das dem den der "
        "des die "
        "dir ein für geh gut hat her hin ich ihm ihn ihr ist los mal man mir mit neu nie nun nur oft sag sei "
        "sie "
        "tag tot tun und uns uhr vom von vor war was weg wer wie wir zum zur tüv uno",
    .acronyms = "ki adac dsgvo",
    .function_words =
        "der die das den dem des ein eine ich du er sie es wir ihr man und aber oder denn dann danach doch "
        "wenn als "
        "am im in an auf bei mit nach von vor zu für ist sind war hat was wer wie wo warum bitte hier da "
        "dort so "
        "nein ja jetzt heute dies diese dieser alle auch",
    .year_cues = "jahr jahre jahres seit anno",
    .code_words = "tel telefon telefonnummer rufnummer fax pin plz postleitzahl durchwahl notruf wähle isbn",
    .numbered_things =
        "teil kapitel akt szene band phase stufe typ klasse artikel abschnitt plan gleis nummer platz seite "
        "vitamin",
    .rulers =
        "ludwig friedrich wilhelm karl heinrich otto elisabeth katharina paul benedikt johannes leo napoleon "
        "franz joseph charles",
    .feminine_nouns = "uhr person frau nacht stadt zahl tonne million antwort hand tür datei mail nachricht",
    .feminine_endings = "e ung heit keit ion schaft tät ik enz",
    .masculine_nouns =
        "name kunde junge kollege käse auge ende gebäude byte kilobyte megabyte gigabyte terabyte promille",
};

}  // namespace troupe::reading
