#include "runtime/social/demeanour/network.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"

namespace troupe::demeanour {
namespace {

/// An actor's id may hold what a word of the language may not.
std::string as_name(std::string_view name) {
  const auto is_plain = [](char c) { return c >= 'a' && c <= 'z'; };
  constexpr std::array<std::string_view, 7> reserved = {"and",  "or",    "not",      "their",
                                                        "from", "every", "otherwise"};
  return std::ranges::all_of(name, is_plain) && std::ranges::count(reserved, name) == 0
             ? std::string(name)
             : fmt::format("\"{}\"", name);
}

}  // namespace

std::vector<FoundCommand> find_commands(std::string_view text, std::span<const std::string> commands) {
  std::vector<FoundCommand> found;
  const std::string lower = commands.empty() ? "" : lower_case(text);
  for (std::size_t at = 0; at < lower.size();) {
    FoundCommand longest{at};
    for (std::size_t i = 0; i < commands.size(); ++i) {
      if (commands[i].size() > longest.length && lower.compare(at, commands[i].size(), commands[i]) == 0)
        longest = {at, commands[i].size(), i};
    }
    if (longest.length > 0) found.push_back(longest);
    at += std::max<std::size_t>(longest.length, 1);
  }
  return found;
}

std::vector<FoundCommand> take_commands(std::string& text, std::span<const std::string> commands) {
  std::vector<FoundCommand> found = find_commands(text, commands);
  std::size_t taken = 0;
  for (FoundCommand& each : found) {
    each.offset -= taken;
    const std::size_t end = each.offset + each.length;
    const bool ends_word =
        end == text.size() || std::string_view(" .,;!?").find(text[end]) != std::string_view::npos;
    if (each.offset > 0 && text[each.offset - 1] == ' ' && ends_word) {
      each = {each.offset - 1, each.length + 1, each.command};
    } else if (each.offset == 0 && end < text.size() && text[end] == ' ') {
      ++each.length;
    }
    text.erase(each.offset, each.length);
    taken += each.length;
  }
  return found;
}

std::vector<std::string> command_texts(const Network& network) {
  return map_to_vector(network.commands, &Command::text);
}

std::string value_text(const Term& term, double value) {
  if (term.choices.empty()) return fmt::format("{}", std::round(value * 1e4) / 1e4 + 0.0);
  return term.choices[std::min(static_cast<std::size_t>(std::max(value, 0.0)), term.choices.size() - 1)];
}

std::string profile_text(const Network& network, const Profile& profile, std::string_view name) {
  constexpr EnumNames<ProfileLevel, 4> headings = {{"", "in", "as", "with"}};
  std::vector<SubProfile> parts = profile.parts;
  std::ranges::stable_sort(parts, {}, &SubProfile::layer);
  std::string text = fmt::format("profile {}\n", as_name(name));
  for (const SubProfile& part : parts) {
    if (part.layer != ProfileLevel::main)
      text += fmt::format("  {} {}\n", headings[part.layer], as_name(part.name));
    for (const Setting& setting : part.settings) {
      const Term& term = network.terms[setting.parameter];
      text += fmt::format("{}set {} to {}\n", part.layer == ProfileLevel::main ? "  " : "    ", term.name,
                          value_text(term, setting.value));
    }
  }
  return text;
}

}  // namespace troupe::demeanour
