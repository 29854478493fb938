#pragma once

#include "runtime/social/groups/group.h"
#include "runtime/social/groups/parameters.h"

/// The rules by which a group behaves, as data. docs/group-model.md gives the equations.
namespace troupe::social {

enum class Mode : std::uint8_t { control, simulation, evolution };
inline constexpr EnumNames<Mode, 3> mode_names = {{"control", "simulation", "evolution"}};

enum class Theory : std::uint8_t {
  proactivity,
  congruity,
  social_impact,
  polite_attention,
  reactive_attention
};
inline constexpr std::size_t theory_count = 5;
inline constexpr auto all_theories = all_values<Theory, theory_count>();
inline constexpr EnumNames<Theory, theory_count> theory_names = {
    {"proactivity", "congruity", "social-impact", "self-attention-polite", "self-attention-reactive"}};

/// How much each thing drives a category, from -1 (holds it back) to 1.
struct Proactivity {
  Personality personality{};
  double liking = 0;
  double familiarity = 0;
  double trust = 0;
};

struct CategoryRule {
  double mix = 0;       ///< Percent of the acts that traits give.
  double likeness = 0;  ///< How much more alike people do it.
  StatusKind status = StatusKind::leadership;
  double status_rate = 0;     ///< How much that status raises its rate.
  double status_success = 0;  ///< And its success.
  double success = 0;
  double speaker_rank = 0;  ///< How far its rate follows the initiator's place in the hierarchy.
  double hearer_rank = 0;   ///< And the receiver's.
  double to_group = 0;      ///< The share that is addressed to everyone.
  double liking = 0;
  double trust = 0;
  Proactivity proactivity;
};

struct CategoryNumber {
  const char* name;
  double CategoryRule::*field;
  double lowest;
  double highest;
};

inline constexpr std::array<CategoryNumber, 10> category_numbers = {{
    {"Mix", &CategoryRule::mix, 0, 100},
    {"Likeness", &CategoryRule::likeness, -1, 1},
    {"StatusRate", &CategoryRule::status_rate, -1, 1},
    {"StatusSuccess", &CategoryRule::status_success, -1, 1},
    {"Success", &CategoryRule::success, 0, 1},
    {"SpeakerRank", &CategoryRule::speaker_rank, -10, 10},
    {"HearerRank", &CategoryRule::hearer_rank, -10, 10},
    {"ToGroup", &CategoryRule::to_group, 0, 1},
    {"Liking", &CategoryRule::liking, -1, 1},
    {"Trust", &CategoryRule::trust, -1, 1},
}};

enum class Outcome : std::uint8_t { any, success, failure };
inline constexpr EnumNames<Outcome, 3> outcome_names = {{"any", "success", "failure"}};

/// Reactive energy for one party to an act.
struct Impulse {
  PerCategory<double> toward_partner{};
  PerCategory<double> toward_everyone{};
};

struct Reaction {
  PerCategory<bool> after{};
  Outcome outcome = Outcome::any;
  bool is_norm = false;  ///< Self-attention strengthens it.
  Impulse receiver;
  Impulse initiator;
};

struct Stage {
  std::string name;
  double from = 0;
  PerCategory<double> feedback{};  ///< Steps added to the rates.
  /// Only a stage of coming apart has this: the share of a relationship's best under which its liking is.
  std::optional<double> below;
  double contact = 1;  ///< Multiplies the rates toward the other.
};

struct GroupModel {
  std::string preset;
  GroupParameters parameters;
  PerCategory<CategoryRule> categories;
  std::vector<Reaction> reactions;
  /// By rising `from`, which is 0 for the first, and then by falling `below`. Feedback adds up.
  std::vector<Stage> relationship_stages;
  std::vector<Stage> group_stages;  ///< By rising `from`. Each one's feedback replaces the last.
  EnumArray<Theory, bool, theory_count> theories{};
};

/// Who liked whom at one moment of a scene.
struct Standing {
  Time time{};
  std::vector<std::uint32_t> actors;          ///< Places in the cast, of the members who are present.
  std::vector<double> ratings;                ///< From each of them toward each, from -1 to 1.
  std::vector<std::array<double, 2>> places;  ///< In the sociogram.
  std::vector<std::array<Bond, 2>>
      with_user;  ///< The user's bond to each, and theirs back. It is never saved.
};

/// A relationship that scenes have moved from what the SIML says.
struct MovedBond {
  std::uint32_t group = 0;  ///< A place in the society's groups.
  Id<Member> from;
  Id<Member> to;
  Bond bond;

  bool operator==(const MovedBond&) const = default;
};

/// All that some SIML files say.
struct Society {
  std::vector<Group> groups;
  GroupModel model;
  std::string source;               ///< The files as one document, into which an evolved group is saved.
  std::vector<Standing> standings;  ///< By time, once a scene has been acted out.
  std::vector<MovedBond> moved;     ///< As a scene begins or, once it has been acted out, as it ends.
};

}  // namespace troupe::social
