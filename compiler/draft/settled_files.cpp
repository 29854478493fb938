#include "compiler/draft/settled_files.h"

namespace troupe {
namespace {

/// Two threads may both make a value, but neither waits for the other.
template <class Value, class Make>
const Value& kept(std::map<std::string, Value>& values, std::mutex& mutex, const std::string& key,
                  const Make& make) {
  std::unique_lock lock(mutex);
  if (const auto found = values.find(key); found != values.end()) return found->second;
  lock.unlock();
  Value value = make();
  lock.lock();
  return values.try_emplace(key, std::move(value)).first->second;
}

}  // namespace

std::vector<std::string> SettledFiles::list(const Path& folder) const {
  return kept(listings_, mutex_, folder.native(), [&] { return beneath_.list(folder); });
}

const std::optional<SettledFiles::CleanGesture>& SettledFiles::gesture(
    const std::string& name, const SearchPath& folders,
    const std::function<std::optional<CleanGesture>()>& load) const {
  std::string key = name;
  for (const Path& folder : folders) key.append(1, '\0').append(folder.native());
  return kept(gestures_, mutex_, key, load);
}

}  // namespace troupe
