#include "compiler/scene/reactions.h"

#include <fmt/core.h>

namespace troupe {
namespace {

struct ReactionTiming {
  Time usual_length = std::chrono::milliseconds(1500);
  Time onset = std::chrono::milliseconds(300);  ///< Neither takes more than a quarter of the length.
  Time decay = std::chrono::milliseconds(400);
};

constexpr ReactionTiming reaction_timing;

/// With a time of its own, a reaction may well come before an exit that is written above it.
bool is_unseen_reaction(const XmlElement& element, const Lowering& lowering) {
  return lowering.absent.contains(lowering.actor) && element.value("start") == nullptr &&
         element.value("gap") == nullptr && element.text_or("meanwhile") != "true";
}

}  // namespace

std::optional<Action> reaction_of(const XmlElement& element, Lowering& lowering) {
  const auto expression =
      lowering.assets.expression(*element.value("emotion"), lowering.search_path(element));
  const Time length = element.time("for").value_or(reaction_timing.usual_length);
  if (length <= Time()) {
    lowering.diagnostics.report(Code::bad_value, element.value("for")->span,
                                "a reaction needs time to be seen, such as 1.5s");
    return std::nullopt;
  }
  if (is_unseen_reaction(element, lowering)) {
    lowering.diagnostics
        .report(Code::not_present, element.value("by")->span,
                fmt::format("'{}' is not present, so nobody would see the reaction", lowering.performer().id))
        .hint("write an <Enter> before this");
    return std::nullopt;
  }
  if (!expression) return std::nullopt;
  const float intensity = element.number_or("intensity", 1);
  const Time onset = std::min(reaction_timing.onset, length / 4);
  const Time decay = std::min(reaction_timing.decay, length / 4);
  return ExpressionAction{*expression,
                          {{Shape::log, onset, intensity},
                           {Shape::linear, length - onset - decay, intensity},
                           {Shape::linear, decay, 0}}};
}

}  // namespace troupe
