#include "compiler/rule_text/names.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"

namespace troupe::rule_text {

Names::Names(std::string noun, const Losses& losses, Diagnostics& diagnostics, Code unknown)
    : noun_(std::move(noun)), diagnostics_(diagnostics), code_(unknown), lost_words_(losses.words) {
  if (losses.any) unknown_.excuse_the_rest();
}

std::uint32_t Names::mention(const XmlValue& name) {
  const auto [place, is_new] =
      places_.try_emplace(name.text, static_cast<std::uint32_t>(names_.size()), name.span);
  if (is_new) names_.push_back(name.text);
  if (is_new && name.span.file != nullptr) unknown_.declare(name.text, name.span);
  return place->second.first;
}

std::optional<std::uint32_t> Names::declare(const XmlValue& name) {
  const auto earlier = places_.find(name.text);
  if (earlier == places_.end()) return mention(name);
  Diagnostic& diagnostic = diagnostics_.report(
      Code::duplicate_id, name.span, fmt::format("the {} '{}' is declared twice", noun_, name.text));
  const Span& first = earlier->second.second;
  first.file != nullptr ? diagnostic.note(first, "it is first declared here")
                        : diagnostic.hint("it is built in");
  // The name that it was meant to have is most likely in use.
  unknown_.excuse_the_rest();
  return std::nullopt;
}

std::optional<std::uint32_t> Names::find(const std::string& name) const {
  const auto found = places_.find(name);
  return found != places_.end() ? std::optional(found->second.first) : std::nullopt;
}

std::optional<std::uint32_t> Names::use(const XmlValue& name, std::string_view advice) {
  const std::optional<std::uint32_t> found = find(name.text);
  if (found || diagnostics_.is_full() || lost_words_.contains(name.text)) return found;
  Diagnostic* diagnostic = unknown_.report(
      code_, name, fmt::format("there is no {} '{}'", noun_, excerpt(name.text)), names_, diagnostics_);
  if (diagnostic != nullptr && diagnostic->fixes.empty() && !advice.empty())
    diagnostic->hint(std::string(advice));
  return found;
}

std::vector<std::uint32_t> dependency_order(std::vector<std::vector<Link>>& links,
                                            std::span<const std::string> names, std::string_view relation,
                                            Diagnostics& diagnostics) {
  enum class Visit : std::uint8_t { not_yet, on_chain, placed };
  struct Position {
    std::uint32_t thing;
    std::size_t link;
  };
  std::vector<Visit> visits(links.size(), Visit::not_yet);
  std::vector<std::uint32_t> order;
  const auto sentence = [&](const Position& at) {
    return fmt::format("'{}' {} '{}'", names[at.thing], relation, names[links[at.thing][at.link].to]);
  };
  for (std::uint32_t first = 0; first < links.size(); ++first) {
    for (std::vector<Position> chain(visits[first] == Visit::not_yet ? 1 : 0, {first, 0}); !chain.empty();) {
      Position& at = chain.back();
      std::vector<Link>& own = links[at.thing];
      visits[at.thing] = at.link < own.size() ? Visit::on_chain : Visit::placed;
      if (at.link == own.size()) {
        order.push_back(at.thing);
        chain.pop_back();
      } else if (const Link link = own[at.link]; visits[link.to] == Visit::placed) {
        ++at.link;
      } else if (visits[link.to] == Visit::not_yet) {
        chain.push_back({link.to, 0});
      } else {
        Diagnostic& diagnostic =
            diagnostics.report(Code::rule_cycle, link.span, sentence(at) + ", which closes a circle");
        for (auto each = std::ranges::find(chain, link.to, &Position::thing);
             each + 1 != chain.end() && !diagnostic.discarded; ++each)
          diagnostic.note(links[each->thing][each->link].span, sentence(*each));
        own.erase(own.begin() + static_cast<std::ptrdiff_t>(at.link));
      }
    }
  }
  return order;
}

}  // namespace troupe::rule_text
