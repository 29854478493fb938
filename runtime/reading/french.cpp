#include <array>

#include "runtime/reading/lexicon.h"

namespace troupe::reading {
namespace {

constexpr auto french_abbreviations = [] {
  using enum Stands;
  // clang-format off
  return std::to_array<Abbreviation>({
    {"M.", "Monsieur", before_name}, {"MM.", "Messieurs", before_name}, {"mme.", "Madame", before_name},
    {"mmes.", "Mesdames", before_name}, {"mlle.", "Mademoiselle", before_name}, {"dr.", "Docteur", before_name},
    {"pr.", "Professeur", before_name}, {"st.", "Saint", before_name}, {"ste.", "Sainte", before_name},
    {"etc", "et cetera", last}, {"p. ex", "par exemple", before_word}, {"par ex.", "par exemple", before_word},
    {"ex.", "exemple", before_word}, {"c.-à-d", "c'est-à-dire", before_word}, {"càd", "c'est-à-dire", before_word},
    {"cf", "confer", before_word}, {"env.", "environ", before_word}, {"vs", "versus", before_word},
    {"av. J.-C", "avant Jésus-Christ"}, {"apr. J.-C", "après Jésus-Christ"}, {"av.", "avenue", before_word},
    {"bd", "boulevard", before_word}, {"s.v.p", "s'il vous plaît"}, {"svp", "s'il vous plaît"},
    {"rdv", "rendez-vous"}, {"Cie", "compagnie"}, {"n°", "numéro"}, {"nº", "numéro"}, {"N°", "numéro"},
    {"p.", "page", before_number}, {"art.", "article", before_number}, {"chap.", "chapitre", before_number},
    {"vol.", "volume", before_number}, {"tél.", "téléphone", before_word}, {"max.", "maximum"},
    {"s.", "siècle", after_number}, {"c. à s.", "cuillère à soupe,cuillères à soupe", after_number},
    {"c. à c.", "cuillère à café,cuillères à café", after_number},
  });
  // clang-format on
}();

constexpr auto french_currencies = std::to_array<CurrencyWords>({
    {"€", "euro", "euros", "centime", "centimes"},
    {"$", "dollar", "dollars", "centime", "centimes"},
    {"£", "livre sterling", "livres sterling", "penny", "pence"},
    {"CHF", "franc", "francs", "centime", "centimes"},
    {"¥", "yen", "yens"},
    {"₹", "roupie", "roupies"},
});

}  // namespace

constexpr Lexicon french_lexicon{
    .grammar = Grammar::french,
    .signs =
        "+=plus|−=moins|×=fois|÷=divisé par|±=plus ou moins|==égale|≠=différent de|≈=environ|<=inférieur à|"
        ">=supérieur à|≤=inférieur ou égal à|≥=supérieur ou égal à|→=vers|←=depuis|↔=et|↑=en hausse|↓=en "
        "baisse|"
        "∞=infini|√=racine de|∑=somme|&=et|@=arobase|§=paragraphe|©=copyright|№=numéro|¢=centimes|°=degrés|"
        "%=pour cent|#=dièse|/=slash|.=point|^=puissance|^2=au carré|^3=au cube|point=virgule|decimal "
        "dot=point|"
        "range=à|ratio=à|per=par|by=par|out of=sur|about=environ|sharp=dièse|hashtag=hashtag|version=version|"
        "over=sur|then=puis|half=un demi|feminine half=une demi|unit/decibel=#décibels|in address -=tiret|in "
        "address _=tiret "
        "bas|"
        "in address :=deux-points|in address \\=antislash|in address ~=tilde|in address ?=point "
        "d'interrogation|"
        "in address *=étoile",
    .letter_names =
        "α=alpha|β=bêta|γ=gamma|δ=delta|ε=epsilon|ζ=zêta|η=êta|θ=thêta|ι=iota|κ=kappa|λ=lambda|μ=mu|ν=nu|ξ="
        "xi|"
        "ο=omicron|π=pi|ρ=rhô|σ=sigma|τ=tau|υ=upsilon|φ=phi|χ=khi|ψ=psi|ω=oméga",
    .scales = "million=6|millions=6|milliard=9|milliards=9|md=9|mds=9|mrd=9",
    .scale_words = "3=mille|6=million,millions|9=milliard,milliards|12=billion,billions",
    .fractions = "2=demi,demis|3=tiers|4=quart,quarts",
    .periods = "jour=par jour|j=par jour|semaine=par semaine|mois=par mois|an=par an",
    .units = "ko=kilobyte|Ko=kilobyte|Mo=megabyte|Go=gigabyte|To=terabyte|t=tonne|ha=hectare|mn=minute|j=day",
    .respellings = "OK=okay|Ok=okay|ok=okay",
    .abbreviations = french_abbreviations,
    .currencies = french_currencies,
    .month_stems = "jan fév mar avr mai juin juil aoû sep oct nov déc",
    .weekday_stems = "dim lun mar mer jeu ven sam",
    .letter_words = "a y",
    .elided_words = "l d qu",
    .short_words =
        "ah au ça ce de du eh en es et il je la là le ma me ne ni oh on ou où sa se si ta te tu un va vu ami "
        "bas bon "
        "car ces des dis dit eau est été feu fin fou ici les lui mal mes moi mon mot non nos nul oui par pas "
        "peu que "
        "qui rue six son sur tes toi ton une vas vie vos onu",
    .acronyms = "ia ratp ocde",
    .function_words =
        "le la les un une des du de je tu il elle on nous vous ils elles ce cet cette ces c'est et mais ou "
        "donc car "
        "puis si à au aux en dans sur pour par avec sans est sont a ont était que qui quoi plus moins fois "
        "merci "
        "oui non voici ensuite alors",
    .code_words = "tél téléphone fax composez appelez pin isbn",
    .numbered_things =
        "partie chapitre acte scène tome livre phase type classe article titre plan page numéro vitamine",
    .rulers =
        "louis charles henri françois philippe napoléon élisabeth elizabeth catherine paul benoît jean léon "
        "pie",
    .feminine_nouns =
        "heure minute seconde semaine personne femme fille page livre tonne roupie fois voix nuit place "
        "chose "
        "voiture pomme tasse cuillère étoile chambre pièce part erreur ligne main table porte ville langue "
        "lettre "
        "carte boîte étape règle réponse tâche maison milliseconde",
    .feminine_endings = "tion sion ée ie ité ette ure ance ence elle ille esse",
    .masculine_nouns = "musée lycée incendie génie silence",
};

}  // namespace troupe::reading
