#include "compiler/source/allowances.h"

namespace troupe {

void Allowances::add(const Allowance& allowance) {
  all_.push_back(allowance);
  std::map<Position, std::size_t>& known = outermost_[allowance.code][allowance.name.file->path()];
  const auto after = known.upper_bound(allowance.from);
  if (after != known.begin() && all_[std::prev(after)->second].to >= allowance.to) return;
  auto inner = known.lower_bound(allowance.from);
  while (inner != known.end() && all_[inner->second].to <= allowance.to) inner = known.erase(inner);
  known.emplace(allowance.from, all_.size() - 1);
}

bool Allowances::use(Code code, const Path& file, Position at) {
  const auto of_code = outermost_.find(code);
  if (of_code == outermost_.end()) return false;
  const auto of_file = of_code->second.find(file);
  if (of_file == of_code->second.end()) return false;
  const auto after = of_file->second.upper_bound(at);
  if (after == of_file->second.begin()) return false;
  Allowance& nearest = all_[std::prev(after)->second];
  if (at >= nearest.to) return false;
  nearest.used = true;
  return true;
}

}  // namespace troupe
