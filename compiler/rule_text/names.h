#pragma once

#include <set>

#include "compiler/draft/unknown_names.h"

namespace troupe::rule_text {

/// What faults that are already reported have cost.
struct Losses {
  bool any = false;
  std::set<std::string> words;  ///< Of the lines that could not be read, in lower case.
};

/// The declared things of one kind, numbered in the order of their declarations.
class Names {
 public:
  /// A name that may be missing through one of the losses is not reported.
  Names(std::string noun, const Losses& losses, Diagnostics& diagnostics, Code unknown = Code::unknown_name);

  /// A second declaration is reported, and gives nothing.
  std::optional<std::uint32_t> declare(const XmlValue& name);

  /// For what may be declared any number of times.
  std::uint32_t mention(const XmlValue& name);

  std::optional<std::uint32_t> find(const std::string& name) const;

  /// Reports one that is not declared.
  std::optional<std::uint32_t> use(const XmlValue& name, std::string_view advice = "");

  const std::vector<std::string>& all() const { return names_; }

 private:
  std::string noun_;
  Diagnostics& diagnostics_;
  Code code_;
  std::set<std::string> lost_words_;
  std::vector<std::string> names_;
  std::map<std::string, std::pair<std::uint32_t, Span>> places_;
  UnknownNames unknown_;
};

/// That one thing is made of another, and where that is written.
struct Link {
  std::uint32_t to = 0;
  Span span;
};

/// The things, each after those that it links to. A circle is reported with all its links, and broken by
/// dropping one. `relation` joins two names in that message: "is a", or "is made of".
std::vector<std::uint32_t> dependency_order(std::vector<std::vector<Link>>& links,
                                            std::span<const std::string> names, std::string_view relation,
                                            Diagnostics& diagnostics);

}  // namespace troupe::rule_text
