#pragma once

#include <map>
#include <set>
#include <span>

#include "compiler/source/catalogue.h"
#include "compiler/source/source_file.h"

namespace troupe {

/// A comment's leave for one kind of warning in a part of its file.
struct Allowance {
  Code code = Code::bad_allowance;
  Span name;  ///< Of the code, in the comment.
  Position from;
  Position to;  ///< Exclusive.
  bool used = false;
};

/// The warnings that are not to be reported.
class Allowances {
 public:
  /// One that lies within another for the same code is never used.
  void add(const Allowance& allowance);
  void add_everywhere(std::span<const Code> codes) { everywhere_.insert(codes.begin(), codes.end()); }

  bool holds_everywhere(Code code) const { return everywhere_.contains(code); }
  bool has_comments_for(Code code) const { return outermost_.contains(code); }

  /// Whether a comment covers that place. If so, it counts as used.
  bool use(Code code, const Path& file, Position at);

  const std::vector<Allowance>& all() const { return all_; }

 private:
  std::set<Code> everywhere_;
  std::vector<Allowance> all_;
  /// Places in `all_`, by where they begin. None lies within another, so their ends are in order too.
  std::map<Code, std::map<Path, std::map<Position, std::size_t>>> outermost_;
};

}  // namespace troupe
