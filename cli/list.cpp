#include "cli/workspace.h"
#include "compiler/driver/vocabulary.h"

namespace troupe {

Result<Verdict> list_command(const CommandLine& line) {
  const Disk disk;
  const EstimatedVoices voices;
  const Compiler compiler({.stdlib = stdlib_folder()}, disk, voices);
  std::vector<WordList> lists;
  for (const std::string_view kind : vocabulary_kinds) {
    if (line.list_kind.empty() || line.list_kind == kind)
      lists.push_back(words_of_kind(kind, compiler, disk));
  }
  return print_result(line.format == ReportFormat::json ? vocabulary_json(lists) : vocabulary_text(lists));
}

}  // namespace troupe
