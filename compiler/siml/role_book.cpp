#include "compiler/siml/role_book.h"

#include <fmt/core.h>
#include <utility>

#include "compiler/siml/values.h"
#include "runtime/base/text.h"

namespace troupe::siml {

RoleBook::RoleBook(const Roots& roots, const FrontEnd& front_end)
    : front_end_(front_end), own_(index(roots)) {}

RoleBook::Roles RoleBook::index(const Roots& roots) const {
  Roles roles;
  for (const XmlElement* role : gather(roots, "SocialRole")) {
    const XmlValue* name = role->value("Name");
    if (name == nullptr) continue;
    Key key{name->text, 0};
    read_number(*role, "GroupId", key.second);
    if (const auto [first, is_new] = roles.emplace(key, role); !is_new) {
      front_end_.diagnostics
          .report(Code::duplicate_id, name->span,
                  fmt::format("the role '{}' is already defined", excerpt(name->text)))
          .note(first->second->value("Name")->span, "it is first given here");
    }
  }
  return roles;
}

const RoleBook::Roles& RoleBook::built_in() {
  if (built_in_) return *built_in_;
  SimlFiles files(front_end_);
  files.read(front_end_.options.stdlib / "roles/built_in.siml", {});
  return built_in_.emplace(index(files.roots()));
}

const XmlElement* RoleBook::find(const std::string& name, std::uint32_t group) {
  for (const Key& key : {Key{name, group}, Key{name, 0}}) {
    if (const auto found = own_.find(key); found != own_.end()) return found->second;
  }
  const auto found = built_in().find({name, 0});
  return found != built_in().end() ? found->second : nullptr;
}

void RoleBook::report_unknown(const XmlValue& name, std::uint32_t group) {
  Diagnostic& diagnostic = front_end_.diagnostics.report(
      Code::unknown_role, name.span,
      fmt::format("there is no role '{}' in group {}", excerpt(name.text), group));
  if (diagnostic.discarded) return;
  std::vector<std::string> names;
  for (const Roles* roles : {&std::as_const(own_), &built_in()}) {
    for (const auto& [key, role] : *roles) {
      if (key.first == name.text) {
        diagnostic.note(role->value("GroupId")->span,
                        fmt::format("this one is only for group {}", key.second));
        return;
      }
      if ((key.second == 0 || key.second == group) && std::ranges::count(names, key.first) == 0)
        names.push_back(key.first);
    }
  }
  diagnostic.suggest(name.span, name.text, names);
  if (diagnostic.fixes.empty()) diagnostic.hint(R"(if another file defines it, add <Import file="..."/>)");
}

}  // namespace troupe::siml
