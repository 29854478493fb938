#include "compiler/scene/wardrobe.h"

#include <vector>

#include "runtime/base/random.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// Colours that go together. A tie or a hat takes `accent`.
struct ColourScheme {
  const char *top, *trousers, *shoes, *accent;
};

// clang-format off
constexpr std::array<ColourScheme, 11> colour_schemes = {{
    {"orange", "navy", "brown", "navy"},   {"blue", "charcoal", "black", "navy"},
    {"green", "brown", "black", "yellow"}, {"red", "charcoal", "black", "charcoal"},
    {"yellow", "navy", "brown", "teal"},   {"purple", "grey", "black", "pink"},
    {"teal", "charcoal", "brown", "orange"}, {"pink", "navy", "white", "purple"},
    {"navy", "grey", "brown", "red"},      {"grey", "black", "black", "blue"},
    {"white", "navy", "brown", "red"}}};
// clang-format on

class Dresser {
 public:
  Dresser(std::string_view id, Traits given)
      : id_(id), traits_(std::move(given)), is_man_(is("gender", "male")) {}

  Traits dressed() {
    choose_face();
    choose_colouring();
    choose_hair();
    choose_clothes();
    return traits_;
  }

 private:
  using Choices = std::vector<const char*>;

  bool has(const char* trait) const { return traits_.contains(trait); }
  bool is(const char* trait, std::string_view value) const {
    return has(trait) && traits_.at(trait) == value;
  }

  /// A choice that is listed twice is twice as likely.
  void choose(const char* trait, const Choices& choices) {
    traits_.emplace(trait, choices[choice_by_id(id_, trait, choices.size())]);
  }

  void choose_face() {
    const bool is_child = is("age", "child");
    choose("jaw", is_child  ? Choices{"average", "round", "pointed"}
                  : is_man_ ? Choices{"average", "narrow", "round", "square", "pointed"}
                            : Choices{"average", "narrow", "round", "pointed"});
    choose("nose", is_child ? Choices{"average", "small", "button", "broad"}
                            : Choices{"average", "small", "button", "broad", "long", "hooked"});
    choose("eye_shape", is_child ? Choices{"average", "round", "almond"}
                                 : Choices{"average", "round", "narrow", "almond", "hooded"});
    choose("mouth", {"average", "small", "wide", "full", "thin"});
    choose("brows", is_man_ ? Choices{"average", "thick", "straight"}
                            : Choices{"average", "thin", "thick", "straight", "arched"});
  }

  void choose_colouring() {
    choose("skin", {"pale", "light", "olive", "tan", "brown", "dark"});
    const bool is_fair = is("skin", "pale") || is("skin", "light");
    choose("eyes",
           is_fair ? Choices{"blue", "green", "grey", "hazel", "brown"} : Choices{"brown", "brown", "hazel"});
    choose("hair_colour", is("age", "elder") ? Choices{"grey", "white"}
                          : is_fair          ? Choices{"blond", "brown", "auburn", "red", "black"}
                          : is("skin", "brown") || is("skin", "dark") ? Choices{"black"}
                                                                      : Choices{"black", "brown"});
  }

  void choose_hair() {
    const bool is_young = is("age", "child") || is("age", "adolescent");
    if (is("age", "elder")) {
      choose("hair",
             is_man_ ? Choices{"receding", "parted", "receding", "bald"} : Choices{"bun", "bob", "curly"});
      choose("glasses", {"round", "square", "none"});
      if (is_man_) choose("beard", {"none", "moustache", "full"});
      return;
    }
    choose("hair", !is_man_ ? Choices{"bob", "bun", "long", "ponytail", "curly"}
                   : is_young
                       ? Choices{"parted", "curly", "cropped"}
                       : Choices{"parted", "curly", "cropped", "parted", "curly", "cropped", "receding"});
    if (!is_young) choose("glasses", {"none", "none", "none", "round", "none", "square", "none"});
  }

  void choose_clothes() {
    const auto* scheme = std::ranges::find_if(
        colour_schemes, [&](const ColourScheme& each) { return is("top_colour", each.top); });
    if (scheme == colour_schemes.end())
      scheme = &colour_schemes[choice_by_id(id_, "top_colour", colour_schemes.size())];
    if (is("hat", "cap") || is("hat", "beanie") || is("hat", "headscarf"))
      traits_.emplace("hat_colour", scheme->accent);
    // An outfit settles the rest of what it covers.
    if (is("outfit", "scrubs")) return;
    if (is("outfit", "suit")) {
      choose("outfit_colour", {"navy", "charcoal", "grey"});
      if ((is_man_ && !has("top")) || has("tie"))
        choose("tie_colour", {"red", "blue", "teal", "purple", "green"});
      return;
    }
    if (is("outfit", "dress")) {
      choose("top_colour", {"red", "blue", "green", "yellow", "purple", "teal", "pink", "navy"});
      return;
    }
    // White would not be seen under a white coat.
    if (is("outfit", "lab_coat") && !has("top_colour") && std::string_view(scheme->top) == "white")
      scheme = &colour_schemes[1];
    traits_.emplace("top_colour", scheme->top);
    traits_.emplace("shoes_colour", scheme->shoes);
    traits_.emplace("trousers_colour", scheme->trousers);
    if (is("outfit", "apron") && std::string_view(scheme->top) == "white")
      traits_.emplace("outfit_colour", "red");
    if (has("tie") ? !is("tie", "none") : has("tie_colour")) {
      traits_.emplace("tie_colour", scheme->accent);
    } else if (is("hat", "headscarf")) {
      choose("top", {"sweater", "shirt"});
    } else if (is("outfit", "apron") || is("outfit", "safety_vest")) {
      choose("top", {"shirt", "tshirt"});
    } else if (is("age", "child") || is("age", "adolescent")) {
      choose("top", {"tshirt", "sweater"});
    } else if (is("outfit", "lab_coat")) {
      choose("top", {"shirt", "sweater"});
    } else if (!has("top")) {
      choose("top", {"sweater", "shirt", "jacket", "tshirt"});
      // A jacket comes with a tie, which nobody asked for.
      if (is("top", "jacket")) traits_.emplace("tie", "none");
    }
  }

  std::string_view id_;
  Traits traits_;
  bool is_man_;
};

}  // namespace

std::size_t choice_by_id(std::string_view id, std::string_view purpose, std::size_t count) {
  std::size_t turn = 0;
  if (!id.empty() && is_digit(id.back())) {
    turn = static_cast<std::size_t>(id.back() - '0');
    id.remove_suffix(1);
  }
  const float share = RandomStream(0, lower_case(id), purpose).uniform(0);
  return (static_cast<std::size_t>(share * static_cast<float>(count)) + turn) % count;
}

Traits dressed_by_id(std::string_view id, Traits given) { return Dresser(id, std::move(given)).dressed(); }

}  // namespace troupe
