#pragma once

#include <deque>

#include "compiler/xml/census.h"
#include "compiler/xml/parameters.h"
#include "compiler/xml/schemas.h"

namespace troupe {

/// The XML files of one compilation. It owns them, so their spans and trees last as long as it does.
class Documents {
 public:
  Documents(const Schemas& schemas, Diagnostics& diagnostics)
      : schemas_(schemas), diagnostics_(diagnostics) {}

  /// Reads and checks a document whose root must be one of `roots`. With `parameters`, `${name}` is filled
  /// in. Null where too little of it can be made out.
  const XmlElement* read(const Path& path, std::string bytes, const std::vector<std::string>& roots,
                         Parameters* parameters);

  /// For a language with dialects: the root elements of a file, of which there may be several, as written.
  std::vector<XmlElement> read_unchecked(const Path& path, std::string bytes);

  /// Keeps a file of another language, from which a tree is to be made.
  const SourceFile& keep(const Path& path, std::string bytes) {
    return files_.emplace_back(path, std::move(bytes));
  }

  /// Checks and keeps a tree whose root a schema declares.
  const XmlElement& check(XmlElement root);

  const Schemas& schemas() const { return schemas_; }

  bool has_read(const Path& path) const;

  /// Validates all that was read. It comes last, as the front ends explain a fault better than it can.
  void validate() const;

 private:
  std::vector<XmlElement> read_roots(const Path& path, std::string bytes,
                                     const std::vector<std::string>& roots, std::size_t most_nodes);

  const Schemas& schemas_;
  Diagnostics& diagnostics_;
  Census census_;
  std::deque<SourceFile> files_;
  std::deque<XmlElement> trees_;
};

}  // namespace troupe
