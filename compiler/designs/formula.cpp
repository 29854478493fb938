#include "compiler/designs/formula.h"

#include <fmt/core.h>

#include <charconv>
#include <numbers>

#include "runtime/base/limits.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

using Arguments = std::span<const double>;

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr double largest_value = 1e9;

double by_channel(double first, double second, const std::function<double(double, double)>& combine) {
  double code = 0;
  for (const double unit : {65536.0, 256.0, 1.0}) {
    const auto channel = [&](double colour) { return std::fmod(std::floor(colour / unit), 256); };
    code += unit * std::clamp(std::round(combine(channel(first), channel(second))), 0.0, 255.0);
  }
  return code;
}

double nth(double index, Arguments choices) {
  const auto count = static_cast<double>(choices.size());
  const double place = std::floor(index) - count * std::floor(index / count);
  return place >= 0 && place < count ? choices[static_cast<std::size_t>(place)] : choices.front();
}

struct FormulaFunction {
  std::string_view name;
  std::size_t fewest;
  std::size_t most;
  double (*apply)(Arguments, const FormulaScope&);
};

constexpr std::array<FormulaFunction, 14> formula_functions = {{
    {"min", 2, 99, [](Arguments x, const FormulaScope&) { return std::ranges::min(x); }},
    {"max", 2, 99, [](Arguments x, const FormulaScope&) { return std::ranges::max(x); }},
    {"abs", 1, 1, [](Arguments x, const FormulaScope&) { return std::abs(x[0]); }},
    {"floor", 1, 1, [](Arguments x, const FormulaScope&) { return std::floor(x[0]); }},
    {"round", 1, 1, [](Arguments x, const FormulaScope&) { return std::round(x[0]); }},
    {"sqrt", 1, 1, [](Arguments x, const FormulaScope&) { return std::sqrt(x[0]); }},
    {"sin", 1, 1, [](Arguments x, const FormulaScope&) { return std::sin(x[0] * radians_per_degree); }},
    {"cos", 1, 1, [](Arguments x, const FormulaScope&) { return std::cos(x[0] * radians_per_degree); }},
    {"atan", 2, 2,
     [](Arguments x, const FormulaScope&) { return std::atan2(x[0], x[1]) / radians_per_degree; }},
    {"random", 2, 2,
     [](Arguments x, const FormulaScope& scope) { return std::lerp(x[0], x[1], scope.chance()); }},
    {"pick", 1, 99,
     [](Arguments x, const FormulaScope& scope) {
       return nth(scope.chance() * static_cast<double>(x.size()), x);
     }},
    {"nth", 2, 99, [](Arguments x, const FormulaScope&) { return nth(x[0], x.subspan(1)); }},
    {"mix", 3, 3,
     [](Arguments x, const FormulaScope&) {
       return by_channel(x[0], x[1], [&](double a, double b) { return std::lerp(a, b, x[2]); });
     }},
    {"shade", 2, 2,
     [](Arguments x, const FormulaScope&) {
       return by_channel(x[0], 0, [&](double a, double) { return a * x[1]; });
     }},
}};

struct FormulaOperator {
  std::string_view sign;
  int binding;
  double (*apply)(double, double);
};

// A longer sign stands before any that it begins with.
constexpr std::array<FormulaOperator, 13> formula_operators = {{
    {"or", 1, [](double a, double b) { return a != 0 || b != 0 ? 1.0 : 0.0; }},
    {"and", 2, [](double a, double b) { return a != 0 && b != 0 ? 1.0 : 0.0; }},
    {"==", 3, [](double a, double b) { return a == b ? 1.0 : 0.0; }},
    {"!=", 3, [](double a, double b) { return a != b ? 1.0 : 0.0; }},
    {">=", 3, [](double a, double b) { return a >= b ? 1.0 : 0.0; }},
    {"<=", 3, [](double a, double b) { return a <= b ? 1.0 : 0.0; }},
    {">", 3, [](double a, double b) { return a > b ? 1.0 : 0.0; }},
    {"<", 3, [](double a, double b) { return a < b ? 1.0 : 0.0; }},
    {"+", 4, [](double a, double b) { return a + b; }},
    {"-", 4, [](double a, double b) { return a - b; }},
    {"*", 5, [](double a, double b) { return a * b; }},
    {"/", 5, [](double a, double b) { return a / b; }},
    {"%", 5, [](double a, double b) { return a - b * std::floor(a / b); }},
}};

/// Works a value out as it reads, since a set has thousands of short formulas and few are read twice.
class FormulaReader {
 public:
  FormulaReader(const XmlValue& source, const FormulaScope& scope, Diagnostics& diagnostics)
      : source_(source), text_(source.text), scope_(scope), diagnostics_(diagnostics) {}

  std::vector<double> read() {
    std::vector<double> values = list();
    if (skip_spaces(); at_ < text_.size()) fail(at_, 1, "a comma or a sign such as + is expected here");
    if (!std::ranges::all_of(values, [](double value) { return std::abs(value) <= largest_value; }))
      fail(0, text_.size(), "this has no value that can be used; look for a division by zero");
    return has_failed_ ? std::vector<double>() : values;
  }

 private:
  Diagnostic* fail(std::size_t from, std::size_t length, std::string message) {
    if (std::exchange(has_failed_, true)) return nullptr;
    at_ = text_.size();
    return &diagnostics_.report(Code::bad_formula, from < at_ ? source_.part(from, length) : source_.span,
                                std::move(message));
  }

  void skip_spaces() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

  std::string_view word() const {
    const auto is_letter = [](char c) {
      return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
    };
    const std::string_view rest = text_.substr(at_);
    return {rest.begin(), std::ranges::find_if_not(rest, is_letter)};
  }

  bool take(std::string_view sign) {
    skip_spaces();
    const bool is_there = sign.front() >= 'a' ? word() == sign : text_.substr(at_).starts_with(sign);
    if (is_there) at_ += sign.size();
    return is_there;
  }

  void expect(std::string_view sign) {
    if (!take(sign)) fail(at_, 1, fmt::format("'{}' is expected here", sign));
  }

  std::vector<double> list() {
    std::vector<double> values = {choice()};
    while (take(",")) values.push_back(choice());
    return values;
  }

  double choice() {
    const double condition = sum(1);
    if (!take("?")) return condition;
    ++depth_;
    const double then = choice();
    expect(":");
    const double otherwise = choice();
    --depth_;
    return condition != 0 ? then : otherwise;
  }

  double sum(int least_binding) {
    if (++depth_ > limits::nesting) fail(0, text_.size(), "this formula is past the limit of 64 levels");
    double value = has_failed_ ? 0 : term();
    while (true) {
      const auto* found = std::ranges::find_if(formula_operators, [&](const FormulaOperator& each) {
        return each.binding >= least_binding && take(each.sign);
      });
      if (found == formula_operators.end()) break;
      value = found->apply(value, sum(found->binding + 1));
    }
    --depth_;
    return value;
  }

  double term() {
    if (take("-")) return -sum(6);
    if (take("not")) return sum(3) == 0 ? 1 : 0;
    if (take("#")) return colour();
    if (take("(")) {
      const double value = choice();
      expect(")");
      return value;
    }
    const std::string_view name = word();
    if (!name.empty() && name.front() > '9') return named(name);
    double number = 0;
    const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), number);
    at_ = static_cast<std::size_t>(end - text_.data());
    if (error != std::errc()) fail(at_, 1, "a number, a name or a colour is expected here");
    return number;
  }

  double colour() {
    const std::string_view digits = word();
    std::uint32_t code = 0;
    const char* end = digits.data() + digits.size();
    const std::size_t from = std::exchange(at_, at_ + digits.size()) - 1;
    if (digits.size() != 6 || std::from_chars(digits.data(), end, code, 16).ptr != end)
      fail(from, digits.size() + 1, "a colour has six digits, as in #d2a46f");
    return code;
  }

  double named(std::string_view name) {
    const std::size_t from = std::exchange(at_, at_ + name.size());
    const auto unknown = [&](std::string_view kind, const std::vector<std::string>& known) {
      if (Diagnostic* diagnostic =
              fail(from, name.size(), fmt::format("there is no {} '{}'", kind, excerpt(name))))
        diagnostic->suggest(source_.part(from, name.size()), name, known);
      return 0.0;
    };
    if (!take("(")) {
      const std::optional<double> value = scope_.value_of(name);
      return value ? *value : unknown("value or colour", scope_.names());
    }
    const auto* function = std::ranges::find(formula_functions, name, &FormulaFunction::name);
    if (function == formula_functions.end())
      return unknown("function", map_to_vector(formula_functions,
                                               [](const auto& each) { return std::string(each.name); }));
    const std::vector<double> arguments = list();
    expect(")");
    if (arguments.size() < function->fewest || arguments.size() > function->most)
      fail(from, name.size(), fmt::format("{} cannot take {} values", name, arguments.size()));
    return has_failed_ ? 0 : function->apply(arguments, scope_);
  }

  const XmlValue& source_;
  std::string_view text_;
  const FormulaScope& scope_;
  Diagnostics& diagnostics_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  bool has_failed_ = false;
};

}  // namespace

std::vector<double> evaluate(const XmlValue& formulas, const FormulaScope& scope, Diagnostics& diagnostics) {
  return FormulaReader(formulas, scope, diagnostics).read();
}

}  // namespace troupe
