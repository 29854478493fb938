#pragma once

#include "compiler/demeanour/network_draft.h"

namespace troupe::demeanour {

/// Checks the types of terms, and puts them in an order in which they can be worked out.
class TermLowering {
 public:
  /// Takes the lines that declare or export terms, and passes over the others.
  TermLowering(const rule_text::RuleFiles& files, Network& network, Diagnostics& diagnostics);

  /// A nameless term for an output.
  Id<Term> add_output(const rule_text::Node& sum, bool may_be_yes_or_no);

  /// Reports any other name.
  std::optional<Id<Term>> parameter(const XmlValue& name);

  /// A `value` of the grammar, which must suit the parameter.
  double value_for(const Term& parameter, const rule_text::Node& value) const;

  bool has_parameters() const { return has_parameters_; }

 private:
  /// None where it is a number.
  using Choices = std::vector<std::string>;

  struct Declared {
    const rule_text::Node* line = nullptr;  ///< Null where it is built in.
    const rule_text::Node* member = nullptr;
    std::optional<Choices> type;
    bool is_exported = false;
    Id<Term> id;
  };

  void declare(const rule_text::Node& line);
  void link(const rule_text::Node& node, std::vector<rule_text::Link>& links);
  Choices type_of(std::uint32_t declared);
  Choices type_of(const rule_text::Node& node);
  std::optional<std::pair<Choices, double>> constant(const std::string& word) const;
  void expect(const Choices& wanted, const rule_text::Node& node, std::string_view by);
  Factor factor_of(const rule_text::Node& node);
  Sum sum_of(const rule_text::Node& node);
  void read_range(const rule_text::Node& line, Term& term) const;
  void read_switch(const rule_text::Node& line, Term& term);
  void read_share(const Declared& declared, Term& term);
  void define(std::uint32_t index);

  Network& network_;
  Diagnostics& diagnostics_;
  rule_text::Names names_;
  std::vector<Declared> declared_;
  std::vector<Choices> enumerations_;
  std::map<std::uint32_t, Id<Term>> partners_;  ///< By declared term.
  bool has_parameters_ = false;
};

}  // namespace troupe::demeanour
