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

Sleeves usual_sleeves(Top top) {
  if (top == Top::tshirt) return Sleeves::upper_arm;
  return top == Top::uniform ? Sleeves::elbow : Sleeves::wrist;
}

}  // namespace

Result<Appearance> appearance_from(const Traits& traits) {
  Result<Appearance> given = with_traits({}, traits);
  if (!given) return given;
  const Traits& usual = usual_traits()[index_of(given->gender)][index_of(given->age)];
  Appearance looks = *with_traits(*with_traits({}, usual), traits);
  if (!traits.contains("sleeves")) looks.sleeves = usual_sleeves(looks.top);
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
