#include "compiler/aml/trait_checks.h"

#include <fmt/core.h>

namespace troupe {

void check_traits(const XmlElement& figure, const Appearance& looks, Diagnostics& diagnostics) {
  // What seems to be missing may only be misspelt, which has its own message.
  if (figure.faulty) return;
  const auto needs = [&](std::string_view colour, std::string_view worn, std::string_view example) {
    const XmlAttribute* given = figure.attribute(colour);
    if (given == nullptr || figure.attribute(worn) != nullptr) return;
    diagnostics
        .report(Code::missing_attribute, given->name_span,
                fmt::format("'{}' needs the attribute '{}'", colour, worn))
        .hint(fmt::format(R"(add one such as {}="{}")", worn, example));
  };
  needs("hat_colour", "hat", "cap");
  needs("outfit_colour", "outfit", "suit");

  // A scene may well put one of a cast in other clothes, so only what one file says can conflict.
  const auto hides = [&](std::string_view outer, std::string_view inner) {
    const XmlAttribute* over = figure.attribute(outer);
    const XmlAttribute* under = figure.attribute(inner);
    if (over == nullptr || under == nullptr || over->name_span.file != under->name_span.file ||
        under->value.text == "none")
      return;
    diagnostics.report(Code::conflicting_values, under->name_span,
                       fmt::format(R"('{}' cannot be seen with {}="{}"; leave one of them out)", inner, outer,
                                   over->value.text));
  };
  if (looks.outfit == Outfit::dress || looks.outfit == Outfit::scrubs) {
    for (const std::string_view inner : {"top", "tie", "tie_colour"}) hides("outfit", inner);
    hides("outfit_colour", "top_colour");
  }
  if (looks.skirt == Skirt::none) return;
  hides(figure.attribute("skirt") != nullptr ? "skirt"
        : looks.outfit == Outfit::dress      ? "outfit"
                                             : "skirt_colour",
        "trousers");
  hides("skirt_colour", "trousers_colour");
}

}  // namespace troupe
