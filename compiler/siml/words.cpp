#include "compiler/siml/words.h"

#include <fmt/core.h>

#include "compiler/draft/glossary.h"
#include "compiler/xml/listed_words.h"
#include "compiler/xml/slips.h"

namespace troupe::siml {

using namespace social;

std::optional<std::size_t> word_among(const XmlValue& word, const std::vector<std::string>& names,
                                      std::string_view kind, Diagnostics& diagnostics) {
  const auto found = std::ranges::find(names, lower_case(word.text), lower_case);
  if (found != names.end()) return found - names.begin();
  diagnostics.report(Code::bad_value, word.span, fmt::format("'{}' is no {}", excerpt(word.text), kind))
      .suggest(word.span, word.text, names);
  return std::nullopt;
}

PerCategory<bool> categories_in(const XmlValue* list, Diagnostics& diagnostics) {
  struct Run {
    const char* name;
    Category first;
    Category last;
  };
  using enum Category;
  static constexpr Run runs[] = {{"Any", show_solidarity, show_antagonism},
                                 {"Positive", show_solidarity, agree},
                                 {"Task", give_suggestion, ask_for_suggestion},
                                 {"Negative", disagree, show_antagonism},
                                 {"Statements", give_suggestion, give_orientation},
                                 {"Questions", ask_for_orientation, ask_for_suggestion}};
  std::vector<std::string> names(category_names.begin(), category_names.end());
  for (const Run& run : runs) names.emplace_back(run.name);
  PerCategory<bool> chosen{};
  if (list == nullptr) chosen.fill(true);
  for (const XmlValue& word : listed_words(list)) {
    const std::optional<std::size_t> place = word_among(word, names, "category of act", diagnostics);
    if (!place) continue;
    if (*place < category_count) {
      chosen[*place] = true;
      continue;
    }
    const Run& run = runs[*place - category_count];
    for (std::size_t i = index_of(run.first); i <= index_of(run.last); ++i) chosen[i] = true;
  }
  return chosen;
}

std::string culture_of(const XmlValue& typed, Diagnostics& diagnostics) {
  static const std::vector<std::string> realms = {"WesternEurope",    "Russia/EasternEurope",
                                                  "NorthAmerica",     "MiddleAmerica",
                                                  "SouthAmerica",     "NorthAfrica/SouthwestAsia",
                                                  "SubSaharanAfrica", "EastAsia",
                                                  "SoutheastAsia",    "Australia",
                                                  "PacificRealm"};
  const auto same = std::ranges::find(realms, letters_of(typed.text), letters_of);
  if (same != realms.end()) return *same;
  const std::optional<std::string> nearest = nearest_name(typed.text, realms);
  if (nearest && is_sure_slip(typed.text, *nearest, realms)) {
    diagnostics
        .report(Code::bad_value, typed.span,
                fmt::format("'{}' is too like a known culture to be another", typed.text))
        .suggest(typed.span, typed.text, realms);
  }
  return typed.text;
}

bool check_range(const XmlValue& value, std::string_view subject, double lowest, double highest,
                 Diagnostics& diagnostics) {
  if (value.number() >= lowest && value.number() <= highest) return true;
  diagnostics.report(Code::bad_value, value.span,
                     fmt::format("{} is '{}', but takes a number from {:.10g} to {:.10g}", subject,
                                 excerpt(value.text), lowest, highest));
  return false;
}

}  // namespace troupe::siml
