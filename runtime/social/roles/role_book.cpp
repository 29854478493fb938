#include "runtime/social/roles/role_book.h"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"
#include "runtime/base/unicode.h"

namespace troupe::roles {

std::vector<Ancestor> lineage_of(const RoleBook& book, Id<Role> role) {
  std::map<Id<Role>, int> heirs;
  for (std::vector<Id<Role>> open = {role}; !open.empty();) {
    const Id<Role> next = open.back();
    open.pop_back();
    for (const Id<Role> parent : book.roles[next].parents) {
      if (heirs[parent]++ == 0 && parent != role) open.push_back(parent);
    }
  }
  std::vector<Ancestor> lineage = {{role}};
  for (std::size_t i = 0; i < lineage.size(); ++i) {
    for (const Id<Role> parent : book.roles[lineage[i].role].parents) {
      if (--heirs[parent] == 0 && parent != role) lineage.push_back({parent, lineage[i].depth + 1});
    }
  }
  return lineage;
}

std::vector<Rating> values_of(const RoleBook& book, const Personality& personality) {
  double total = 0;
  for (const WeightedRole& each : personality.roles) total += each.weight;
  std::map<std::string, double> weights;
  for (const WeightedRole& each : personality.roles) {
    std::set<std::string> given;
    for (const Ancestor& ancestor : lineage_of(book, each.role)) {
      for (const Rating& rating : book.roles[ancestor.role].values) {
        if (given.insert(rating.value).second) weights[rating.value] += rating.amount * each.weight / total;
      }
    }
  }
  for (const Rating& rating : personality.values) weights[rating.value] = rating.amount;
  return map_to_vector(weights, [](const auto& entry) { return Rating{entry.first, entry.second}; });
}

std::optional<double> rating_for(const std::vector<Rating>& ratings, std::string_view value) {
  const auto found = std::ranges::find(ratings, value, &Rating::value);
  return found != ratings.end() ? std::optional(found->amount) : std::nullopt;
}

std::string heard_form(std::string_view text) {
  std::string form = " ";
  const std::string lower = lower_case(text);
  for (std::string_view rest = lower; !rest.empty();) {
    const std::string_view from = rest;
    const char32_t point = take_code_point(rest).value_or(U' ');
    if (point == U'\'' || point == U'’') continue;
    const bool is_punctuation = point < U'À' || (point >= U'\u2000' && point <= U'\u206F');
    if (!is_punctuation || (point >= U'a' && point <= U'z') || (point >= U'0' && point <= U'9')) {
      form += from.substr(0, from.size() - rest.size());
    } else if (form.back() != ' ') {
      form += ' ';
    }
  }
  return form.back() == ' ' ? form : form + ' ';
}

std::string joined(const Words& words) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : " ").append(word);
  return text;
}

}  // namespace troupe::roles
