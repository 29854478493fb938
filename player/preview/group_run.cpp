#include "player/preview/group_run.h"

#include <fmt/core.h>

#include "runtime/base/output_file.h"

namespace troupe::preview {
namespace {

Result<> catch_up(LiveGroup& group, Time time, double speed) {
  constexpr Time stride = std::chrono::minutes(1);
  for (Time left = time; left > Time(); left = time - group.snapshot().time)
    group.advance(std::min(left, stride));
  return group.obey(group_command::SetSpeed{speed});
}

}  // namespace

Result<> GroupRun::follow(const Program& program) {
  const bool has_group = program.society && !program.society->groups.empty();
  std::unique_ptr<LiveGroup> group;
  if (has_group && program.society->source == source_) return {};
  if (has_group) {
    const std::shared_ptr<const GroupSnapshot> before = after(Time());
    Result<std::unique_ptr<LiveGroup>> made =
        LiveGroup::create(program, options_.group, options_.mode, compiler_);
    if (!made) return made.error();
    group = std::move(*made);
    const std::optional<Time>& opening = options_.picture.at;
    Result<> caught = before ? catch_up(*group, before->time, before->speed)
                             : catch_up(*group, opening.value_or(Time()), opening ? 0 : 1);
    if (!caught) return caught;
  }
  source_ = has_group ? program.society->source : "";
  const std::scoped_lock lock(mutex_);
  group_ = std::move(group);
  snapshot_.reset();
  return {};
}

std::shared_ptr<const GroupSnapshot> GroupRun::after(Time elapsed) {
  const std::scoped_lock lock(mutex_);
  if (!group_ || (snapshot_ && (snapshot_->speed == 0 || elapsed == Time()))) return snapshot_;
  group_->advance(elapsed);
  snapshot_ = std::make_shared<const GroupSnapshot>(group_->snapshot());
  return snapshot_;
}

Result<> GroupRun::obey(const GroupCommand& command) {
  const std::scoped_lock lock(mutex_);
  snapshot_.reset();
  return group_ ? group_->obey(command) : Error{"there is no group"};
}

Result<> GroupRun::save(const Path& path, std::optional<Result<std::string>> text) {
  const std::scoped_lock lock(mutex_);
  if (!group_) return Error{"there is no group"};
  if (extension_of(path) != ".siml") return Error{"a group is saved under a name that ends in .siml"};
  if (Disk().kind(path) != PathKind::missing && !saved_.contains(real_path(path)))
    return Error{fmt::format("'{}' is there already; choose another name", path.string())};
  if (!text) text = group_->saved();
  Result<> written = *text ? write_file(path, **text) : text->error();
  if (written) saved_.insert(real_path(path));
  return written;
}

}  // namespace troupe::preview
