#include <algorithm>
#include <array>

#include "runtime/reading/lexicon.h"

namespace troupe::reading {
namespace {

struct SmallLexicon {
  std::string_view code;
  Lexicon lexicon;
};

constexpr SmallLexicon with_signs(std::string_view code, Glossary signs) { return {code, {.signs = signs}}; }

// In the name of a unit or a currency, '#' stands for the amount. ICU gives the names that are not here.
// clang-format off
constexpr std::array small_lexicons = {
    with_signs("ar", "+=زائد|−=ناقص|×=ضرب|÷=على|==يساوي|<=أقل من|>=أكبر من|&=و|@=آت|.=نقطة|point=فاصلة|range=إلى|"
                     "about=حوالي|→=إلى|№=رقم|unit/percent=#بالمئة"),
    with_signs("bn", "+=যোগ|−=মাইনাস|×=গুণ|÷=ভাগ|==সমান|&=এবং|@=অ্যাট|.=ডট|point=দশমিক|range=থেকে|about=প্রায়|№=নম্বর"),
    with_signs("cs", "+=plus|−=minus|×=krát|÷=děleno|==rovná se|<=méně než|>=více než|&=a|@=zavináč|.=tečka|"
                     "range=až|about=asi|№=číslo"),
    with_signs("el", "+=συν|−=μείον|×=επί|÷=διά|==ίσον|<=μικρότερο από|>=μεγαλύτερο από|&=και|@=παπάκι|.=τελεία|"
                     "range=έως|about=περίπου|№=αριθμός"),
    with_signs("fa", "+=به علاوه|−=منفی|subtract=منهای|×=ضربدر|÷=تقسیم بر|==مساوی|<=کمتر از|>=بیشتر از|&=و|@=ات|"
                     ".=نقطه|range=تا|about=حدود|№=شماره"),
    with_signs("he", "+=ועוד|−=מינוס|subtract=פחות|×=כפול|÷=חלקי|==שווה|<=פחות מ|>=יותר מ|&=ו|@=שטרודל|.=נקודה|"
                     "range=עד|about=בערך|№=מספר"),
    with_signs("hi", "+=प्लस|−=माइनस|×=गुणा|÷=भाग|==बराबर|&=और|@=ऐट|.=डॉट|range=से|about=लगभग|№=नंबर|"
                     "currency/INR=#रुपये|currency/USD=#डॉलर"),
    with_signs("id", "+=tambah|−=minus|subtract=kurang|×=kali|÷=dibagi|==sama dengan|<=kurang dari|>=lebih dari|"
                     "&=dan|@=at|.=titik|point=koma|range=sampai|per=per|about=sekitar|→=ke|№=nomor"),
    with_signs("it", "+=più|−=meno|×=per|÷=diviso|==uguale|<=minore di|>=maggiore di|≤=minore o uguale a|"
                     "≥=maggiore o uguale a|&=e|@=chiocciola|.=punto|/=barra|range=a|per=al|about=circa|→=a|"
                     "№=numero|out of=su|before cents=e|cent of EUR=centesimo,centesimi|"
                     "cent of USD=centesimo,centesimi"),
    with_signs("ja", "+=プラス|−=マイナス|×=かける|÷=わる|==イコール|<=しょうなり|>=だいなり|&=アンド|@=アット|.=ドット|"
                     "/=スラッシュ|point=てん|range=から|about=やく|→=から|№=ナンバー|currency/JPY=#えん|"
                     "currency/USD=#ドル|currency/GBP=#ポンド|currency/CNY=#げん|currency/KRW=#ウォン|"
                     "unit/celsius=#ど|unit/degree=#ど|unit/hour=#じかん|unit/minute=#ふん|unit/second=#びょう|"
                     "unit/kilometer-per-hour=じそく#キロ"),
    with_signs("ko", "+=더하기|−=마이너스|subtract=빼기|×=곱하기|÷=나누기|==는|&=앤드|@=골뱅이|.=점|point=점|range=에서|"
                     "about=약|unit/percent=#퍼센트|currency/KRW=#원|currency/USD=#달러"),
    with_signs("mr", "+=अधिक|−=उणे|×=गुणिले|÷=भागिले|==बरोबर|&=आणि|.=डॉट|point=दशांश|range=ते|about=सुमारे"),
    with_signs("nl", "+=plus|−=min|×=keer|÷=gedeeld door|==is|<=kleiner dan|>=groter dan|&=en|@=apenstaartje|"
                     ".=punt|/=slash|range=tot|per=per|about=ongeveer|→=naar|№=nummer|cent of EUR=cent|"
                     "cent of USD=cent"),
    with_signs("pl", "+=plus|−=minus|×=razy|÷=przez|==równa się|<=mniej niż|>=więcej niż|&=i|@=małpa|.=kropka|"
                     "range=do|about=około|→=do|№=numer"),
    with_signs("pt", "+=mais|−=menos|×=vezes|÷=dividido por|==igual a|<=menor que|>=maior que|≤=menor ou igual a|"
                     "≥=maior ou igual a|&=e|@=arroba|.=ponto|/=barra|range=a|per=por|about=cerca de|→=para|"
                     "№=número|before cents=e|cent of EUR=cêntimo,cêntimos|cent of BRL=centavo,centavos|"
                     "cent of USD=centavo,centavos"),
    with_signs("ru", "+=плюс|−=минус|×=умножить на|÷=разделить на|==равно|<=меньше|>=больше|≤=меньше или равно|"
                     "≥=больше или равно|±=плюс минус|&=и|@=собака|.=точка|/=слэш|range=тире|about=примерно|№=номер|"
                     "§=параграф"),
    with_signs("sv", "+=plus|−=minus|×=gånger|÷=delat med|==är lika med|<=mindre än|>=större än|&=och|@=snabel a|"
                     ".=punkt|range=till|per=per|about=cirka|→=till|№=nummer"),
    with_signs("sw", "+=jumlisha|−=hasi|subtract=toa|×=mara|÷=gawanya kwa|==ni sawa na|&=na|.=nukta|range=hadi|"
                     "about=takriban"),
    with_signs("ta", "+=கூட்டல்|−=மைனஸ்|×=பெருக்கல்|÷=வகுத்தல்|==சமம்|&=மற்றும்|.=புள்ளி|range=முதல்|about=சுமார்"),
    with_signs("te", "+=ప్లస్|−=మైనస్|×=ఇంటూ|==సమానం|&=మరియు|.=డాట్|point=పాయింట్|range=నుండి|about=సుమారు"),
    with_signs("th", "+=บวก|−=ลบ|×=คูณ|÷=หาร|==เท่ากับ|<=น้อยกว่า|>=มากกว่า|&=และ|@=แอท|.=จุด|range=ถึง|about=ประมาณ"),
    with_signs("tr", "+=artı|−=eksi|×=çarpı|÷=bölü|==eşittir|<=küçüktür|>=büyüktür|&=ve|@=et|.=nokta|range=ila|"
                     "about=yaklaşık|№=numara|unit/kilometer-per-hour=saatte#kilometre"),
    with_signs("uk", "+=плюс|−=мінус|×=помножити на|÷=поділити на|==дорівнює|<=менше|>=більше|&=і|@=равлик|.=крапка|"
                     "range=тире|about=приблизно|№=номер"),
    with_signs("ur", "+=جمع|−=منفی|×=ضرب|÷=تقسیم|==برابر|&=اور|.=ڈاٹ|point=اعشاریہ|range=سے|about=تقریباً"),
    with_signs("vi", "+=cộng|−=âm|subtract=trừ|×=nhân|÷=chia|==bằng|<=nhỏ hơn|>=lớn hơn|&=và|@=a còng|.=chấm|"
                     "range=đến|about=khoảng|№=số|unit/percent=#phần trăm|currency/VND=#đồng"),
    with_signs("yue", "+=加|−=負|subtract=減|×=乘|÷=除以|==等於|<=小於|>=大於|&=和|.=點|point=點|range=到|about=大約|"
                      "unit/percent=百分之#"),
    with_signs("zh", "+=加|−=负|subtract=减|×=乘|÷=除以|==等于|<=小于|>=大于|≤=小于等于|≥=大于等于|&=和|@=艾特|.=点|"
                     "point=点|range=到|per=每|about=大约|→=到|unit/percent=百分之#|currency/CNY=#元"),

    // ICU cannot spell the numbers of these, so it gives no word for minus either.
    with_signs("an", "−=menos"), with_signs("as", "−=মাইনাছ"), with_signs("ba", "−=минус"),
    with_signs("eu", "−=minus"), with_signs("gn", "−=menos"), with_signs("gu", "−=માઇનસ"),
    with_signs("ht", "−=mwens"), with_signs("ia", "−=minus"), with_signs("kn", "−=ಮೈನಸ್"),
    with_signs("kok", "−=मायनस"), with_signs("la", "−=minus"), with_signs("ml", "−=മൈനസ്|unit/percent=#ശതമാനം"),
    with_signs("or", "−=ମାଇନସ"), with_signs("pa", "−=ਮਾਈਨਸ"), with_signs("pap", "−=menos"),
    with_signs("si", "−=ඍණ"), with_signs("tk", "−=minus"), with_signs("tt", "−=минус|unit/percent=#процент"),
    with_signs("ug", "−=مىنۇس"), with_signs("uz", "−=minus"),
};
// clang-format on

constexpr Lexicon empty_lexicon{};

}  // namespace

const Lexicon& small_lexicon(std::string_view code) {
  const auto found = std::ranges::find(small_lexicons, code, &SmallLexicon::code);
  return found == small_lexicons.end() ? empty_lexicon : found->lexicon;
}

}  // namespace troupe::reading
