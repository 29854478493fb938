#include "runtime/picture/pdf_page.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <sstream>

#include "runtime/base/disk_cache.h"
#include "runtime/base/file_system.h"
#include "runtime/base/filter_program.h"
#include "runtime/base/hash.h"

namespace troupe {
namespace {

/// Changes when Poppler does. Empty where it is not installed.
std::string poppler_signature() {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (struct stat status{}; stat((Path(folder) / "pdftoppm").c_str(), &status) == 0)
      return fmt::format("{} {} {}", folder, status.st_size, status.st_mtim.tv_sec);
  }
  return "";
}

Result<std::string> draw_pdf_page(std::string_view pdf, int page) {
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

}  // namespace

Result<std::string> pdf_page_as_png(std::string_view pdf, int page) {
  const std::optional<CacheSettings> settings = default_cache();
  if (!settings) return draw_pdf_page(pdf, page);
  DiskCache cache(*settings, "pages");
  const std::string key = fmt::format("{} {} {}", content_hash(pdf), page, poppler_signature());
  const auto seal_of = [&](const std::string& png) { return content_hash(key + png); };
  const std::string entry = cache.load(key).value_or("");
  if (std::string kept = entry.substr(std::min(seal_of("").size(), entry.size()));
      entry.starts_with(seal_of(kept)))
    return kept;
  Result<std::string> png = draw_pdf_page(pdf, page);
  if (png) cache.store(key, seal_of(*png) + *png);
  return png;
}

}  // namespace troupe
