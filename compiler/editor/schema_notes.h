#pragma once

#include <map>
#include <string>
#include <vector>

namespace troupe::editor {

struct Outline;

/// What a schema says of an element or an attribute, beyond its rule.
struct Declaration {
  std::string type;  ///< BML's own types begin with `bml:`.
  std::string documentation;
};

/// The documentation and the names of types in the built-in schemas.
class SchemaNotes {
 public:
  SchemaNotes();

  Declaration root(std::string_view name) const;
  Declaration child(const Declaration& parent, std::string_view name) const;
  Declaration attribute(const Declaration& element, std::string_view name) const;

 private:
  /// A type or a group. The one with no name holds the root elements.
  struct Component {
    std::string documentation;
    std::map<std::string, Declaration> members;  ///< Attributes begin with `@`.
    std::vector<std::string> includes;           ///< The groups that it names, and its base.
  };

  void read(const Outline& schema, std::string_view language);
  const Component* component(const std::string& key) const;
  const Declaration* member(const std::string& key, const std::string& name) const;
  Declaration documented(const Declaration* declared) const;

  std::map<std::string, Component> components_;
};

}  // namespace troupe::editor
