#include "compiler/xml/unit_slips.h"

#include <fmt/core.h>
#include <cmath>

#include "runtime/base/text.h"

namespace troupe {
namespace {

void offer_unit(const XmlValue& value, std::string_view reading, const std::string& meant,
                Diagnostics& diagnostics) {
  Diagnostic& diagnostic = diagnostics.report(Code::unlikely_value, value.span,
                                              fmt::format("{}; did you mean {}?", reading, meant));
  if (parse_number(text_of(value.span))) diagnostic.fix(value.span, meant, false);
}

}  // namespace

void warn_of_unit_slips(const XmlElement& element, Diagnostics& diagnostics) {
  constexpr double least_percentage = 10;
  constexpr double least_milliseconds = 50;
  for (const std::string_view name : {"Intensity", "intensity"}) {
    const XmlValue* intensity = element.value(name);
    if (intensity == nullptr || intensity->number() < least_percentage) continue;
    offer_unit(*intensity,
               fmt::format("this is {:g} times the usual intensity, not a percentage", intensity->number()),
               fmt::format("{:g}", intensity->number() / 100), diagnostics);
  }
  const XmlValue* volume =
      element.name == "Music" || element.name == "Sound" ? element.value("volume") : nullptr;
  if (volume != nullptr && volume->number() > 0 && volume->number() < 1)
    offer_unit(*volume, "a volume is in decibels, so this is a little louder than usual",
               fmt::format("{:.0f}", 20 * std::log10(volume->number())), diagnostics);
  const XmlValue* pause = element.name == "break" ? element.value("time") : nullptr;
  const double seconds = pause != nullptr ? parse_number(text_of(pause->span)).value_or(0) : 0;
  if (pause != nullptr && seconds >= least_milliseconds)
    offer_unit(*pause, fmt::format("this pause lasts {:g} seconds", seconds), fmt::format("{:g}ms", seconds),
               diagnostics);
}

}  // namespace troupe
