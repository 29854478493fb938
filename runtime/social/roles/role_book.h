#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/base/enum_array.h"
#include "runtime/base/id.h"
#include "runtime/base/time.h"

/// Guye-Vuillème and Thalmann's architecture of roles. docs/roles.md describes the language.
namespace troupe::roles {

/// A fact, or a pattern for facts. A word with a capital is a variable, and all others are in lower case.
using Words = std::vector<std::string>;

constexpr bool is_variable(std::string_view word) {
  return !word.empty() && word[0] >= 'A' && word[0] <= 'Z';
}

/// The variable that always stands for the actor itself, and the one that a type's rule is about.
inline constexpr std::string_view oneself = "I";
inline constexpr std::string_view the_typed = "Someone";

enum class Test : std::uint8_t {
  fact,    ///< The words are its pattern.
  says,    ///< Who, and then phrases of which one is enough. With none, anything will do.
  sees,    ///< Whom.
  within,  ///< Who, and of what. The number is metres.
  above,   ///< Who, and a value or a trait.
  below,
  trait,  ///< Who, a trait, and what it is.
  same,   ///< Two names for one.
  after,  ///< The number is seconds since midnight.
  before,
  waited,  ///< The number is seconds.
};
inline constexpr EnumNames<Test, 11> test_names = {
    {"fact", "says", "sees", "within", "above", "below", "trait", "same", "after", "before", "waited"}};
inline constexpr EnumArray<Test, std::size_t, 11> least_words = {{{1, 1, 1, 2, 2, 2, 3, 2, 0, 0, 0}}};

struct Condition {
  Test test = Test::fact;
  Words words;
  double number = 0;
  bool is_negated = false;
  std::string written;
};

/// How much a value weighs, or how well something meets it.
struct Rating {
  std::string value;
  double amount = 0;
};

enum class EffectKind : std::uint8_t { remember, forget, change };
inline constexpr EnumNames<EffectKind, 3> effect_kind_names = {{"remember", "forget", "change"}};

struct Effect {
  EffectKind kind = EffectKind::remember;
  Words words;  ///< A fact; or for a change, whose score and on which value.
  double amount = 0;
};

/// How much of an actor a behaviour needs, or how much of it is free. Each includes those before it.
enum class Reach : std::uint8_t { thought, acts, body, feet };
inline constexpr EnumNames<Reach, 4> reach_names = {{"thought", "acts", "body", "feet"}};

struct Role;

/// One that needs only thought is a rule of inference. Those of one name are variants of each other.
struct Behaviour {
  std::string name;
  Id<Role> role;
  int line = 0;
  std::vector<Condition> conditions;
  std::vector<Rating> scores;
  std::vector<Effect> effects;
  Reach needs = Reach::thought;
  bool is_norm = false;
  bool is_once = false;
  std::optional<Time> every;  ///< Where absent, it is done once each time that its conditions come true.
};

/// It shares with the behaviour the variables of the same name.
struct Norm {
  std::string name;
  Id<Role> role;
  std::vector<Condition> conditions;
  std::string behaviour;
  bool forbids = false;
};

struct Type {
  std::string name;
  Words members;
  std::vector<Condition> conditions;  ///< With none, only the members are of it.
  std::vector<Rating> scores;
};

enum class Source : std::uint8_t { place, time, partner, chance };
inline constexpr EnumNames<Source, 4> source_names = {{"place", "time", "partner", "chance"}};

/// Energy that a role gains beyond its weight.
struct Boost {
  Source source = Source::chance;
  double amount = 1;
  std::string place;
  double metres = 1.5;
  Time from{};  ///< Of the day.
  Time to{};
  std::optional<Id<Role>> partner;
};

struct Sight {
  double range = 6;    ///< Metres.
  double angle = 200;  ///< Degrees, from side to side.
};

/// What is absent is inherited.
struct Role {
  std::string name;
  std::vector<Id<Role>> parents;
  std::vector<Rating> values;
  std::vector<Type> types;
  std::vector<Words> facts;
  std::vector<Boost> boosts;
  std::optional<Sight> sight;
  std::optional<double> threshold;  ///< A routine that scores less is refused.
  std::optional<bool> remembers;    ///< Individuals, and not only their types.
};

struct RoleBook {
  Table<Role> roles;
  Table<Behaviour> behaviours;
  std::vector<Norm> norms;
};

struct WeightedRole {
  Id<Role> role;
  double weight = 1;
};

struct Personality {
  std::vector<WeightedRole> roles;
  std::vector<Rating> values;  ///< In place of those that the roles give.
};

struct Ancestor {
  Id<Role> role;
  int depth = 0;
};

/// A role, and then all that it inherits from. Each comes after all its heirs among them.
std::vector<Ancestor> lineage_of(const RoleBook& book, Id<Role> role);

/// The weight of each value: the mean over the roles, by their weights.
std::vector<Rating> values_of(const RoleBook& book, const Personality& personality);

std::optional<double> rating_for(const std::vector<Rating>& ratings, std::string_view value);

/// The words of a text in lower case and without punctuation, each between spaces.
std::string heard_form(std::string_view text);

std::string joined(const Words& words);

}  // namespace troupe::roles
