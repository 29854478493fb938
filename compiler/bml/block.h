#pragma once

#include <set>

#include "compiler/aml/lowering.h"
#include "compiler/bml/behaviour.h"
#include "compiler/source/diagnostics.h"

namespace troupe {

/// A time after a sync point of the same block, or after the start of the file.
struct SyncTime {
  std::optional<std::size_t> behaviour;
  std::size_t point = 0;
  Time offset{};
  std::string text;  ///< For messages.
};

/// Two times that are equal, or in order.
struct Tie {
  SyncTime earlier;
  SyncTime later;
  bool equal = true;
  Span span;
};

/// The ties of one behaviour's attributes or of one constraint, which are kept or dropped together.
struct Demand {
  const XmlElement* element = nullptr;
  std::optional<std::size_t> behaviour;
  bool required = false;  ///< By the author, or by something required that names its behaviour.
  bool dropped = false;
  std::vector<Tie> ties;
};

struct Block {
  const XmlElement* element = nullptr;
  std::set<std::string> unperformed;  ///< The ids of extensions that were taken out.
  Time start{};
  Time end{};
  std::vector<Behaviour> behaviours;
  std::vector<Demand> demands;  ///< Those of the behaviours come first, in the same order.
};

/// Reads the ties of a block whose behaviours are planned and whose start is known.
void link_block(Block& block, std::span<const Block> earlier, Diagnostics& diagnostics);

/// Gives the sync points and the block's end their times. What cannot be met is dropped, or is an error if it
/// is required and no estimate of speech is to blame.
void solve_block(Block& block, std::span<const Block> earlier, const Lowering& lowering);

/// How messages name a demand.
std::string name_of(const Demand& demand);

}  // namespace troupe
