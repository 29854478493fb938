#include "compiler/scene/wardrobe.h"

#include <vector>

namespace troupe {

Traits Wardrobe::dress(Traits given) {
  const auto is = [&](const char* trait, std::string_view value) {
    return given.contains(trait) && given[trait] == value;
  };
  const auto fill = [&](const char* trait, std::size_t turn, const std::vector<const char*>& choices) {
    given.emplace(trait, choices[turn % choices.size()]);
  };
  const bool male = is("gender", "male");
  const std::size_t nth = dressed_++;
  const std::size_t nth_alike = of_gender_[male ? 1 : 0]++;
  // The lists differ in length, so whole outfits are slow to come round again.
  fill("top_colour", nth, {"orange", "blue", "green", "red", "yellow", "purple", "teal", "pink", "grey"});
  fill("trousers_colour", nth, {"navy", "charcoal", "brown", "black", "grey"});
  fill("skin", nth, {"olive", "light", "brown", "pale", "tan", "dark", "light"});
  if (is("age", "child") || is("age", "elder")) return given;
  fill("top", nth, {"sweater", "shirt", "jacket", "tshirt"});
  fill("hair_colour", nth, {"brown", "blond", "black", "auburn", "brown", "black", "red"});
  fill("hair", nth_alike,
       male ? std::vector{"parted", "curly", "cropped", "receding"}
            : std::vector{"bob", "bun", "long", "ponytail", "curly"});
  fill("glasses", nth, {"none", "none", "none", "round", "none", "square"});
  return given;
}

}  // namespace troupe
