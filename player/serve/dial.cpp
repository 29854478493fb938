#include "player/serve/dial.h"

namespace troupe::live {

std::vector<Dial> dials_of(const demeanour::Network& network, std::span<const double> values) {
  std::vector<Dial> dials;
  for (Id<demeanour::Term> id; id.index < values.size(); ++id.index) {
    const demeanour::Term& term = network.terms[id];
    if (term.kind != demeanour::TermKind::parameter) continue;
    const double lowest = term.choices.empty() ? term.lowest : 0;
    const double highest = term.choices.empty() ? term.highest : static_cast<double>(term.choices.size() - 1);
    dials.push_back(
        {term.name, std::max(lowest, std::min(values[id.index], highest)), lowest, highest, term.choices});
  }
  return dials;
}

}  // namespace troupe::live
