#pragma once

#include <map>
#include <set>

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

namespace troupe {

/// The values of `${name}`, from `-D` and from `<Param>` defaults.
class Parameters {
 public:
  explicit Parameters(const std::map<std::string, std::string>& defines) : values_(defines) {}

  /// Takes the defaults of the root's `<Param>` children, then fills in every value of the tree. What is
  /// put in is text, never markup.
  void fill_in(XmlElement& root, Diagnostics& diagnostics);

  /// Takes back the defaults that have come since `values` were these, so that they reach no other file.
  void return_to(std::map<std::string, std::string> values) { values_ = std::move(values); }

  void note_use(const std::string& name) { used_.insert(name); }
  bool was_used(const std::string& name) const { return used_.contains(name); }
  const std::map<std::string, std::string>& values() const { return values_; }

 private:
  void fill_in_element(XmlElement& element, Diagnostics& diagnostics);
  std::string expand(const XmlValue& value, std::size_t begin, std::size_t end, bool& valid,
                     Diagnostics& diagnostics);

  std::map<std::string, std::string> values_;
  std::set<std::string> used_;
  bool excuses_unset_ = false;  ///< A misspelt <Param> has its own message.
  std::size_t inserted_ = 0;
  std::size_t searched_ = 0;  ///< How far into the present value's source a fault has been sought.
};

}  // namespace troupe
