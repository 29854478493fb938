#pragma once

#include <mutex>
#include <set>

#include "player/preview/options.h"
#include "player/simulation/live_group.h"

namespace troupe::preview {

/// The group of a file that is being edited. One thread may call `follow` while another calls the rest.
class GroupRun {
 public:
  GroupRun(const Compiler& compiler, const Options& options) : compiler_(compiler), options_(options) {}

  /// Where the program's SIML has changed, runs it from its start to the moment that the old one had reached.
  Result<> follow(const Program& program);

  std::shared_ptr<const GroupSnapshot> after(Time elapsed);
  Result<> obey(const GroupCommand& command);

  /// It replaces no file but one that it has saved itself. With `text`, that is saved in place of its own
  /// group.
  Result<> save(const Path& path, std::optional<Result<std::string>> text = {});

 private:
  const Compiler& compiler_;
  const Options& options_;
  std::string source_;
  std::mutex mutex_;  ///< Guards the rest.
  std::set<Path> saved_;
  std::unique_ptr<LiveGroup> group_;
  std::shared_ptr<const GroupSnapshot> snapshot_;  ///< Null where the group has changed since.
};

}  // namespace troupe::preview
