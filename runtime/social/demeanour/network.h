#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/base/enum_array.h"
#include "runtime/base/id.h"
#include "runtime/base/time.h"

/// Gillies and Ballin's networks of attitudes. docs/demeanour.md describes the language.
namespace troupe::demeanour {

struct Term;

/// A posture, gesture or face. Whoever has bodies knows what it is.
struct Signal;

inline constexpr double largest = 1'000;

struct Factor {
  std::optional<Id<Term>> term;
  double number = 1;  ///< Multiplies the term, or stands alone.
  bool is_negated = false;
};

/// Of products. With yes as 1 and no as 0, `and` is a product and `or` a sum.
using Sum = std::vector<std::vector<Factor>>;

enum class TermKind : std::uint8_t { input, parameter, partner, sum, choice, share };
inline constexpr EnumNames<TermKind, 6> term_kind_names = {
    {"input", "parameter", "partner", "sum", "switch", "share"}};

/// The first terms of every network.
enum class Input : std::uint8_t { talking, accompanied, apart };
inline constexpr EnumNames<Input, 3> input_names = {{"talking", "accompanied", "apart"}};

/// A discrete value is a place among the choices.
struct Term {
  std::string name;
  TermKind kind = TermKind::parameter;
  std::vector<std::string> choices;  ///< None where it is continuous.
  double lowest = -largest;
  double highest = largest;
  double initial = 0;              ///< A parameter's default; or what a share that is on or off is worth.
  std::optional<Id<Term>> source;  ///< The partner's term, what a switch is on, or what is shared.
  std::vector<Sum> cases;          ///< One for a sum; for a switch, one for each choice of its source.
  std::vector<Id<Term>> fellows;   ///< All that share the source, itself included.
  Time every{};                    ///< Between two sharings, on average.
};

enum class OutputKind : std::uint8_t { posture, gesture, face, gaze, distance };
inline constexpr EnumNames<OutputKind, 5> output_kind_names = {
    {"posture", "gesture", "face", "gaze", "distance"}};

struct Output {
  OutputKind kind = OutputKind::posture;
  std::string name;
  Id<Term> term;
  std::optional<Id<Signal>> signal;
  std::vector<Id<Output>> clashes;  ///< Postures that cannot be held with it.
};

struct Setting {
  Id<Term> parameter;
  double value = 0;
  bool is_relative = false;
};

struct Command {
  std::string text;
  std::vector<Setting> settings;
  std::vector<Id<Signal>> signals;
};

/// Each term comes after those that it is made of, but for the partner's.
struct Network {
  Table<Term> terms;
  Table<Output> outputs;
  std::vector<Command> commands;
};

/// From the bottom of the stack to its top.
enum class ProfileLevel : std::uint8_t { main, situation, role, person };
inline constexpr EnumNames<ProfileLevel, 4> profile_level_names = {{"main", "situation", "role", "person"}};

struct SubProfile {
  ProfileLevel layer = ProfileLevel::main;
  std::string name;  ///< Of the situation, the role or the person, in lower case.
  std::vector<Setting> settings;
};

/// Within a layer, a later part is on top.
struct Profile {
  std::vector<SubProfile> parts;
};

/// A command in a text.
struct FoundCommand {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::size_t command = 0;
};

/// In any letter case, and the longest where several begin together.
std::vector<FoundCommand> find_commands(std::string_view text, std::span<const std::string> commands);

/// Takes them out of the text, each with a space beside it. Each place counts in the text as the earlier ones
/// have left it.
std::vector<FoundCommand> take_commands(std::string& text, std::span<const std::string> commands);

std::vector<std::string> command_texts(const Network& network);

/// As it is written in a file.
std::string value_text(const Term& term, double value);
std::string profile_text(const Network& network, const Profile& profile, std::string_view name);

}  // namespace troupe::demeanour
