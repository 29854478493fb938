#include "cli/workspace.h"
#include "compiler/source/explanations.h"

namespace troupe {

Result<Verdict> explain_command(const CommandLine& line) {
  return print_result(line.format == ReportFormat::json ? explanation_json(line.explained)
                                                        : explanation_text(line.explained));
}

}  // namespace troupe
