#include <array>

#include "runtime/reading/lexicon.h"

namespace troupe::reading {
namespace {

constexpr auto spanish_abbreviations = [] {
  using enum Stands;
  // clang-format off
  return std::to_array<Abbreviation>({
    {"sr.", "señor", before_name}, {"sra.", "señora", before_name}, {"srta.", "señorita", before_name},
    {"sres.", "señores", before_name}, {"dr.", "doctor", before_name}, {"dra.", "doctora", before_name},
    {"prof.", "profesor", before_name}, {"lic.", "licenciado", before_name}, {"ing.", "ingeniero", before_name},
    {"dña.", "doña", before_name}, {"sta.", "santa", before_name}, {"ud", "usted"}, {"uds", "ustedes"},
    {"vd.", "usted"}, {"etc", "etcétera", last}, {"p. ej", "por ejemplo", before_word},
    {"ej.", "ejemplo", before_word}, {"aprox", "aproximadamente"}, {"vs", "versus", before_word},
    {"EE. UU", "Estados Unidos"}, {"EEUU", "Estados Unidos"}, {"a. C.", "antes de Cristo"},
    {"d. C.", "después de Cristo"}, {"av.", "avenida", before_word}, {"avda", "avenida", before_word},
    {"C/", "calle", before_word}, {"dpto", "departamento"}, {"Cía", "compañía"}, {"n.º", "número"}, {"nº", "número"},
    {"n.°", "número"}, {"n°", "número"}, {"N°", "número"}, {"núm.", "número", before_word},
    {"pág.", "página", before_word}, {"págs.", "páginas", before_word}, {"p.", "página", before_number},
    {"art.", "artículo", before_number}, {"cap.", "capítulo", before_number}, {"tel.", "teléfono", before_word},
    {"máx.", "máximo"}, {"mín.", "mínimo"},
  });
  // clang-format on
}();

constexpr auto spanish_currencies = std::to_array<CurrencyWords>({
    {"€", "euro", "euros", "céntimo", "céntimos"},
    {"$", "dólar", "dólares", "centavo", "centavos"},
    {"£", "libra", "libras", "penique", "peniques"},
    {"¥", "yen", "yenes"},
    {"₹", "rupia", "rupias"},
});

}  // namespace

constexpr Lexicon spanish_lexicon{
    .grammar = Grammar::spanish,
    .signs =
        "+=más|−=menos|×=por|÷=entre|±=más menos|==igual a|≠=distinto de|≈=aproximadamente|<=menor que|"
        ">=mayor que|≤=menor o igual que|≥=mayor o igual "
        "que|→=a|←=desde|↔=y|↑=arriba|↓=abajo|∞=infinito|√=raíz de|"
        "∑=suma|&=y|@=arroba|§=sección|©=copyright|№=número|¢=centavos|°=grados|%=por "
        "ciento|#=almohadilla|/=barra|"
        ".=punto|^=elevado a|^2=al cuadrado|^3=al cubo|point=coma|decimal dot=punto|range=a|ratio=a|per=por|"
        "fold=veces|out of=sobre|about=aproximadamente|sharp=sostenido|hashtag=hashtag|version=versión|"
        "over=sobre|then=luego|before cents=con|half=medio|feminine half=media|unit/decibel=#decibelios|in "
        "address -=guion|"
        "in address _=guion bajo|in address :=dos puntos|in address \\=barra invertida|in address "
        "~=virgulilla|"
        "in address ?=interrogación|in address *=asterisco",
    .letter_names =
        "α=alfa|β=beta|γ=gamma|δ=delta|ε=épsilon|ζ=dseta|η=eta|θ=zeta|ι=iota|κ=kappa|λ=lambda|μ=mi|ν=ni|ξ=xi|"
        "ο=ómicron|π=pi|ρ=ro|σ=sigma|τ=tau|υ=ípsilon|φ=fi|χ=ji|ψ=psi|ω=omega",
    .scales = "millón=6|millones=6|mill=6|billón=12|billones=12",
    .scale_words = "3=mil|6=millones|9=mil millones|12=billones",
    .fractions = "2=medio,medios|3=tercio,tercios|100=centésimo,centésimos|1000=milésimo,milésimos",
    .periods = "día=al día|semana=a la semana|mes=al mes|año=al año",
    .units = "t=tonne|seg=second|hs=hour|hrs=hour",
    .respellings = "OK=okay|Ok=okay|ok=okay",
    .abbreviations = spanish_abbreviations,
    .currencies = spanish_currencies,
    .month_stems = "ene feb mar abr may jun jul ago sep oct nov dic",
    .weekday_stems = "dom lun mar mié jue vie sáb",
    .letter_words = "a e o u y",
    .short_words =
        "ah al ay da de el él en es ha he ir la le lo me mi mí ni no oh os se sé si sí su te ti tu tú un va "
        "ve ya yo "
        "ahí año así con del día dos era esa ese eso fin fue haz hay hoy las les los luz mal más mis muy nos "
        "ojo oye "
        "paz por que qué sal sea ser sin sol son soy sus tan tus una uno vas ven ver vez voy onu iva",
    .acronyms = "ia ocde irpf",
    .function_words =
        "el la los las un una unos unas de del al yo tú él ella nosotros ellos este esta esto ese esa y pero "
        "o si sí "
        "no en con sin por para es son era fue hay que qué como cómo cuando más menos entre se su mi luego "
        "después "
        "gracias ahora también",
    .code_words = "tel teléfono móvil fax llama llame llámame llámanos marca marque pin isbn",
    .numbered_things =
        "siglo siglos parte capítulo acto escena tomo libro fase tipo clase artículo título plan página "
        "número vitamina",
    .rulers =
        "carlos felipe fernando alfonso isabel juan pablo enrique luis pedro benedicto león pío napoleón "
        "catalina",
    .feminine_nouns =
        "vez veces mujer mujeres noche calle clase parte mano foto flor flores imagen imágenes llave tarde",
    .feminine_endings = "a ión iones ione dad dade tud tude",
    .masculine_nouns =
        "día mapa problema tema idioma programa sistema planeta clima avión avione camión camione",
};

}  // namespace troupe::reading
