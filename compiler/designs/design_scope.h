#pragma once

#include <set>

#include "compiler/designs/formula.h"
#include "runtime/base/random.h"
#include "runtime/figure/colour.h"

namespace troupe {

/// The named values of the designs that are being built, and the reading of attributes by them. An attribute
/// with a slip is reported once, however often it is repeated, and then counts as left out.
class DesignScope {
 public:
  explicit DesignScope(Diagnostics& diagnostics);
  DesignScope(const DesignScope&) = delete;
  DesignScope& operator=(const DesignScope&) = delete;

  /// Forgets the values that were given after it was made.
  class Level {
   public:
    /// A design sees none of the values of what uses it.
    explicit Level(DesignScope& scope, bool is_design = false);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level();

   private:
    DesignScope& scope_;
    std::size_t size_;
    std::size_t first_seen_;
  };

  void give(std::string_view name, double value) { values_.emplace_back(name, value); }
  void give_everywhere(const std::string& name, double value) { common_[name] = value; }

  /// Empty where the attribute is left out, or has too few or too many values.
  std::vector<double> values(const XmlValue* formulas, std::size_t fewest, std::size_t most);

  double exact(const XmlElement& element, std::string_view name, double otherwise);
  float number(const XmlElement& element, std::string_view name, float otherwise);
  Vector3 point(const XmlElement& element, std::string_view name, const Vector3& otherwise = Vector3::Zero());
  Colour colour(const XmlElement& element, std::string_view name, Colour otherwise);

  /// Of two values, the first is the depth too; one is all three.
  Vector3 size(const XmlElement& element, const Vector3& otherwise = Vector3::Zero());

  /// With each formula in braces worked out, and `{id}` replaced.
  std::string filled_in(const XmlValue& name, std::string_view id);

  /// What `with` gives, by the options' names.
  std::vector<std::pair<XmlValue, double>> options(const XmlElement& element);

  /// Null where that span has had its message.
  Diagnostic* report(Code code, const Span& span, std::string message);

 private:
  Diagnostics& diagnostics_;
  FormulaScope formulas_;
  std::map<std::string, double, std::less<>> common_;
  std::vector<std::pair<std::string_view, double>> values_;
  std::size_t first_seen_ = 0;
  RandomStream chances_{0, "", "scenery"};
  std::int64_t draws_ = 0;
  std::set<std::pair<const SourceFile*, std::size_t>> reported_;
};

}  // namespace troupe
