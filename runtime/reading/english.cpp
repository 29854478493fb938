#include <array>

#include "runtime/reading/lexicon.h"

namespace troupe::reading {
namespace {

constexpr auto english_abbreviations = [] {
  using enum Stands;
  // clang-format off
  return std::to_array<Abbreviation>({
    {"st", "Street", after_name}, {"dr", "Drive", after_name}, {"ave", "Avenue", after_name}, {"rd", "Road", after_name},
    {"blvd", "Boulevard"}, {"ln", "Lane", after_name}, {"jr", "Junior", after_name}, {"sr", "Senior", after_name},
    {"inc", "Incorporated", after_name}, {"inc.", "Incorporated"}, {"ltd", "Limited"}, {"corp.", "Corporation"},
    {"Co.", "Company"}, {"bros.", "Brothers"}, {"mr.", "Mister", before_name}, {"mrs.", "Missus", before_name},
    {"Ms.", "Miz", before_name}, {"dr.", "Doctor", before_name}, {"prof.", "Professor", before_name},
    {"st.", "Saint", before_name}, {"mt.", "Mount", before_name}, {"capt.", "Captain", before_name},
    {"lt.", "Lieutenant", before_name}, {"sgt.", "Sergeant", before_name}, {"Gen.", "General", before_word},
    {"Col.", "Colonel", before_word}, {"Gov.", "Governor", before_word}, {"Sen.", "Senator", before_word},
    {"Rep.", "Representative", before_word}, {"Rev.", "Reverend", before_word}, {"Ph. D", "P H D"}, {"PhD", "P H D"},
    {"e. g", "for example", before_word}, {"i. e", "that is", before_word}, {"etc", "et cetera", last},
    {"vs", "versus", before_word}, {"cf.", "compare", before_word}, {"approx", "approximately", before_word},
    {"incl.", "including", before_word}, {"excl.", "excluding", before_word}, {"esp.", "especially", before_word},
    {"et al.", "et al"}, {"a.k.a", "A K A", before_word}, {"aka", "A K A", before_word}, {"dept", "department"},
    {"govt", "government"}, {"misc.", "miscellaneous"}, {"avg", "average"}, {"w/o", "without"}, {"w/", "with"},
    {"n/a", "N A"}, {"tl; dr", "T L D R"}, {"P.S", "P S", before_word}, {"No.", "number", before_number}, {"AT&T", "A T and T"}, {"the WHO", "the W H O"},
    {"n'", "and"},
    {"nos.", "numbers", before_number}, {"p.", "page", before_number}, {"pp.", "pages", before_number},
    {"vol.", "volume", before_number}, {"ch.", "chapter", before_number}, {"fig.", "figure", before_number},
    {"apt.", "apartment", before_number}, {"ext.", "extension", before_number}, {"tel.", "telephone", before_number},
    {"c.", "circa", before_number}, {"ca.", "circa", before_number}, {"est.", "established", before_number},
    {"max.", "maximum", before_number}, {"min.", "minimum", before_number}, {"pts", "point,points", after_number},
    {"yr", "year,years", after_number}, {"yrs", "years", after_number}, {"pcs", "pieces", after_number},
    {"p", "pence", after_number}, {"Feb.", "February"}, {"Aug.", "August"}, {"Sept.", "September"},
    {"Oct.", "October"}, {"Nov.", "November"}, {"Dec.", "December"}, {"Tue.", "Tuesday"}, {"Tues", "Tuesday"},
    {"Thurs", "Thursday"}, {"Thu.", "Thursday"}, {"Fri", "Friday"}, {"Mon.", "Monday"},
  });
  // clang-format on
}();

constexpr auto english_currencies = std::to_array<CurrencyWords>({
    {"$", "dollar", "dollars", "cent", "cents"},
    {"£", "pound", "pounds", "penny", "pence"},
    {"€", "euro", "euros", "cent", "cents"},
    {"¥", "yen", "yen"},
    {"₹", "rupee", "rupees", "paisa", "paise"},
    {"₩", "won", "won"},
});

}  // namespace

constexpr Lexicon english_lexicon{
    .grammar = Grammar::english,
    .signs =
        "+=plus|−=minus|×=times|÷=divided by|±=plus or minus|==equals|≠=is not equal to|≈=approximately|"
        "<=less than|>=greater than|≤=less than or equal to|≥=greater than or equal to|→=to|←=from|↔=to and "
        "from|"
        "↑=up|↓=down|∞=infinity|√=square root of|∑=sum of|∈=in|∴=therefore|&=and|@=at|§=section|¶=paragraph|"
        "©=copyright|№=number|¢=cents|°=degrees|º=degrees|%=percent|#=hash|/=slash|.=dot|^=to the power of|"
        "^2=squared|^3=cubed|point=point|range=to|ratio=to|per=per|by=by|out of=out "
        "of|about=about|sharp=sharp|"
        "over=over|then=then|hashtag=hashtag|version=version|before cents=and|unit/decibel=#decibels|in "
        "address -=dash|"
        "in address _=underscore|in address :=colon|in address \\=backslash|in address ~=tilde|"
        "in address ?=question mark|in address *=star",
    .letter_names =
        "α=alpha|β=beta|γ=gamma|δ=delta|ε=epsilon|ζ=zeta|η=eta|θ=theta|ι=iota|κ=kappa|λ=lambda|μ=mu|ν=nu|ξ="
        "xi|"
        "ο=omicron|π=pi|ρ=rho|σ=sigma|τ=tau|υ=upsilon|φ=phi|χ=chi|ψ=psi|ω=omega",
    .scales = "thousand=3|million=6|billion=9|trillion=12|mil=6|mln=6|bln=9",
    .scale_words = "3=thousand|6=million|9=billion|12=trillion",
    .fractions = "2=half,halves|4=quarter,quarters",
    .periods =
        "hour=an hour|hr=an hour|h=an hour|day=a day|night=a night|week=a week|wk=a week|month=a month|"
        "mo=a month|year=a year|yr=a year",
    .units =
        "mi=mile|yd=yard|yds=yard|gal=gallon|qt=quart|tsp=teaspoon|tbsp=tablespoon|Tbsp=tablespoon|floz="
        "fluid-ounce|"
        "fl.oz=fluid-ounce|sqft=square-foot|sq.ft=square-foot|sqm=square-meter|sqkm=square-kilometer|"
        "sqmi=square-mile|secs=second|mins=minute|hr=hour|hrs=hour|mpg=mile-per-gallon|hp=horsepower|ha="
        "hectare",
    .respellings =
        "OK=okay|Ok=okay|ok=okay|WWI=World War one|WWII=World War two|WiFi=Wi Fi|tv=T V|asap=A S A P|"
        "btw=by the way|fyi=F Y I|pls=please|plz=please|thx=thanks|rpm=R P M|fps=F P S|bpm=B P M|pH=P "
        "H|YoY=year over year",
    .abbreviations = english_abbreviations,
    .currencies = english_currencies,
    .month_stems = "jan feb mar apr may jun jul aug sep oct nov dec",
    .weekday_stems = "sun mon tue wed thu fri sat",
    .letter_words = "a i o",
    .short_words =
        "ah am an as at be by do go ha he hi if in is it me my no of oh on or ow so to uh um up us we act "
        "add age "
        "ago aha air all and any are arm art ask bad bag bar bed bet big bit box boy bus but buy bye can car "
        "cat cry "
        "cup cut dad day did die dog dry due eat end eye far fat few fit fix fly for fun gas get god got gun "
        "guy had "
        "has hat her hey him his hit hot how huh ice its job joy key kid law lay leg let lie log lot low mad "
        "man map "
        "may men mom mum new nor not now odd off oil old one our out own pay put ran raw red run sad sat saw "
        "say sea "
        "see set she shy sir sit six sky son sun tax tea ten the tip too top toy try two ugh use war was way "
        "wet who "
        "why win won wow yay yep yes yet you",
    .acronyms = "it us ai asap adhd ncaa usda aclu espn naacp afaik iirc imho lgbtq ascap nyse",
    .function_words =
        "a an the i you he she it we they this that these those there here my your his her its our their and "
        "but or "
        "so if then when while as at by for from in into of on to with is are was were has have had will "
        "would can "
        "could should do does did not no yes what who why how where which please let let's it's i'm i'll "
        "we're "
        "that's don't see now after before however each per ago also just all some one next thanks thank "
        "well long tall wide deep away",
    .year_cues = "in since by until from of year the during before after circa",
    .code_words = "call dial phone tel fax pin zip extension ext passcode postcode otp isbn",
    .numbered_things =
        "war part chapter act scene volume book phase stage type class level section article title episode "
        "bowl "
        "appendix mark plan option vitamin",
    .rulers =
        "henry edward george william richard charles james john elizabeth mary louis philip paul pius leo "
        "benedict "
        "gregory napoleon peter catherine alexander nicholas frederick wilhelm ivan ramesses ramses felipe",
};

}  // namespace troupe::reading
