#pragma once

#include "compiler/draft/front_end.h"

namespace troupe::siml {

/// Checked `<SIML>` elements, each after those that it imports.
using Roots = std::vector<const XmlElement*>;

/// Gathers SIML files with their imports, each file once.
class SimlFiles {
 public:
  explicit SimlFiles(const FrontEnd& front_end) : front_end_(front_end) {}

  /// A failure is reported at `named`, or on the file itself where that has none.
  void read(const Path& path, const Span& named, std::size_t depth = 0);
  void add(const XmlElement& root, std::size_t depth = 0);
  void follow(const XmlElement& import, std::size_t depth = 0);

  const Roots& roots() const { return roots_; }

  /// False where a file or part of one is lost, and may hold what the others refer to.
  bool is_whole() const { return is_whole_; }

 private:
  const FrontEnd& front_end_;
  std::set<Path> seen_;
  Roots roots_;
  bool is_whole_ = true;
};

/// The children of that name, of all the roots in turn.
std::vector<const XmlElement*> gather(const Roots& roots, std::string_view name);

}  // namespace troupe::siml
