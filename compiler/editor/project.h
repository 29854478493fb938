#pragma once

#include "compiler/editor/document.h"
#include "compiler/editor/toolchain.h"

namespace troupe::editor {

/// All the problems of one file, which replace those that it had.
struct Publication {
  std::string uri;
  std::optional<std::int64_t> version;
  std::vector<Problem> problems;
};

/// The open documents. A change only marks what rests on it, so that a burst of changes is checked once.
class Project {
 public:
  /// A text that is no file's is taken to lie in `folder`.
  Project(Toolchain& tools, Path folder);

  /// Opens the document, or replaces its text.
  void put(const std::string& uri, std::shared_ptr<const TextBuffer> buffer, std::int64_t version);
  void close(const std::string& uri);

  /// For a file that has changed on disk.
  void touch(const std::string& uri);

  bool has_news() const { return has_news_; }

  /// Checks what is stale.
  void check();

  /// Checks, and gives what the editor has not yet been told.
  std::vector<Publication> take_news();

  /// From the checks of all documents, without repeats.
  std::vector<Problem> problems_in(const std::string& uri) const;

  const Document* find(const std::string& uri) const;

  /// The open text if there is one, and else the disk's.
  FileText text_of_file(const Path& path) const;

  const std::map<std::string, Document>& documents() const { return documents_; }
  Toolchain& tools() const { return tools_; }

 private:
  void mark_dependants(const Path& real);

  Toolchain& tools_;
  Path folder_;
  std::map<std::string, Document> documents_;
  std::map<std::string, std::vector<Problem>> published_;
  std::set<std::string> checked_;  ///< Since the last news.
  std::size_t untitled_ = 0;
  bool has_news_ = false;
};

}  // namespace troupe::editor
