#pragma once

#include "tests/cli/shell.h"

namespace troupe::testing {

/// Troupe, installed to one prefix and then moved to another.
class Installed : public Shell {
 protected:
  void SetUp() override {
    succeed(
        fmt::format("cmake --install '{}' --prefix \"$PWD/first\"; mv first 'moved prefix'; mkdir elsewhere",
                    program_folder().parent_path().string()));
  }

  /// Runs commands in an empty folder, where `troupe` is the installed one and `$P` is its prefix.
  std::string use(const std::string& commands) const {
    return succeed(fmt::format(R"(source '{}/../tests/compiler.sh'
export P="$PWD/moved prefix"; PATH=$P/bin:$PATH; cd elsewhere
{})",
                               program_folder().string(), commands));
  }

  static bool has_player() { return std::filesystem::exists(program_folder() / "troupe-player"); }
};

}  // namespace troupe::testing
