#include "runtime/picture/pdf_page.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

#include "runtime/base/descriptors.h"
#include "runtime/base/file_system.h"
#include "runtime/base/limits.h"

namespace troupe {

Result<std::string> pdf_page_as_png(std::string_view pdf, int page) {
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

}  // namespace troupe
