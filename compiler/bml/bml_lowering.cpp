#include "compiler/bml/bml_lowering.h"

#include <fmt/core.h>

#include "compiler/bml/block_reading.h"
#include "compiler/bml/cue_writing.h"
#include "compiler/bml/repertoire.h"
#include "compiler/xml/root_name.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

// Solving a block takes time in the square of its size.
constexpr std::size_t most_items_in_block = 1'000;
constexpr std::size_t most_items_in_file = 10'000;

/// The behaviours, constraints and all else below an element.
std::size_t count_elements(const XmlElement& element) {
  std::size_t count = 1;
  for (const XmlElement& child : element.children) {
    if (child.name != "sync" || child.value("ref") != nullptr) count += count_elements(child);
  }
  return count;
}

bool within_limits(std::span<const CheckedBlock> blocks, Diagnostics& diagnostics) {
  std::size_t total = 0;
  for (const CheckedBlock& block : blocks) {
    const std::size_t count = count_elements(*block.element);
    total += count;
    if (count <= most_items_in_block && total <= most_items_in_file) continue;
    diagnostics.report(
        Code::limit_exceeded, block.element->name_span,
        count > most_items_in_block
            ? "this block is past the limit of 1,000 elements; split it, with composition=\"APPEND\""
            : "with this block, the file is past the limit of 10,000 elements");
    return false;
  }
  return true;
}

void gather_behaviours(const XmlElement& holder, std::vector<Behaviour>& behaviours) {
  for (const XmlElement& child : holder.children) {
    if (child.name == "required") {
      gather_behaviours(child, behaviours);
    } else if (child.name != "constraint") {
      behaviours.push_back({&child, holder.name == "required"});
    }
  }
}

void plan_wait(Behaviour& behaviour) {
  const std::optional<Time> duration = behaviour.element->time("duration");
  const std::optional<Time> longest = behaviour.element->time("max-wait");
  behaviour.name_points({"start", "end"});
  behaviour.phases = {
      duration ? fixed_phase(*duration)
               : PhaseLength{Time(), longest.value_or(Time()), longest.value_or(PhaseLength::unbounded)}};
  behaviour.perform = [](const Behaviour& solved) {
    return std::vector<TimedAction>{{WaitAction{solved.length_of(0)}, solved.start()}};
  };
}

void plan_behaviour(Behaviour& behaviour, Repertoire& repertoire) {
  const std::string& name = behaviour.element->name;
  if (name == "gesture" || name == "head") {
    plan_gesture(behaviour, repertoire);
  } else if (name == "pointing" || name == "headDirectionShift" || name.starts_with("gaze")) {
    plan_aim(behaviour, repertoire);
  } else if (name.starts_with("face")) {
    plan_face(behaviour, repertoire);
  } else if (name.starts_with("posture")) {
    plan_posture(behaviour, repertoire);
  } else if (name == "locomotion") {
    plan_locomotion(behaviour, repertoire);
  } else if (name == "wait") {
    plan_wait(behaviour);
  }
  // A length that no performance could hold would overflow the sums.
  for (PhaseLength& phase : behaviour.phases) {
    if (phase.preferred > limits::performance) phase = fixed_phase(limits::performance + Time(1));
  }
}

/// The blocks that are performed. All arrive at once, so one that replaces the others leaves nothing of them.
std::vector<Block> choose_blocks(std::vector<CheckedBlock> checked, std::optional<XmlValue>& character,
                                 Diagnostics& diagnostics) {
  std::vector<Block> blocks;
  for (CheckedBlock& each : checked) {
    const XmlElement& element = *each.element;
    if (!character && !element.text_or("characterId").empty()) character = *element.value("characterId");
    if (character && element.text_or("characterId", character->text) != character->text) {
      diagnostics
          .report(Code::dropped_behaviour, element.value("characterId")->span,
                  fmt::format("this block is dropped: a file moves one character, here '{}'",
                              excerpt(character->text)))
          .hint("give each character a file, and each file a <Script> in a scene");
      continue;
    }
    if (element.text_or("composition") == "REPLACE") {
      for (const Block& replaced : blocks) {
        diagnostics
            .report(Code::dropped_behaviour, replaced.element->name_span,
                    "this block is dropped: a later one replaces it")
            .note(element.value("composition")->span,
                  "the blocks of a file arrive together, so this leaves nothing of it");
      }
      blocks.clear();
    }
    gather_behaviours(element, blocks.emplace_back(Block{&element, std::move(each.unperformed)}).behaviours);
  }
  return blocks;
}

}  // namespace

bool is_bml(std::string_view bytes) {
  const std::string root = root_name(bytes);
  return root == "bml" || is_block_wrapper(root);
}

std::optional<Draft> lower_bml(const Path& path, std::string bytes, const FrontEnd& front_end) {
  Lowering lowering{front_end};
  lowering.draft.program.name = path.stem();
  lowering.draft.program.actors.push_back(figure_of(nullptr, {}, lowering));
  if (add_bml(path, std::move(bytes), BmlCasting::lone_actor, lowering) == nullptr) return std::nullopt;
  return std::move(lowering.draft);
}

const XmlElement* add_bml(const Path& path, std::string bytes, BmlCasting casting, Lowering& lowering) {
  Diagnostics& diagnostics = lowering.diagnostics;
  std::vector<CheckedBlock> checked =
      read_blocks(path, std::move(bytes), lowering.documents, lowering.parameters, diagnostics);
  if (checked.empty() || !within_limits(checked, diagnostics)) return nullptr;
  std::optional<XmlValue> character;
  std::vector<Block> blocks = choose_blocks(std::move(checked), character, diagnostics);
  if (casting == BmlCasting::lone_actor && character) lowering.performer().id = character->text;
  if (casting == BmlCasting::by_character_id &&
      !lowering.choose_actor(character ? &*character : nullptr, *blocks.front().element))
    return nullptr;
  lowering.draft.parts.emplace_back();
  std::vector<Behaviour*> speeches;
  Repertoire repertoire{lowering,
                        {lowering.options.stdlib,
                         {path.parent_path()},
                         blocks.front().element->name_span,
                         lowering.assets,
                         diagnostics},
                        lowering.performer().start,
                        lowering.performer().seated.has_value()};
  for (Block& block : blocks) {
    for (Behaviour& behaviour : block.behaviours) {
      behaviour.element->name == "speech" ? speeches.push_back(&behaviour)
                                          : plan_behaviour(behaviour, repertoire);
    }
  }
  plan_speeches(speeches, lowering);
  Time end{};
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    Block& block = blocks[i];
    if (block.element->text_or("composition") == "APPEND") block.start = end;
    link_block(block, std::span(blocks).first(i), diagnostics);
    solve_block(block, std::span(blocks).first(i), lowering);
    end = std::max(end, block.end);
    if (end <= limits::performance) continue;
    diagnostics.report(Code::limit_exceeded, block.element->name_span,
                       "this block ends past the limit of 24 hours");
    return blocks.front().element;
  }
  write_cues(blocks, lowering);
  return blocks.front().element;
}

}  // namespace troupe
