#include "runtime/picture/pdf_page.h"

#include <fmt/core.h>

#include "runtime/base/filter_program.h"

namespace troupe {

Result<std::string> pdf_page_as_png(std::string_view pdf, int page) {
  constexpr unsigned most_seconds = 60;
  constexpr int no_such_page = 99;
  Result<std::optional<FilterRun>> run = run_filter(
      {"pdftoppm", "-png", "-singlefile", "-cropbox", "-scale-to", "2560", "-f", std::to_string(page), "-"},
      pdf, most_seconds);
  if (!run) return run.error();
  if (!*run) return machine_error("a page of a PDF file needs the program pdftoppm; install poppler-utils");
  if ((*run)->status == no_such_page) return Error{fmt::format("it has no page {}", page)};
  if ((*run)->status != 0)
    return Error{"it is not a PDF file that can be read; it may be damaged, or need a password"};
  return std::move((*run)->output);
}

}  // namespace troupe
