#pragma once

#include "runtime/social/nonverbal/scores.h"

namespace troupe {
struct ClipAsset;
struct Expression;
struct Gesture;
}  // namespace troupe

/// The social and emotional displays of SEDML.
namespace troupe::social {

enum class DisplayType : std::uint8_t {
  adaptor,
  deictic,
  emblem,
  facial_expression,
  facial_illustrator,
  illustrator,
  postural_shift,
  turn_signal
};
inline constexpr EnumNames<DisplayType, 8> display_type_names = {
    {"Adaptor", "Deictic", "Emblem", "FacialExpression", "FacialIllustrator", "Illustrator", "PosturalShift",
     "TurnSignal"}};

enum class Phase : std::uint8_t { contact, midterm, ending };
inline constexpr EnumNames<Phase, 3> phase_names = {{"Contact", "Midterm", "Ending"}};

/// In this and in `UseContext`, an empty list allows anything.
struct AgentKind {
  std::vector<Gender> genders;
  std::vector<AgeGroup> ages;
  std::vector<std::string> cultures;
};

bool is_of_kind(const Person& person, const AgentKind& kind);

struct ActKind {
  Category category = Category::show_solidarity;
  double least_success = 0;
  double most_success = 1;
};

struct UseContext {
  std::vector<Phase> phases;
  std::vector<Role> roles;
  std::vector<AgentKind> performers;
  std::vector<AgentKind> destinations;
  std::vector<ActKind> acts;
};

struct Display {
  std::string name;
  DisplayType type = DisplayType::emblem;
  std::optional<Id<Gesture>> gesture;  ///< It has one of these three.
  std::optional<Id<Expression>> face;
  std::optional<Id<ClipAsset>> clip;
  std::optional<Time> duration;  ///< In place of its own.
  std::optional<double> immediacy;
  std::optional<double> relaxation;
  double responsiveness = 0.5;
  double frequency = 0.5;
  UseContext context;
};

/// What someone is doing. What does not apply is absent, and then meets no condition on it.
struct Situation {
  const Person* performer = nullptr;
  std::vector<const Person*> destinations;
  std::optional<Phase> phase;
  std::optional<Role> role;
  std::optional<ActPart> act;
};

bool allows(const UseContext& context, const Situation& situation);

}  // namespace troupe::social
