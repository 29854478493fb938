#include "compiler/aml/unused_names.h"

#include <fmt/core.h>

#include "runtime/base/text.h"

namespace troupe {
namespace {

/// The points that times name, by the id of their cue.
using NamedPoints = std::map<std::string, std::set<std::string>>;

/// From the space before an attribute to its closing quote.
std::optional<Span> whole_attribute(const XmlAttribute& attribute) {
  const Span& value = attribute.value.span;
  const std::string_view text = value.file->text();
  if (value.end >= text.size() || (text[value.end] != '"' && text[value.end] != '\'')) return std::nullopt;
  std::size_t begin = attribute.name_span.begin;
  while (begin > 0 && is_space(text[begin - 1])) --begin;
  return Span{value.file, begin, value.end + 1};
}

class UnusedNames {
 public:
  UnusedNames(const NamedPoints& named, const Parameters& parameters, Diagnostics& diagnostics)
      : named_(named), parameters_(parameters), diagnostics_(diagnostics) {}

  void check(const XmlElement& element) {
    // An actor or a prop must have an id.
    if (element.name == "Actor" || element.name == "Prop") return;
    if (element.name == "Param") return check_parameter(element);
    const XmlAttribute* id = element.attribute("id");
    const bool is_timed_by_a_mark = element.name == "TTS" && element.value("at") != nullptr;
    if (id != nullptr && !named_.contains(id->value.text)) {
      Diagnostic& diagnostic = diagnostics_.report(
          Code::unused_id, id->value.span, fmt::format("no time refers to the id '{}'", id->value.text));
      if (const std::optional<Span> whole = whole_attribute(*id)) diagnostic.fix(*whole, "", false);
    } else if (element.name == "Line") {
      check_marks(element, element, "");
    } else if (const XmlElement* text = element.child("Text")) {
      check_marks(element, *text, is_timed_by_a_mark ? element.text_or("at") : "");
    }
    for (const XmlElement& child : element.children) check(child);
  }

 private:
  void check_marks(const XmlElement& speech, const XmlElement& text, std::string_view own_point) {
    const auto points = named_.find(speech.text_or("id"));
    for (const XmlElement& mark : text.children_named("mark")) {
      const XmlValue* name = mark.value("name");
      if (name == nullptr || name->text == own_point) continue;
      if (points != named_.end() && points->second.contains(name->text)) continue;
      diagnostics_
          .report(Code::unused_id, name->span, fmt::format("no time refers to the mark '{}'", name->text))
          .hint(
              fmt::format("a cue waits for it with the time {}.{}", speech.text_or("id", "ID"), name->text));
    }
  }

  void check_parameter(const XmlElement& parameter) {
    const XmlValue* name = parameter.value("name");
    if (name == nullptr) return;
    if (const auto [first, is_new] = declared_.emplace(name->text, name->span); !is_new) {
      diagnostics_
          .report(Code::unused_parameter, name->span,
                  fmt::format("the parameter '{}' is declared again, to no effect", excerpt(name->text)))
          .note(first->second, "it is first declared here");
    } else if (!parameters_.was_used(name->text)) {
      diagnostics_.report(
          Code::unused_parameter, name->span,
          fmt::format("the parameter '{0}' is not used: no value holds ${{{0}}}", excerpt(name->text)));
    }
  }

  const NamedPoints& named_;
  const Parameters& parameters_;
  Diagnostics& diagnostics_;
  std::map<std::string, Span> declared_;
};

}  // namespace

void review_unused_names(const XmlElement& root, Lowering& lowering) {
  if (!lowering.options.reports_unused) return;
  NamedPoints named;
  const auto note = [&](const TimeExpression& time) {
    if (time.base == TimeExpression::Base::reference) named[time.id].insert(time.point.name);
  };
  for (const DraftCue& cue : lowering.draft.cues) note(cue.start);
  for (const DraftMoment& moment : lowering.draft.moments) note(moment.when);
  lowering.draft.reviews.emplace_back([&root, named = std::move(named), &parameters = lowering.parameters,
                                       &diagnostics = lowering.diagnostics](const Program& /*program*/) {
    if (diagnostics.error_count() == 0) UnusedNames(named, parameters, diagnostics).check(root);
  });
}

}  // namespace troupe
