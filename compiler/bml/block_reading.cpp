#include "compiler/bml/block_reading.h"

#include <fmt/core.h>
#include <algorithm>

#include "compiler/bml/dialects.h"
#include "compiler/xml/namespaces.h"
#include "runtime/base/map_to_vector.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

/// The namespace declarations of an element, within those of its ancestors.
struct NamespaceScope {
  NamespaceScope(XmlElement& element, const NamespaceScope* outer) : outer(outer) {
    std::erase_if(element.attributes, [&](const XmlAttribute& attribute) {
      const bool declares = attribute.name == "xmlns" || attribute.name.starts_with("xmlns:");
      if (declares)
        declared[attribute.name.substr(std::min<std::size_t>(6, attribute.name.size()))] =
            trim(attribute.value.text);
      return declares || attribute.name.starts_with("xsi:");
    });
  }

  std::string_view namespace_of(const std::string& name) const {
    const std::size_t colon = name.find(':');
    const std::string prefix = colon == std::string::npos ? "" : name.substr(0, colon);
    for (const NamespaceScope* scope = this; scope != nullptr; scope = scope->outer) {
      if (const auto found = scope->declared.find(prefix); found != scope->declared.end())
        return found->second;
    }
    return prefix.empty() ? "" : "undeclared";
  }

  const NamespaceScope* outer;
  std::map<std::string, std::string> declared;
};

std::string local_name(const std::string& name) { return name.substr(name.find(':') + 1); }

/// Makes names local, but leaves a colon in those of a 1.0 block that belong to some other standard.
void resolve_names(XmlElement& parent, const NamespaceScope& scope, bool dialect) {
  for (XmlAttribute& attribute : parent.attributes) {
    if (attribute.name == "xml:lang" && parent.name == "speech") attribute.name = "lang";
  }
  for (XmlElement& child : parent.children) {
    const NamespaceScope inner(child, &scope);
    const std::string_view space = inner.namespace_of(child.name);
    const std::string local = local_name(child.name);
    const bool known = dialect || space.empty() || space == bml_namespace ||
                       space == bml_extensions_namespace ||
                       namespace_opened_by(local) == bml_extensions_namespace;
    child.name = known ? local : ":" + local;
    resolve_names(child, inner, dialect);
  }
}

class BlockReader {
 public:
  BlockReader(Documents& documents, Diagnostics& diagnostics)
      : documents_(documents), diagnostics_(diagnostics) {}

  void read(XmlElement& element, const NamespaceScope* outer) {
    const NamespaceScope scope(element, outer);
    const std::string name = local_name(element.name);
    if (lower_case(name) == "bml") {
      if (name != "bml") report_case(element);
      read_block(element, scope);
    } else if (outer == nullptr && is_block_wrapper(lower_case(name))) {
      remarks_.add(Code::bml_dialect, element.name_span,
                   fmt::format("<{}> is not BML 1.0; the blocks in it are read", name));
      const std::size_t before = blocks_.size();
      for (XmlElement& child : element.children) read(child, &scope);
      if (blocks_.size() == before)
        diagnostics_.report(Code::missing_element, element.name_span,
                            fmt::format("<{}> needs a <bml>", name));
    } else if (outer == nullptr) {
      diagnostics_.report(
          Code::unknown_element, element.name_span,
          fmt::format("only more <bml> blocks can follow a block, and this is <{}>", excerpt(name)));
    } else if (!element.children.empty() || !element.attributes.empty() ||
               !trim(element.content.text).empty()) {
      remarks_.add(Code::unsupported_behaviour, element.name_span,
                   fmt::format("<{}> is not performed", excerpt(name)));
    }
  }

  std::vector<CheckedBlock> finish() {
    remarks_.report(diagnostics_);
    return std::move(blocks_);
  }

 private:
  void report_case(const XmlElement& block) {
    Diagnostic& diagnostic =
        diagnostics_
            .report(Code::unknown_element, block.name_span, "the root of a block is <bml>, in lower case")
            .fix(block.name_span, lower_case(block.name), true);
    if (block.end_name_span.file != nullptr) diagnostic.also_edit(block.end_name_span);
  }

  void read_block(XmlElement& block, const NamespaceScope& scope) {
    dialect_ = scope.namespace_of(block.name) != bml_namespace;
    block.name = "bml";
    resolve_names(block, scope, dialect_);
    if (dialect_) {
      remarks_.add(
          Code::bml_dialect, block.name_span,
          fmt::format(R"(this block lacks xmlns="{}", so it is read as Greta or SmartBody would write it)",
                      bml_namespace));
      translate_block(block, remarks_);
    }
    ids_.clear();
    unperformed_.clear();
    translate_items(block);
    prune(block, *documents_.schemas().root("bml"), false);
    blocks_.push_back({&documents_.check(std::move(block)), unperformed_});
  }

  void translate_items(XmlElement& holder) {
    for (XmlElement& item : holder.children) {
      if (item.name == "required") {
        translate_items(item);
      } else if (item.name != "constraint") {
        if (dialect_) translate_behaviour(item, ids_, remarks_);
        translate_spellings(item, remarks_);
      }
    }
  }

  /// Takes out extensions, and in a dialect all that the schema does not know. Other faults are left for it.
  void prune(XmlElement& element, const ElementRule& rule, bool required) {
    std::erase_if(element.attributes, [&](const XmlAttribute& attribute) {
      const bool known = std::ranges::count(rule.attributes, attribute.name, &AttributeRule::name) > 0;
      if (known || (!dialect_ && attribute.name.find(':') == std::string::npos)) return false;
      remarks_.add(Code::unsupported_behaviour, attribute.name_span,
                   fmt::format("'{}' has no effect on <{}>", excerpt(attribute.name), element.name));
      return true;
    });
    for (XmlElement& child : element.children) {
      const auto known = std::ranges::find(rule.children, child.name, &ChildRule::name);
      if (known != rule.children.end()) {
        prune(child, *known->rule, required || child.name == "required");
      } else if (dialect_ || child.name.starts_with(':') || child.name == "description") {
        report_unperformed(child, element, rule, required);
        child.name.clear();
      }
    }
    std::erase_if(element.children, [](const XmlElement& child) { return child.name.empty(); });
  }

  void report_unperformed(const XmlElement& element, const XmlElement& parent, const ElementRule& rule,
                          bool required) {
    const std::string written = excerpt(text_of(element.name_span));
    const bool is_behaviour = parent.name == "bml" || parent.name == "required";
    if (is_behaviour) unperformed_.insert(element.text_or("id"));
    if (is_behaviour && required) {
      diagnostics_.report(Code::unknown_element, element.name_span,
                          fmt::format("<{}> is required, but Troupe does not perform it", written));
      return;
    }
    std::string message = element.name == "description"
                              ? "<description> is not read; the core form is performed"
                          : rule.prose ? fmt::format("<{}> and any words in it are not spoken", written)
                                       : fmt::format("<{}> is not performed", written);
    const auto names = map_to_vector(rule.children, &ChildRule::name);
    if (const auto meant = dialect_ ? nearest_name(element.name, names) : std::nullopt)
      message += fmt::format("; did you mean <{}>?", *meant);
    remarks_.add(Code::unsupported_behaviour, element.name_span, std::move(message));
  }

  Documents& documents_;
  Diagnostics& diagnostics_;
  Remarks remarks_;
  std::vector<CheckedBlock> blocks_;
  bool dialect_ = false;  ///< This and the two below are of the present block.
  std::set<std::string> ids_;
  std::set<std::string> unperformed_;
};

}  // namespace

bool is_block_wrapper(std::string_view name) { return name == "act" || name == "fml-apml"; }

std::vector<CheckedBlock> read_blocks(const Path& path, std::string bytes, Documents& documents,
                                      Parameters& parameters, Diagnostics& diagnostics) {
  BlockReader reader(documents, diagnostics);
  for (XmlElement& root : documents.read_unchecked(path, std::move(bytes))) {
    parameters.fill_in(root, diagnostics);
    reader.read(root, nullptr);
  }
  return reader.finish();
}

}  // namespace troupe
