#include "compiler/demeanour/terms.h"

#include <fmt/core.h>

#include "runtime/base/text.h"

namespace troupe::demeanour {
namespace {

using rule_text::Node;

constexpr std::size_t most_terms = 1'000;
constexpr Time usual_sharing = std::chrono::seconds(8);

std::vector<std::string> no_or_yes() { return {"no", "yes"}; }

std::string described(const std::vector<std::string>& choices) {
  return choices.empty()          ? "a number"
         : choices == no_or_yes() ? "yes or no"
                                  : "one of " + list_words(choices);
}

bool is_logical(const Node& node) { return node.has("and") || node.has("or") || node.has("not"); }
bool is_arithmetical(const Node& node) { return node.has("+") || node.has("-") || node.has("*"); }

}  // namespace

TermLowering::TermLowering(const rule_text::RuleFiles& files, Network& network, Diagnostics& diagnostics)
    : network_(network),
      diagnostics_(diagnostics),
      names_("term", files.losses(), diagnostics),
      enumerations_{no_or_yes()} {
  for (const Input input : all_values<Input, 3>()) {
    names_.mention({std::string(input_names[input])});
    declared_.push_back({.type = input == Input::apart ? Choices() : no_or_yes(), .is_exported = true});
  }
  for (const Node& line : files.files() | std::views::join) declare(line);
  std::vector<std::vector<rule_text::Link>> links(declared_.size());
  for (std::size_t i = 0; i < declared_.size(); ++i) {
    const Node* line = declared_[i].line;
    if (line != nullptr && line->kind != "sharing") link(*line, links[i]);
    const Node* shared = line != nullptr && declared_[i].member != nullptr ? line->part("word") : nullptr;
    if (const auto found = shared != nullptr ? names_.find(shared->name().text) : std::nullopt)
      links[i].push_back({*found, shared->span});
  }
  std::vector<rule_text::Link> of_outputs;
  for (const Node& line : files.files() | std::views::join) {
    if (line.kind == "output") link(line, of_outputs);
    for (const Node* word : line.kind == "exporting" ? line.all("word") : std::vector<const Node*>()) {
      if (const auto found = names_.use(word->name())) declared_[*found].is_exported = true;
    }
  }
  // A line that could not be read may have been an export.
  const rule_text::Losses losses = files.losses();
  for (const std::string& word : losses.words) {
    if (const auto found = names_.find(word)) declared_[*found].is_exported = true;
  }
  for (const std::uint32_t index : dependency_order(links, names_.all(), "is made of", diagnostics)) {
    declared_[index].id = network.terms.add({names_.all()[index]});
    if (index + 1 != input_names.size()) continue;
    for (auto& [source, id] : partners_)
      id = network.terms.add({"their " + names_.all()[source], TermKind::partner});
  }
  for (std::uint32_t index = 0; index < declared_.size(); ++index) define(index);
  for (const auto& [source, id] : partners_) {
    network.terms[id].source = declared_[source].id;
    network.terms[id].choices = type_of(source);
  }
}

void TermLowering::declare(const Node& line) {
  const auto add = [&](const Node& word, const Node* member) {
    if (declared_.size() == most_terms)
      diagnostics_.report(Code::limit_exceeded, word.span, "the network is past the limit of 1,000 terms");
    if (declared_.size() <= most_terms && names_.declare(word.name())) declared_.push_back({&line, member});
  };
  if (line.kind == "parameter" || line.kind == "term" || line.kind == "switching")
    add(*line.part("word"), nullptr);
  for (const Node* member : line.all("member")) add(*member->part("word"), member);
  has_parameters_ |= line.kind == "parameter";
  if (const Node* choices = line.part("choices")) {
    Choices& listed = enumerations_.emplace_back();
    for (const Node* word : choices->all("word")) listed.push_back(word->name().text);
  }
}

// The partner's terms are those of the step before, so they close no circle.
void TermLowering::link(const Node& node, std::vector<rule_text::Link>& links) {
  const Node* word = node.kind == "factor" ? node.part("word") : nullptr;
  if (const auto found = word != nullptr ? names_.find(word->name().text) : std::nullopt)
    node.has("their") ? void(partners_[*found]) : links.push_back({*found, word->span});
  for (const Node& part : node.parts) link(part, links);
}

std::optional<std::pair<TermLowering::Choices, double>> TermLowering::constant(
    const std::string& word) const {
  for (const Choices& choices : enumerations_) {
    const auto found = std::ranges::find(choices, word);
    if (found != choices.end()) return std::pair(choices, static_cast<double>(found - choices.begin()));
  }
  return std::nullopt;
}

TermLowering::Choices TermLowering::type_of(std::uint32_t declared) {
  Declared& term = declared_[declared];
  if (term.type) return *term.type;
  // Whatever comes back to it on the way takes it for a number.
  term.type.emplace();
  const Node& line = *term.line;
  Choices type;
  if (term.member != nullptr) {
    if (term.member->has("worth")) type = no_or_yes();
  } else if (const Node* choices = line.part("choices")) {
    for (const Node* word : choices->all("word")) type.push_back(word->name().text);
  } else if (line.kind == "parameter") {
    if (line.part("value")->part("word") != nullptr && line.part("range") == nullptr) type = no_or_yes();
  } else {
    type = type_of(*(line.kind == "switching" ? *line.part("branch") : line).part("sum"));
  }
  return *(term.type = type);
}

TermLowering::Choices TermLowering::type_of(const Node& node) {
  if (is_logical(node)) return no_or_yes();
  if (is_arithmetical(node) || node.part("figure") != nullptr) return {};
  if (node.kind != "factor") return type_of(node.parts.front());
  const std::string word = node.part("word")->name().text;
  if (const std::optional<std::uint32_t> found = names_.find(word)) return type_of(*found);
  return constant(word).value_or(std::pair(Choices(), 0.0)).first;
}

void TermLowering::expect(const Choices& wanted, const Node& node, std::string_view by) {
  const Choices found = type_of(node);
  const std::string word = node.name().text;
  const bool is_unknown = split_words(word).size() == 1 && !parse_number(word) && !names_.find(word) &&
                          !constant(word) && word.find_first_of("+-*") == std::string::npos;
  if (found == wanted || is_unknown) return;
  Diagnostic& diagnostic =
      diagnostics_.report(Code::type_mismatch, node.span,
                          fmt::format("'{}' is {}, but {} needs {}", excerpt(node.written()),
                                      described(found), by, described(wanted)));
  if (wanted.empty()) diagnostic.hint("a 'switch' line turns choices into numbers");
}

Factor TermLowering::factor_of(const Node& node) {
  Factor factor{.number = node.has("-") ? -1.0 : 1.0, .is_negated = node.has("not")};
  if (factor.is_negated || node.has("-")) {
    Node bare = node;
    bare.parts.erase(bare.parts.begin());
    bare.span.begin = bare.parts.front().span.begin;
    expect(factor.is_negated ? no_or_yes() : Choices(), bare, node.parts.front().kind);
  }
  if (const Node* figure = node.part("figure")) {
    factor.number *= rule_text::number_in(*figure, 0, largest, diagnostics_);
    return factor;
  }
  const XmlValue name = node.part("word")->name();
  if (const auto value = names_.find(name.text) || node.has("their") ? std::nullopt : constant(name.text)) {
    factor.number = value->second;
  } else if (const std::optional<std::uint32_t> found = names_.use(name)) {
    factor.term = node.has("their") ? partners_.at(*found) : declared_[*found].id;
    if (node.has("their") && !std::exchange(declared_[*found].is_exported, true)) {
      diagnostics_
          .report(Code::unknown_name, name.span, fmt::format("a partner does not show '{}'", name.text))
          .hint(fmt::format("add the line 'export {}'", name.text));
    }
  }
  return factor;
}

Sum TermLowering::sum_of(const Node& node) {
  // Each operand is judged by the sign before it, and the first by the one after it.
  const auto check_operands = [&](const Node& whole) {
    const std::size_t errors = diagnostics_.error_count();
    for (std::size_t i = 1; i + 1 < whole.parts.size() && diagnostics_.error_count() == errors; i += 2) {
      const std::string& sign = whole.parts[i].kind;
      const Choices wanted = sign == "'and'" || sign == "'or'" ? no_or_yes() : Choices();
      for (const std::size_t side : {i - 1, i + 1}) {
        if (diagnostics_.error_count() == errors) expect(wanted, whole.parts[side], sign);
      }
    }
  };
  Sum sum;
  const std::size_t errors = diagnostics_.error_count();
  for (std::size_t i = 0; i < node.parts.size(); i += 2) {
    std::vector<Factor>& factors = sum.emplace_back();
    for (const Node* factor : node.parts[i].all("factor")) factors.push_back(factor_of(*factor));
    if (i > 0 && node.parts[i - 1].kind == "'-'") factors.push_back({.number = -1});
    if (diagnostics_.error_count() == errors) check_operands(node.parts[i]);
  }
  if (diagnostics_.error_count() == errors) check_operands(node);
  return sum;
}

void TermLowering::read_range(const Node& line, Term& term) const {
  const Node* range = line.part("range");
  if (range == nullptr) return;
  if (!term.choices.empty()) {
    diagnostics_.report(Code::type_mismatch, range->span,
                        fmt::format("'{}' is {}, and so has no range", term.name, described(term.choices)));
    return;
  }
  term.lowest = rule_text::number_in(*range->all("number")[0], -largest, largest, diagnostics_);
  term.highest = rule_text::number_in(*range->all("number")[1], term.lowest, largest, diagnostics_);
}

void TermLowering::read_switch(const Node& line, Term& term) {
  const std::size_t errors = diagnostics_.error_count();
  const Node& on = *line.part("factor");
  term.kind = TermKind::choice;
  term.source = factor_of(on).term;
  const Choices choices = type_of(on);
  if (diagnostics_.error_count() > errors) return;
  if (!term.source || choices.empty() || on.has("not")) {
    diagnostics_.report(Code::type_mismatch, on.span,
                        "a switch must be on a term that is yes or no, or one of some choices");
    return;
  }
  rule_text::Names names("choice", {}, diagnostics_);
  for (const std::string& choice : choices) names.mention({choice});
  std::vector<std::optional<Sum>> cases(choices.size());
  Sum otherwise;
  for (const Node* branch : line.all("branch")) {
    const Node* word = branch->part("word");
    const std::optional<std::uint32_t> choice = word != nullptr ? names.use(word->name()) : std::nullopt;
    if (choice && cases[*choice])
      diagnostics_.report(Code::conflicting_values, word->span,
                          fmt::format("'{}' is given twice here", choices[*choice]));
    (choice ? cases[*choice].emplace() : otherwise) = sum_of(*branch->part("sum"));
    expect(term.choices, *branch->part("sum"), "this switch, by its first case,");
  }
  for (std::size_t i = 0; i < cases.size(); ++i) {
    term.cases.push_back(cases[i].value_or(otherwise));
    if (term.cases.back().empty() && diagnostics_.error_count() == errors) {
      diagnostics_
          .report(Code::missing_element, line.part("word")->span,
                  fmt::format("this switch has no case for '{}'", choices[i]))
          .hint("add one, or end with ', otherwise 0'");
    }
  }
}

void TermLowering::read_share(const Declared& declared, Term& term) {
  const Node& line = *declared.line;
  const bool is_first = declared.member == line.part("member");
  const Node& shared = *line.part("word");
  const std::optional<std::uint32_t> source =
      is_first ? names_.use(shared.name()) : names_.find(shared.name().text);
  term.kind = TermKind::share;
  if (source) term.source = declared_[*source].id;
  if (source && is_first && !type_of(*source).empty())
    diagnostics_.report(Code::type_mismatch, shared.span, "only a number can be shared");
  for (const Declared& other : declared_) {
    if (other.line == &line) term.fellows.push_back(other.id);
  }
  if (const Node* worth = declared.member->part("number"))
    term.initial = rule_text::number_in(*worth, 0, largest, diagnostics_);
  const Node* every = line.part("amount");
  term.every = !is_first          ? network_.terms[term.fellows.front()].every
               : every != nullptr ? rule_text::time_in(*every, diagnostics_)
                                  : usual_sharing;
  if (is_first && every != nullptr && term.every < std::chrono::seconds(1))
    diagnostics_.report(Code::bad_value, every->span, "a term cannot be shared anew more than once a second");
}

void TermLowering::define(std::uint32_t index) {
  const Declared& declared = declared_[index];
  Term& term = network_.terms[declared.id];
  term.choices = type_of(index);
  if (!term.choices.empty())
    std::tie(term.lowest, term.highest) = std::pair(0.0, static_cast<double>(term.choices.size() - 1));
  if (declared.line == nullptr) {
    term.kind = TermKind::input;
    return;
  }
  const Node& line = *declared.line;
  read_range(line, term);
  if (line.kind == "sharing") return read_share(declared, term);
  if (line.kind == "switching") return read_switch(line, term);
  if (line.kind == "parameter") {
    term.initial = value_for(term, *line.part("value"));
    return;
  }
  term.kind = TermKind::sum;
  term.cases = {sum_of(*line.part("sum"))};
}

Id<Term> TermLowering::add_output(const Node& sum, bool may_be_yes_or_no) {
  const std::size_t errors = diagnostics_.error_count();
  Term term{.kind = TermKind::sum, .cases = {sum_of(sum)}};
  const bool is_yes_or_no = may_be_yes_or_no && type_of(sum) == no_or_yes();
  if (is_yes_or_no) term.highest = 1;
  if (!is_yes_or_no && diagnostics_.error_count() == errors) expect({}, sum, "an output");
  return network_.terms.add(std::move(term));
}

std::optional<Id<Term>> TermLowering::parameter(const XmlValue& name) {
  const std::optional<std::uint32_t> found = names_.use(name);
  if (!found) return std::nullopt;
  const Declared& declared = declared_[*found];
  if (network_.terms[declared.id].kind == TermKind::parameter) return declared.id;
  diagnostics_.report(
      Code::type_mismatch, name.span,
      fmt::format("'{}' is worked out by the network; only a parameter can be set", name.text));
  return std::nullopt;
}

double TermLowering::value_for(const Term& parameter, const Node& value) const {
  const Node* word = value.part("word");
  if (word == nullptr && parameter.choices.empty())
    return rule_text::number_in(value, parameter.lowest, parameter.highest, diagnostics_);
  const auto found = std::ranges::find(parameter.choices, value.name().text);
  if (found != parameter.choices.end()) return static_cast<double>(found - parameter.choices.begin());
  diagnostics_
      .report(Code::type_mismatch, value.span,
              fmt::format("'{}' is {}, and cannot be '{}'", parameter.name, described(parameter.choices),
                          excerpt(value.written())))
      .suggest(value.span, value.written(),
               std::span(parameter.choices)
                   .first(nearest_name(value.written(), parameter.choices) ? parameter.choices.size() : 0));
  return 0;
}

}  // namespace troupe::demeanour
