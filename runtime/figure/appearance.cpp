#include "runtime/figure/appearance.h"

#include <fmt/format.h>

#include <charconv>
#include <span>
#include <vector>

#include "runtime/base/text.h"

namespace troupe {
namespace {

struct NamedColour {
  std::string_view name;
  Colour colour;
};

using Palette = std::span<const NamedColour>;
using Keywords = std::vector<std::string>;

struct HeightRange {
  double lowest = 0.9;
  double highest = 2.2;
};

// clang-format off
constexpr std::array<NamedColour, 6> skin_palette = {{
    {"pale", {0xf2c6ab}}, {"light", {0xe9b48f}}, {"olive", {0xd2a070}}, {"tan", {0xbd8256}},
    {"brown", {0x94603f}}, {"dark", {0x68422e}}}};
constexpr std::array<NamedColour, 5> eye_palette = {{
    {"brown", {0x6b4023}}, {"hazel", {0x8a7030}}, {"green", {0x4d8553}}, {"blue", {0x4681b8}},
    {"grey", {0x788890}}}};
constexpr std::array<NamedColour, 7> hair_palette = {{
    {"black", {0x29232a}}, {"brown", {0x5a3420}}, {"auburn", {0x83381f}}, {"red", {0xc0602a}},
    {"blond", {0xd9ad5e}}, {"grey", {0x9c9a9c}}, {"white", {0xdedbd8}}}};
constexpr std::array<NamedColour, 14> cloth_palette = {{
    {"white", {0xf0eee9}}, {"grey", {0x83878f}}, {"charcoal", {0x43464f}}, {"black", {0x28282d}},
    {"red", {0xcb423b}}, {"orange", {0xe8823a}}, {"yellow", {0xedbb3c}}, {"green", {0x4c8f55}},
    {"teal", {0x1f9490}}, {"blue", {0x4a7fc4}}, {"navy", {0x2c3a5c}}, {"purple", {0x7d549c}},
    {"pink", {0xe98ba3}}, {"brown", {0x74482c}}}};

// Each gender and age looks like nobody else, so that a cast differs without being described.
const std::array<std::array<Traits, 4>, 2>& usual_traits() {
  static const std::array<std::array<Traits, 4>, 2> usual = {{
      {{{{"height", "1.24"}, {"skin", "pale"}, {"eyes", "green"}, {"hair", "ponytail"}, {"hair_colour", "red"},
         {"top", "tshirt"}, {"top_colour", "yellow"}, {"trousers_colour", "blue"}, {"shoes_colour", "red"}},
        {{"height", "1.60"}, {"build", "slim"}, {"skin", "olive"}, {"hair", "long"}, {"hair_colour", "black"},
         {"top", "sweater"}, {"top_colour", "pink"}, {"trousers_colour", "charcoal"}, {"shoes_colour", "white"}},
        {},
        {{"height", "1.61"}, {"skin", "pale"}, {"eyes", "blue"}, {"hair", "bun"}, {"hair_colour", "white"},
         {"glasses", "round"}, {"top", "sweater"}, {"top_colour", "purple"}, {"trousers_colour", "grey"}}}},
      {{{{"height", "1.27"}, {"skin", "brown"}, {"hair", "curly"}, {"hair_colour", "black"}, {"top", "tshirt"},
         {"top_colour", "red"}, {"trousers", "short"}, {"shoes_colour", "white"}},
        {{"height", "1.68"}, {"build", "slim"}, {"eyes", "blue"}, {"hair", "cropped"}, {"hair_colour", "blond"},
         {"top", "tshirt"}, {"top_colour", "green"}, {"shoes_colour", "charcoal"}},
        {{"height", "1.80"}, {"skin", "tan"}, {"hair", "parted"}, {"hair_colour", "black"}, {"top", "shirt"},
         {"top_colour", "blue"}, {"trousers_colour", "charcoal"}},
        {{"height", "1.73"}, {"eyes", "grey"}, {"hair", "receding"}, {"hair_colour", "grey"},
         {"beard", "moustache"}, {"glasses", "square"}, {"top", "jacket"}, {"top_colour", "brown"},
         {"trousers_colour", "grey"}, {"shoes_colour", "black"}}}}}};
  return usual;
}
// clang-format on

/// Calls `visit` with each trait's name, its field, and the values that it may take.
template <class Looks, class Visit>
void for_each_trait(Looks& looks, Visit&& visit) {
  visit("gender", looks.gender, Keywords{"female", "male"});
  visit("age", looks.age, Keywords{"child", "adolescent", "adult", "elder"});
  visit("height", looks.height, HeightRange{});
  visit("build", looks.build, Keywords{"slim", "average", "heavy"});
  visit("skin", looks.skin, Palette(skin_palette));
  visit("eyes", looks.eyes, Palette(eye_palette));
  visit("hair", looks.hair,
        Keywords{"bald", "receding", "cropped", "parted", "curly", "bob", "long", "ponytail", "bun"});
  visit("hair_colour", looks.hair_colour, Palette(hair_palette));
  visit("beard", looks.beard, Keywords{"none", "moustache", "full"});
  visit("glasses", looks.glasses, Keywords{"none", "round", "square"});
  visit("top", looks.top, Keywords{"tshirt", "shirt", "sweater", "jacket", "uniform"});
  visit("top_colour", looks.top_colour, Palette(cloth_palette));
  visit("sleeves", looks.sleeves, Keywords{"short", "elbow", "long"});
  visit("trousers", looks.trousers, Keywords{"short", "long"});
  visit("trousers_colour", looks.trousers_colour, Palette(cloth_palette));
  visit("shoes_colour", looks.shoes_colour, Palette(cloth_palette));
  visit("outfit", looks.outfit,
        Keywords{"none", "suit", "dress", "scrubs", "lab_coat", "apron", "safety_vest"});
  visit("outfit_colour", looks.outfit_colour, Palette(cloth_palette));
  visit("skirt", looks.skirt, Keywords{"none", "short", "knee", "long"});
  visit("skirt_colour", looks.skirt_colour, Palette(cloth_palette));
  visit("tie", looks.tie, Keywords{"none", "plain", "striped", "bow"});
  visit("tie_colour", looks.tie_colour, Palette(cloth_palette));
  visit("hat", looks.hat, Keywords{"none", "cap", "beanie", "brimmed", "hard_hat", "chef", "headscarf"});
  visit("hat_colour", looks.hat_colour, Palette(cloth_palette));
  visit("jaw", looks.jaw, Keywords{"average", "narrow", "round", "square", "pointed"});
  visit("nose", looks.nose, Keywords{"average", "small", "button", "broad", "long", "hooked"});
  visit("eye_shape", looks.eye_shape, Keywords{"average", "round", "narrow", "almond", "hooded"});
  visit("mouth", looks.mouth, Keywords{"average", "small", "wide", "full", "thin"});
  visit("brows", looks.brows, Keywords{"average", "thin", "thick", "straight", "arched"});
}

// Where it fails, each `read_trait` says what the text should have been.

template <class Enum>
Result<> read_trait(std::string_view text, Enum& field, const Keywords& keywords) {
  const auto found = std::ranges::find(keywords, text);
  if (found == keywords.end()) return Error{list_words(keywords)};
  field = static_cast<Enum>(found - keywords.begin());
  return {};
}

Result<> read_trait(std::string_view text, float& field, HeightRange range) {
  const std::optional<double> metres = parse_number(text);
  if (!metres || *metres < range.lowest || *metres > range.highest) {
    return Error{fmt::format("from {} to {} metres", range.lowest, range.highest)};
  }
  field = static_cast<float>(*metres);
  return {};
}

Result<> read_trait(std::string_view text, Colour& field, Palette palette) {
  Keywords choices;
  for (const auto& [name, colour] : palette) {
    if (name == text) {
      field = colour;
      return {};
    }
    choices.emplace_back(name);
  }
  const char* end = text.data() + text.size();
  if (text.size() == 7 && text[0] == '#' &&
      std::from_chars(text.data() + 1, end, field.code, 16).ptr == end) {
    return {};
  }
  choices.emplace_back("#rrggbb");
  return Error{list_words(choices)};
}

template <class Enum>
std::string trait_text(Enum field, const Keywords& keywords) {
  return keywords[index_of(field)];
}

std::string trait_text(float field, HeightRange /*range*/) { return fmt::format("{}", field); }

std::string trait_text(Colour field, Palette palette) {
  const auto named = std::ranges::find(palette, field, &NamedColour::colour);
  return named != palette.end() ? std::string(named->name) : fmt::format("#{:06x}", field.code);
}

Result<Appearance> with_traits(Appearance looks, const Traits& traits) {
  Keywords names;
  std::optional<Error> failure;
  for_each_trait(looks, [&](const std::string& name, auto& field, const auto& values) {
    names.push_back(name);
    const auto given = traits.find(name);
    if (given == traits.end() || failure) return;
    if (const Result<> read = read_trait(trim(given->second), field, values); !read) {
      failure = Error{
          fmt::format("{} is '{}', but must be {}", name, excerpt(given->second), read.error().message)};
    }
  });
  if (failure) return *failure;
  for (const auto& [name, value] : traits) {
    if (std::ranges::find(names, name) != names.end()) continue;
    return Error{
        fmt::format("a figure has no trait '{}'; it has {}", excerpt(name), list_words(names, "and"))};
  }
  return looks;
}

Sleeves usual_sleeves(const Appearance& looks) {
  if (looks.outfit == Outfit::suit || looks.outfit == Outfit::lab_coat) return Sleeves::wrist;
  if (looks.outfit == Outfit::dress || looks.outfit == Outfit::scrubs)
    return looks.hat == Hat::headscarf ? Sleeves::wrist : Sleeves::upper_arm;
  if (looks.top == Top::tshirt) return Sleeves::upper_arm;
  return looks.top == Top::uniform ? Sleeves::elbow : Sleeves::wrist;
}

/// What an outfit, a tie or a hat brings with it, where the author says nothing else.
Traits implied_traits(const Appearance& looks, const Traits& given) {
  const Traits chosen = traits_of(looks);
  const auto given_or = [&](const char* trait, const std::string& otherwise) {
    return given.contains(trait) ? chosen.at(trait) : otherwise;
  };
  Traits implied;
  switch (looks.outfit) {
    case Outfit::none: break;
    case Outfit::suit:
      implied = {{"outfit_colour", "navy"}, {"trousers_colour", given_or("outfit_colour", "navy")},
                 {"top", "shirt"},          {"top_colour", "white"},
                 {"trousers", "long"},      {"shoes_colour", "black"}};
      if (looks.gender == Gender::male && given_or("top", "shirt") == "shirt") implied["tie"] = "plain";
      break;
    case Outfit::dress: {
      const std::string colour = given_or("outfit_colour", chosen.at("top_colour"));
      implied = {{"outfit_colour", colour},
                 {"trousers_colour", colour},
                 {"skirt", looks.hat == Hat::headscarf ? "long" : "knee"}};
      break;
    }
    case Outfit::scrubs: {
      const std::string colour = given_or("outfit_colour", given_or("top_colour", "#4a9fb0"));
      implied = {{"outfit_colour", colour},
                 {"trousers_colour", colour},
                 {"trousers", "long"},
                 {"shoes_colour", "white"}};
      break;
    }
    case Outfit::lab_coat: implied = {{"top", "shirt"}}; break;
    case Outfit::apron: implied = {{"outfit_colour", "#e9dfc9"}, {"top", "shirt"}}; break;
    case Outfit::safety_vest: implied = {{"outfit_colour", "#d3e428"}, {"top", "tshirt"}}; break;
  }
  if (given.contains("tie_colour")) implied["tie"] = "plain";
  if (given_or("tie", given.contains("tie_colour") ? "plain" : "none") != "none") implied["top"] = "shirt";
  if (given.contains("skirt_colour")) implied["skirt"] = "knee";
  constexpr EnumArray<Hat, const char*, 7> hat_colours = {
      {"white", "navy", "red", "#b89462", "yellow", "white", "#a8566e"}};
  implied["hat_colour"] = hat_colours[looks.hat];
  return implied;
}

}  // namespace

Result<Appearance> appearance_from(const Traits& traits) {
  Result<Appearance> given = with_traits({}, traits);
  if (!given) return given;
  const Traits& usual = usual_traits()[index_of(given->gender)][index_of(given->age)];
  Appearance looks = *with_traits(*with_traits({}, usual), traits);
  looks = *with_traits(*with_traits(looks, implied_traits(looks, traits)), traits);
  if (!traits.contains("sleeves")) looks.sleeves = usual_sleeves(looks);
  if (!traits.contains("skirt_colour")) looks.skirt_colour = looks.trousers_colour;
  if (!traits.contains("tie") && looks.top == Top::jacket) looks.tie = Necktie::plain;
  return looks;
}

Traits traits_of(const Appearance& appearance) {
  Traits traits;
  for_each_trait(appearance, [&](const std::string& name, const auto& field, const auto& values) {
    traits[name] = trait_text(field, values);
  });
  return traits;
}

}  // namespace troupe
