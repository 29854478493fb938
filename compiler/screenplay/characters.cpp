#include "compiler/screenplay/characters.h"

#include <fmt/format.h>

#include "runtime/base/text.h"

namespace troupe::screenplay {
namespace {

constexpr auto reserved_ids =
    std::to_array<std::string_view>({"camera", "middle", "all", "floor", "pocket", "door"});

/// Takes "34", "60s" and the "8" of "8-year-old".
std::optional<std::string> age_in(std::string_view word) {
  const std::string_view digits = word.substr(0, word.find_first_not_of("0123456789"));
  const double years = digits.size() <= 2 ? parse_number(digits).value_or(0) : 0;
  if (word.starts_with("seventy") || word.starts_with("eighty") || word.starts_with("ninety")) return "elder";
  if (years < 2) return std::nullopt;
  return years < 13                                    ? "child"
         : years < 19                                  ? "adolescent"
         : years < 63 + (word.ends_with('s') ? -3 : 0) ? "adult"
                                                       : "elder";
}

bool is_part_of_a_word(char32_t character) {
  constexpr char32_t first_sign = 0x2000;
  constexpr char32_t last_sign = 0x303F;
  return character < 0x80
             ? std::isalnum(static_cast<int>(character)) != 0
             : character >= 0xC0 && character <= 0xFFFC && (character < first_sign || character > last_sign);
}

}  // namespace

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char32_t character : code_points_of(text)) {
    if (is_part_of_a_word(character)) {
      append_utf8(words.back(), small_letter(character));
    } else if (!words.back().empty() && character != U'\'' && character != U'’' && character != U'-') {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string identifier_from(std::span<const std::string> words) {
  const std::string joined = fmt::to_string(fmt::join(words, "_"));
  return joined.empty() || is_digit(joined[0]) ? "_" + joined : joined;
}

std::string in_title_case(std::string_view text) {
  if (!is_in_capitals(text)) return std::string(text);
  std::string cased;
  char32_t before = U' ';
  for (const char32_t character : code_points_of(text)) {
    const bool is_inside = is_part_of_a_word(before) || before == U'\'' || before == U'’';
    append_utf8(cased, is_inside ? small_letter(character) : character);
    before = character;
  }
  return cased;
}

Character& Characters::named(std::string_view name, const Span& span) {
  const std::vector<std::string> words = words_in(name);
  if (const auto known = by_name_.find(words); known != by_name_.end()) return *known->second;
  Character& added =
      all_.emplace_back(Character{identifier_from(words), words, {.name = "Actor", .name_span = span}});
  by_name_[words] = &added;
  for (const std::string& word : words) {
    if (words.size() == 1 || is_digit(word[0]) || lexicon_.is("titles", word) || lexicon_.is("class", word))
      continue;
    if (const auto [shared, is_new] = by_part_.emplace(word, &added); !is_new) shared->second = nullptr;
  }
  const auto cast = std::ranges::find_if(cast_, [&](const XmlElement* actor) {
    return words_in(actor->text_or("id")) == words || words_in(actor->text_or("name")) == words;
  });
  added.is_cast = cast != cast_.end();
  if (added.is_cast) added.id = (*cast)->text_or("id");
  const auto is_taken = [&] {
    return std::ranges::count(reserved_ids, added.id) > 0 || ids_.contains(added.id) ||
           std::ranges::any_of(cast_,
                               [&](const XmlElement* actor) { return actor->text_or("id") == added.id; });
  };
  while (!added.is_cast && is_taken()) added.id += '_';
  ids_.insert(added.id);
  added.actor.set("id", added.id).set("name", in_title_case(trim(name)));
  for (const std::string& word : words | std::views::take(2)) {
    if (const std::optional<std::string> gender =
            added.gender().empty() ? lexicon_.meaning("names", word) : std::nullopt)
      added.actor.set("gender", *gender);
  }
  std::vector<std::string> telling = words;
  std::erase_if(telling, [](const std::string& word) { return is_digit(word[0]); });
  describe(added, telling);
  if (added.is_cast) {
    added.actor.set("gender", (*cast)->text_or("gender", "female"));
    added.is_gender_guessed = false;
  }
  return added;
}

Character* Characters::find(std::span<const std::string> words) {
  if (const auto whole = by_name_.find({words.begin(), words.end()}); whole != by_name_.end())
    return whole->second;
  const auto part = words.size() == 1 ? by_part_.find(words.front()) : by_part_.end();
  if (part != by_part_.end()) return part->second;
  const auto role = words.size() == 1 ? by_role_.find(words.front()) : by_role_.end();
  return role != by_role_.end() ? role->second : nullptr;
}

bool Characters::describe(Character& character, std::span<const std::string> words) {
  bool tells = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::optional<std::string> role = lexicon_.meaning("roles", words[i]);
    if (role) by_role_[*role == "yes" ? words[i] : *role] = &character;
    tells |= role.has_value();
    const std::optional<std::string> age = age_in(words[i]);
    std::optional<std::string> traits =
        i + 1 < words.size() ? lexicon_.meaning("people", words[i] + words[i + 1]) : std::nullopt;
    const std::optional<std::string> colour =
        i > 0 ? lexicon_.meaning("colours", words[i - 1]) : std::nullopt;
    if (traits) ++i;
    if (!traits) traits = age ? "age=" + *age : lexicon_.meaning("people", words[i]);
    tells |= traits.has_value();
    for (const std::string& trait : split_at(traits.value_or(""), ' ')) {
      const std::string name = trait.substr(0, trait.find('='));
      if (name == "gender" && !std::exchange(character.is_gender_guessed, false)) continue;
      // A number says more than a word such as "girl".
      if (name != "age" || age || character.actor.value("age") == nullptr)
        character.actor.set(name, trait.substr(name.size() + 1));
      if (colour && (name == "outfit" || name == "top" || name == "hat"))
        character.actor.set(name + "_colour", *colour);
    }
  }
  return tells;
}

bool Characters::take_note(const Text& note) {
  const std::size_t colon = note.text.find(':');
  if (colon == std::string::npos) return false;
  const Text rest = note.part(colon + 1);
  const std::vector<std::string_view> traits = split_words(rest.text);
  if (words_in(note.text.substr(0, colon)).empty() || traits.empty() ||
      !std::ranges::all_of(traits,
                           [](std::string_view each) { return each.find('=') - 1 < each.size() - 2; }))
    return false;
  Character* known = find(words_in(note.text.substr(0, colon)));
  Character& character = known != nullptr ? *known : named(note.text.substr(0, colon), note.span());
  for (std::string_view trait : traits) {
    const auto at = static_cast<std::size_t>(trait.data() - rest.text.data());
    trait.remove_suffix(trait.ends_with(',') ? 1 : 0);
    const std::size_t sign = trait.find('=');
    character.noted.push_back({std::string(trait.substr(0, sign)),
                               rest.span(at, at + sign),
                               {std::string(trait.substr(sign + 1)),
                                rest.span(at + sign + 1, std::max(at + trait.size(), at + sign + 2))}});
    if (character.noted.back().name != "gender") continue;
    character.actor.set("gender", lower_case(character.noted.back().value.text));
    character.is_gender_guessed = false;
  }
  return true;
}

}  // namespace troupe::screenplay
