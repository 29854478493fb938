#include "runtime/picture/pdf_page.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <sstream>
#include <vector>

#include "runtime/base/descriptors.h"
#include "runtime/base/disk_cache.h"
#include "runtime/base/file_system.h"
#include "runtime/base/hash.h"
#include "runtime/base/limits.h"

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
  constexpr rlimit most_seconds{60, 60};
  constexpr int no_such_page = 99;
  const Descriptor input(memfd_create("pdf", MFD_CLOEXEC));
  const Descriptor output(memfd_create("png", MFD_CLOEXEC));
  if (!input || !output || !write_whole(input.number(), pdf))
    return system_error("hold a PDF file in memory");
  lseek(input.number(), 0, SEEK_SET);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  std::vector<std::string> words = {"pdftoppm", "-png", "-singlefile",        "-cropbox", "-scale-to",
                                    "2560",     "-f",   std::to_string(page), "-"};
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int failure = posix_spawnp(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0)
    return machine_error("a page of a PDF file needs the program pdftoppm; install poppler-utils");
  prlimit(child, RLIMIT_CPU, &most_seconds, nullptr);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFEXITED(status) && WEXITSTATUS(status) == no_such_page)
    return Error{fmt::format("it has no page {}", page)};
  if (status != 0)
    return Error{"it is not a PDF file that can be read; it may be damaged, or need a password"};
  lseek(output.number(), 0, SEEK_SET);
  return read_descriptor(output.number(), "the page", limits::asset_bytes);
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
