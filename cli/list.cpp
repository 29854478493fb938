#include "cli/workspace.h"
#include "compiler/driver/vocabulary.h"

namespace troupe {

Result<Verdict> list_command(const CommandLine& line) {
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  std::vector<WordList> lists;
  for (const std::string_view kind : vocabulary_kinds) {
    if (line.list_kind.empty() || line.list_kind == kind)
      lists.push_back(words_of_kind(kind, (*workspace)->compiler(), (*workspace)->files()));
  }
  return print_result(line.format == ReportFormat::json ? vocabulary_json(lists) : vocabulary_text(lists));
}

}  // namespace troupe
