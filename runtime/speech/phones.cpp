#include "runtime/speech/phones.h"

#include <fmt/core.h>
#include <algorithm>
#include <optional>

#include "runtime/base/unicode.h"

namespace troupe {
namespace {

/// The ARPAbet phones in which each viseme is the first shape, and those in which it is the second.
struct ArpabetRow {
  Viseme viseme;
  std::string_view begins;
  std::string_view ends;
};

constexpr auto arpabet_rows = std::to_array<ArpabetRow>({
    {Viseme::pp, " p b m em "},
    {Viseme::ff, " f v "},
    {Viseme::th, " th dh "},
    {Viseme::dd, " t d dx "},
    {Viseme::kk, " k g ng "},
    {Viseme::ch, " ch jh sh zh "},
    {Viseme::ss, " s z "},
    {Viseme::nn, " n l en el nx "},
    {Viseme::rr, " r er axr "},
    {Viseme::aa, " aa ae ah aw ay "},
    {Viseme::e, " eh ax ey "},
    {Viseme::ih, " ih iy ix y ", " ay ey oy "},
    {Viseme::oh, " ao ow oy "},
    {Viseme::ou, " uh uw w ", " aw ow "},
});

/// The IPA letters of each viseme. The capitals are eSpeak NG's own, for phones it has no IPA for.
constexpr EnumArray<Viseme, std::u32string_view, viseme_count> ipa_letters = {{
    U"",
    U"pbmɓʙ",
    U"fvɱʋⱱɸβ",
    U"θðTD",
    U"tdʈɖɗɾɽ",
    U"kgɡɠqɢcɟʄxɣχçʝŋɴʁʀɰħʕXQN",
    U"ʃʒʂʐɕʑʧʤʨʥɧSZ",
    U"szʦʣ",
    U"nlɲɳɫɬɭɮʎʟL",
    U"rɹɻɺɚɝR",
    U"aɑɐæʌäãAV",
    U"eɛəɜɘɤεẽE@",
    U"iɪɨɯjʲᵻĩI",
    U"oɔɒøœɵɶɞõO",
    U"uʊyʏʉwʍɥũᵿUY",
}};

std::vector<Viseme> arpabet_visemes(std::string_view phone) {
  const std::string entry = fmt::format(" {} ", phone);
  std::vector<Viseme> shapes;
  for (const auto column : {&ArpabetRow::begins, &ArpabetRow::ends}) {
    for (const ArpabetRow& row : arpabet_rows) {
      if ((row.*column).find(entry) != std::string_view::npos) shapes.push_back(row.viseme);
    }
  }
  return shapes;
}

std::optional<Viseme> viseme_of_ipa_letter(char32_t letter) {
  for (const Viseme viseme : all_values<Viseme, viseme_count>()) {
    if (ipa_letters[viseme].find(letter) != std::u32string_view::npos) return viseme;
  }
  return std::nullopt;
}

/// Marks of length, stress and tone are no letters, and fall away.
std::vector<Viseme> ipa_visemes(std::string_view phone) {
  std::vector<Viseme> shapes;
  while (!phone.empty()) {
    const std::optional<Viseme> shape = viseme_of_ipa_letter(take_code_point(phone).value_or(U' '));
    if (!shape || (!shapes.empty() && shapes.back() == *shape)) continue;
    const bool affricate =
        !shapes.empty() && shapes.back() == Viseme::dd && (shape == Viseme::ch || shape == Viseme::ss);
    if (affricate) shapes.pop_back();
    shapes.push_back(*shape);
  }
  return shapes;
}

/// An `h` is breathed through the vowel after it; at the end of a word the mouth stays as it was.
Viseme borrowed_viseme(std::span<const TimedPhone> from_here, PhoneSet set,
                       std::span<const TimedViseme> before) {
  const TimedPhone& phone = from_here.front();
  if (from_here.size() > 1 && from_here[1].start == phone.end) {
    const std::vector<Viseme> next = visemes_of_phone(from_here[1].name, set);
    if (!next.empty() && next.front() >= Viseme::aa) return next.front();
  }
  const bool joined = !before.empty() && before.back().end == phone.start;
  return joined && before.back().viseme > Viseme::ff ? before.back().viseme : Viseme::e;
}

}  // namespace

std::vector<Viseme> visemes_of_phone(std::string_view phone, PhoneSet set) {
  return set == PhoneSet::arpabet ? arpabet_visemes(phone) : ipa_visemes(phone);
}

std::vector<TimedViseme> visemes_of_phones(std::span<const TimedPhone> phones, PhoneSet set) {
  std::vector<TimedViseme> visemes;
  for (std::size_t i = 0; i < phones.size(); ++i) {
    const TimedPhone& phone = phones[i];
    std::vector<Viseme> shapes = visemes_of_phone(phone.name, set);
    if (shapes.empty()) shapes.push_back(borrowed_viseme(phones.subspan(i), set, visemes));
    // A diphthong dwells on its first shape: three parts to two.
    const auto parts = static_cast<std::int64_t>(2 * shapes.size() + 1);
    std::int64_t parts_done = 1;
    Time start = phone.start;
    for (const Viseme shape : shapes) {
      parts_done += 2;
      const Time end = phone.start + (phone.end - phone.start) * parts_done / parts;
      if (!visemes.empty() && visemes.back().viseme == shape && visemes.back().end == start) {
        visemes.back().end = end;
      } else if (end > start) {
        visemes.push_back({shape, start, end});
      }
      start = end;
    }
  }
  return visemes;
}

}  // namespace troupe
