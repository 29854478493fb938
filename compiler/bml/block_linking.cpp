#include <fmt/core.h>

#include "compiler/bml/block.h"
#include "compiler/bml/dialects.h"
#include "compiler/bml/sync_reference.h"
#include "compiler/draft/unknown_names.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"

namespace troupe {
namespace {

std::optional<std::size_t> behaviour_named(const Block& block, const std::string& id) {
  for (std::size_t i = 0; i < block.behaviours.size(); ++i) {
    const XmlValue* own = block.behaviours[i].element->value("id");
    if (own != nullptr && own->text == id) return i;
  }
  return std::nullopt;
}

std::optional<SyncTime> point_named(const Behaviour& behaviour, std::string_view name) {
  if (const auto point = std::ranges::find(behaviour.points, name, &SyncPoint::name);
      point != behaviour.points.end())
    return SyncTime{.point = static_cast<std::size_t>(point - behaviour.points.begin())};
  const auto mark = std::ranges::find(behaviour.marks, name, &Mark::name);
  if (mark == behaviour.marks.end()) return std::nullopt;
  return SyncTime{.offset = mark->time,
                  .text = fmt::format(" ({} into the speech)", format_time(mark->time))};
}

class BlockLinker {
 public:
  BlockLinker(Block& block, std::span<const Block> earlier, Diagnostics& diagnostics)
      : block_(block), earlier_(earlier), diagnostics_(diagnostics) {}

  void link() {
    for (std::size_t i = 0; i < block_.behaviours.size(); ++i) link_behaviour(i);
    link_constraints(*block_.element, false);
    remarks_.report(diagnostics_);
  }

 private:
  void link_behaviour(std::size_t index) {
    const Behaviour& behaviour = block_.behaviours[index];
    const XmlElement& element = *behaviour.element;
    Demand& demand =
        block_.demands.emplace_back(Demand{&element, index, behaviour.required, behaviour.dropped});
    check_id(index);
    const auto tie = [&](std::string_view name, const XmlValue* written) {
      std::optional<SyncTime> own = written != nullptr ? point_named(behaviour, name) : std::nullopt;
      if (!own) return;
      own->behaviour = index;
      own->text = excerpt(fmt::format("{}:{}", behaviour.id(), name)) + own->text;
      if (std::optional<SyncTime> other = resolve(*written, demand))
        demand.ties.push_back({std::move(*own), std::move(*other), true, written->span});
    };
    for (const SyncPoint& point : behaviour.points) tie(point.name, element.value(point.name));
    if (const XmlElement* text = element.child("text")) {
      for (const XmlElement& mark : text->children) tie(mark.text_or("id"), mark.value("ref"));
    }
  }

  void check_id(std::size_t index) {
    const XmlValue* id = block_.behaviours[index].element->value("id");
    if (id == nullptr) return;
    if (id->text == "bml") {
      diagnostics_.report(Code::duplicate_id, id->span,
                          "'bml' names the block itself, so a behaviour needs another id");
    } else if (const std::size_t first = *behaviour_named(block_, id->text); first != index) {
      diagnostics_
          .report(Code::duplicate_id, id->span,
                  fmt::format("the id '{}' is already taken", excerpt(id->text)))
          .note(block_.behaviours[first].element->value("id")->span, "it is first given here");
    }
  }

  void link_constraints(const XmlElement& holder, bool required) {
    for (const XmlElement& child : holder.children) {
      if (child.name == "required") link_constraints(child, true);
      if (child.name != "constraint") continue;
      for (const XmlElement& relation : child.children) {
        if (!relation.faulty) link_relation(relation, required);
      }
    }
  }

  void link_relation(const XmlElement& relation, bool required) {
    Demand& demand = block_.demands.emplace_back(Demand{&relation, std::nullopt, required});
    const bool equal = relation.name == "synchronize";
    if (relation.children.empty()) return;
    const std::optional<SyncTime> anchor =
        resolve(*(equal ? relation.children[0] : relation).value("ref"), demand);
    for (const XmlElement& sync : std::span(relation.children).subspan(equal ? 1 : 0)) {
      const XmlValue& written = *sync.value("ref");
      const std::optional<SyncTime> time = resolve(written, demand);
      if (!anchor || !time) continue;
      demand.ties.push_back(relation.name == "before" ? Tie{*time, *anchor, false, written.span}
                                                      : Tie{*anchor, *time, equal, written.span});
    }
  }

  /// Drops the demand where there is no such time.
  std::optional<SyncTime> resolve(const XmlValue& written, Demand& demand) {
    const std::optional<SyncReference> reference = read_sync_reference(written, diagnostics_);
    std::optional<SyncTime> time = reference ? find_time(*reference, demand) : std::nullopt;
    if (!time) {
      demand.dropped = true;
      return std::nullopt;
    }
    time->offset += reference->offset;
    time->text = excerpt(written.text) + time->text;
    return time;
  }

  std::optional<SyncTime> find_time(const SyncReference& reference, const Demand& demand) {
    if (reference.owner.text.empty()) return SyncTime{.offset = block_.start};
    const Block* block = find_block(reference, demand);
    if (block == nullptr) return std::nullopt;
    const bool own_block = block == &block_;
    const std::optional<std::size_t> index = behaviour_named(*block, reference.owner.text);
    if (!index) return find_block_time(reference, *block, demand);
    const Behaviour& behaviour = block->behaviours[*index];
    if (behaviour.dropped) {
      // One of this block has had its error already.
      if (!own_block) report_absent(demand, reference.owner, "was dropped");
      return std::nullopt;
    }
    std::optional<SyncTime> time = find_point(behaviour, reference.point);
    if (time && own_block) time->behaviour = index;
    if (time && !own_block) time = SyncTime{.offset = behaviour.points[time->point].time + time->offset};
    return time;
  }

  const Block* find_block(const SyncReference& reference, const Demand& demand) {
    const std::string& id = reference.block.text;
    if (id.empty() || id == block_.element->text_or("id")) return &block_;
    for (const Block& block : earlier_ | std::views::reverse) {
      if (block.element->text_or("id") == id) return &block;
    }
    if (behaviour_named(block_, id)) {
      diagnostics_
          .report(Code::bad_time, reference.point.span,
                  fmt::format("'{}' is a behaviour, so its point '{}' ends the reference", excerpt(id),
                              excerpt(reference.owner.text)))
          .hint("repeated strokes have no numbers; add an offset to 'stroke', or use 'strokeEnd'");
    } else {
      report_absent(demand, reference.block, "is no earlier block of this file");
    }
    return nullptr;
  }

  /// For an owner that is no behaviour of the block: `bml:start`, or the start or end of an earlier block.
  std::optional<SyncTime> find_block_time(const SyncReference& reference, const Block& named,
                                          const Demand& demand) {
    const XmlValue& owner = reference.owner;
    const Block* block = owner.text == "bml" || owner.text == named.element->text_or("id") ? &named : nullptr;
    for (const Block& other : earlier_) {
      if (reference.block.text.empty() && other.element->text_or("id") == owner.text) block = &other;
    }
    if (block != nullptr && reference.point.text == "start") return SyncTime{.offset = block->start};
    if (block != nullptr && block != &block_ && reference.point.text == "end")
      return SyncTime{.offset = block->end};
    if (block != nullptr) {
      diagnostics_.report(Code::unknown_point, reference.point.span,
                          "a block's points are 'start' and, from a later block, 'end'");
    } else if (named.unperformed.contains(owner.text)) {
      report_absent(demand, owner, "is not performed");
    } else {
      std::vector<std::string> ids;
      ids.reserve(named.behaviours.size());
      for (const Behaviour& behaviour : named.behaviours) {
        ids.push_back(behaviour.id());
        const XmlValue* id = behaviour.element->value("id");
        id != nullptr ? unknown_ids_.declare(id->text, id->span) : unknown_ids_.excuse_the_rest();
      }
      unknown_ids_.report(Code::unknown_id, owner,
                          fmt::format("no behaviour has the id '{}'", excerpt(owner.text)), ids,
                          diagnostics_);
    }
    return std::nullopt;
  }

  std::optional<SyncTime> find_point(const Behaviour& behaviour, const XmlValue& name) {
    if (std::optional<SyncTime> time = point_named(behaviour, name.text)) return time;
    const std::string_view standard = standard_point(behaviour.element->name, name.text);
    if (std::optional<SyncTime> time = point_named(behaviour, standard)) {
      remarks_.add(Code::bml_dialect, name.span,
                   fmt::format("the point '{}' is read as '{}'", name.text, standard));
      return time;
    }
    std::vector<std::string> names;
    names.reserve(behaviour.points.size());
    for (const SyncPoint& point : behaviour.points) names.emplace_back(point.name);
    for (const Mark& mark : behaviour.marks) names.push_back(mark.name);
    UnknownNames& unknown = unknown_points_[&behaviour];
    if (const XmlElement* text = behaviour.element->child("text")) {
      for (const XmlElement& mark : text->children) {
        if (const XmlValue* id = mark.value("id")) unknown.declare(id->text, id->span);
      }
    }
    unknown.report(Code::unknown_point, name,
                   fmt::format("the {} '{}' has no point '{}'", behaviour.element->name,
                               excerpt(behaviour.id()), excerpt(name.text)),
                   names, diagnostics_);
    return std::nullopt;
  }

  void report_absent(const Demand& demand, const XmlValue& name, std::string_view state) {
    if (demand.dropped) return;
    diagnostics_.report(
        demand.required ? Code::unknown_id : Code::dropped_behaviour, name.span,
        fmt::format("{} is {} it is timed by '{}', which {}", name_of(demand),
                    demand.required ? "required, but" : "dropped:", excerpt(name.text), state));
  }

  Block& block_;
  std::span<const Block> earlier_;
  Diagnostics& diagnostics_;
  Remarks remarks_;
  UnknownNames unknown_ids_;
  std::map<const Behaviour*, UnknownNames> unknown_points_;
};

}  // namespace

std::string name_of(const Demand& demand) {
  return demand.behaviour ? fmt::format("'{}'", excerpt(demand.element->text_or("id")))
                          : fmt::format("this <{}>", demand.element->name);
}

void link_block(Block& block, std::span<const Block> earlier, Diagnostics& diagnostics) {
  BlockLinker(block, earlier, diagnostics).link();
}

}  // namespace troupe
