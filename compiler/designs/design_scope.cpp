#include "compiler/designs/design_scope.h"

#include <fmt/core.h>

#include "runtime/base/text.h"

namespace troupe {
namespace {

XmlValue slice_of(const XmlValue& whole, std::string_view part) {
  return {std::string(part),
          whole.part(static_cast<std::size_t>(part.data() - whole.text.data()), part.size())};
}

}  // namespace

DesignScope::Level::Level(DesignScope& scope, bool is_design)
    : scope_(scope), size_(scope.values_.size()), first_seen_(scope.first_seen_) {
  if (is_design) scope.first_seen_ = size_;
}

DesignScope::Level::~Level() {
  scope_.values_.resize(size_);
  scope_.first_seen_ = first_seen_;
}

DesignScope::DesignScope(Diagnostics& diagnostics) : diagnostics_(diagnostics) {
  formulas_.value_of = [this](std::string_view name) -> std::optional<double> {
    for (std::size_t i = values_.size(); i-- > first_seen_;) {
      if (values_[i].first == name) return values_[i].second;
    }
    const auto found = common_.find(name);
    return found != common_.end() ? std::optional(found->second) : std::nullopt;
  };
  formulas_.names = [this] {
    std::vector<std::string> names;
    for (const auto& each : std::span(values_).subspan(first_seen_)) names.emplace_back(each.first);
    for (const auto& each : common_) names.push_back(each.first);
    return names;
  };
  formulas_.chance = [this] { return chances_.uniform(draws_++); };
}

Diagnostic* DesignScope::report(Code code, const Span& span, std::string message) {
  return reported_.emplace(span.file, span.begin).second
             ? &diagnostics_.report(code, span, std::move(message))
             : nullptr;
}

std::vector<double> DesignScope::values(const XmlValue* formulas, std::size_t fewest, std::size_t most) {
  if (formulas == nullptr || reported_.contains({formulas->span.file, formulas->span.begin})) return {};
  std::vector<double> found = evaluate(*formulas, formulas_, diagnostics_);
  if (found.empty()) reported_.emplace(formulas->span.file, formulas->span.begin);
  if (found.size() >= fewest && found.size() <= most) return found;
  report(Code::bad_formula, formulas->span,
         most == 1 ? fmt::format("this takes one value, not {}", found.size())
                   : fmt::format("this takes {}{} values with commas between, not {}",
                                 fewest < most ? "up to " : "", most, found.size()));
  return {};
}

double DesignScope::exact(const XmlElement& element, std::string_view name, double otherwise) {
  const std::vector<double> found = values(element.value(name), 1, 1);
  return found.empty() ? otherwise : found.front();
}

float DesignScope::number(const XmlElement& element, std::string_view name, float otherwise) {
  return static_cast<float>(exact(element, name, otherwise));
}

Vector3 DesignScope::point(const XmlElement& element, std::string_view name, const Vector3& otherwise) {
  const std::vector<double> found = values(element.value(name), 3, 3);
  return found.empty() ? otherwise : Vector3(Eigen::Vector3d(found.data()).cast<float>());
}

Colour DesignScope::colour(const XmlElement& element, std::string_view name, Colour otherwise) {
  constexpr double white = 0xffffff;
  return {static_cast<std::uint32_t>(std::clamp(exact(element, name, otherwise.code), 0.0, white))};
}

Vector3 DesignScope::size(const XmlElement& element, const Vector3& otherwise) {
  const std::vector<double> found = values(element.value("size"), 1, 3);
  if (found.empty()) return otherwise;
  if (std::ranges::min(found) < 0)
    report(Code::bad_formula, element.value("size")->span, "a size is never negative");
  return Eigen::Vector3d(found[0], found[1 % found.size()], found[2 % found.size()]).cwiseAbs().cast<float>();
}

std::string DesignScope::filled_in(const XmlValue& name, std::string_view id) {
  std::string text;
  std::string_view rest = name.text;
  for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const std::size_t close = rest.find('}', open);
    if (close == std::string_view::npos) break;
    const XmlValue inner = slice_of(name, rest.substr(open + 1, close - open - 1));
    if (inner.text == "id" && id.empty()) return "";
    text += rest.substr(0, open);
    if (inner.text == "id") {
      text += id;
    } else if (const std::vector<double> value = values(&inner, 1, 1); !value.empty()) {
      text += fmt::format("{:g}", value.front());
    }
    rest.remove_prefix(close + 1);
  }
  return text.append(rest);
}

std::vector<std::pair<XmlValue, double>> DesignScope::options(const XmlElement& element) {
  std::vector<std::pair<XmlValue, double>> given;
  const XmlValue* with = element.value("with");
  if (with == nullptr) return given;
  for (std::string_view rest = with->text; !trim(rest).empty();) {
    const std::string_view item = rest.substr(0, rest.find(';'));
    rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    const std::size_t sign = item.find('=');
    if (sign == std::string_view::npos || trim(item.substr(0, sign)).empty()) {
      report(Code::bad_formula, with->span, "options are written as in with=\"shelves=4; lit=1\"");
      break;
    }
    const XmlValue formula = slice_of(*with, item.substr(sign + 1));
    if (const std::vector<double> value = values(&formula, 1, 1); !value.empty())
      given.emplace_back(slice_of(*with, trim(item.substr(0, sign))), value.front());
  }
  return given;
}

}  // namespace troupe
