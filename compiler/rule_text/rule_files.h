#pragma once

#include "compiler/draft/front_end.h"
#include "compiler/rule_text/names.h"
#include "compiler/rule_text/syntax.h"

namespace troupe::rule_text {

/// The files of one language that a compilation reads, each once. Their spans last as long as this does.
class RuleFiles {
 public:
  explicit RuleFiles(const Language& language) : language_(language) {}

  /// Seeks it beside `folder`, and then in the standard library.
  void import(const XmlValue& name, const Path& folder, const FrontEnd& front_end, std::size_t depth = 0);
  void add(const Path& path, std::string bytes, const FrontEnd& front_end, std::size_t depth = 0);

  /// The lines of each file but its imports. A file comes after those that it imports.
  const std::vector<std::vector<Node>>& files() const { return lines_; }

  /// Whether every file and every line could be read.
  bool is_whole() const { return is_whole_; }
  Losses losses() const;
  bool is_used() const { return !sources_.empty() || !is_whole_; }

 private:
  const Language& language_;
  std::deque<SourceFile> sources_;
  std::set<Path> paths_;
  std::vector<std::vector<Node>> lines_;
  bool is_whole_ = true;
};

}  // namespace troupe::rule_text
