#include "compiler/xml/schemas.h"

#include <fmt/core.h>
#include <mutex>
#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/framework/XMLGrammarPoolImpl.hpp>
#include <xercesc/sax/SAXParseException.hpp>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <xercesc/sax2/SAX2XMLReader.hpp>
#include <xercesc/sax2/XMLReaderFactory.hpp>
#include <xercesc/util/PlatformUtils.hpp>

#include "compiler/xml/namespaces.h"
#include "compiler/xml/rule_reading.h"
#include "compiler/xml/xerces_text.h"

namespace troupe {
namespace {

struct SchemaText {
  std::string_view name;
  std::string_view text;
};

constexpr SchemaText schema_texts[] = {
#include "schema_texts.inc"
};

// These schemas have no namespace, so Xerces takes all of them as one grammar.
constexpr std::string_view script_languages = R"(<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:include schemaLocation="cast.xsd"/><xs:include schemaLocation="film.xsd"/>
  <xs:include schemaLocation="gesture.xsd"/></xs:schema>)";

constexpr std::string_view siml_language = R"(<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:include schemaLocation="siml.xsd"/></xs:schema>)";

constexpr std::string_view sedml_language = R"(<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:include schemaLocation="sedml.xsd"/></xs:schema>)";

constexpr std::string_view set_language = R"(<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:include schemaLocation="set.xsd"/></xs:schema>)";

constexpr std::string_view bml_language = R"(<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:import namespace="http://www.bml-initiative.org/bml/bml-1.0" schemaLocation="bml.xsd"/></xs:schema>)";

std::unique_ptr<xercesc::InputSource> memory_source(std::string_view text, std::string_view name) {
  return std::make_unique<xercesc::MemBufInputSource>(reinterpret_cast<const XMLByte*>(text.data()),
                                                      text.size(), to_xerces(name).c_str());
}

/// Parameters are filled in before a value is validated. As the first member of each union, their type would
/// cost Xerces an exception for every value.
std::string without_placeholders(std::string_view schema) {
  constexpr std::string_view member = R"( memberTypes="Placeholder")";
  std::string text;
  for (std::size_t at = schema.find(member); at != std::string_view::npos; at = schema.find(member)) {
    text += schema.substr(0, at);
    schema.remove_prefix(at + member.size());
  }
  return text.append(schema);
}

/// Serves the built-in schemas, and keeps the first complaint.
class XercesListener : public xercesc::DefaultHandler {
 public:
  xercesc::InputSource* resolveEntity(const XMLCh* /*public_id*/, const XMLCh* system_id) override {
    for (const SchemaText& schema : schema_texts) {
      if (schema.name == from_xerces(system_id))
        return memory_source(served_.emplace_back(without_placeholders(schema.text)), schema.name).release();
    }
    return nullptr;
  }

  void error(const xercesc::SAXParseException& problem) override {
    if (!complaint)
      complaint = error_at(static_cast<int>(problem.getLineNumber()), from_xerces(problem.getMessage()));
  }
  void fatalError(const xercesc::SAXParseException& problem) override { error(problem); }

  std::optional<Error> complaint;

 private:
  std::deque<std::string> served_;
};

std::unique_ptr<xercesc::SAX2XMLReader> make_reader(xercesc::XMLGrammarPool& pool, XercesListener& listener) {
  using xercesc::XMLUni;
  std::unique_ptr<xercesc::SAX2XMLReader> reader(
      xercesc::XMLReaderFactory::createXMLReader(xercesc::XMLPlatformUtils::fgMemoryManager, &pool));
  for (const XMLCh* feature :
       {XMLUni::fgSAX2CoreValidation, XMLUni::fgXercesSchema, XMLUni::fgXercesUseCachedGrammarInParse,
        XMLUni::fgXercesDisableDefaultEntityResolution}) {
    reader->setFeature(feature, true);
  }
  for (const XMLCh* feature : {XMLUni::fgXercesLoadSchema, XMLUni::fgXercesLoadExternalDTD})
    reader->setFeature(feature, false);
  reader->setErrorHandler(&listener);
  return reader;
}

/// Writes a tree with each tag starting a line, so that a line number tells the element.
struct CleanWriter {
  std::string text;
  std::vector<Span> by_line;

  void escape(std::string_view raw) {
    for (const char c : raw) {
      if (c == '&' || c == '<' || c == '>' || c == '"') {
        text += fmt::format("&#{};", static_cast<int>(c));
      } else {
        text += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
      }
    }
  }

  void write(const XmlElement& element) {
    text += "\n<" + element.name;
    if (const std::string_view space = namespace_opened_by(element.name); !space.empty())
      text += fmt::format(R"( xmlns="{}")", space);
    by_line.push_back(element.name_span);
    for (const XmlAttribute& attribute : element.attributes) {
      text += " " + attribute.name + "=\"";
      escape(attribute.value.text);
      text += '"';
    }
    text += '>';
    escape(element.content.text);
    for (const XmlElement& child : element.children) write(child);
    if (!element.children.empty()) {
      text += '\n';
      by_line.push_back(element.name_span);
    }
    text += "</" + element.name + ">";
  }
};

struct XercesLifetime {
  XercesLifetime() { xercesc::XMLPlatformUtils::Initialize(); }
  ~XercesLifetime() { xercesc::XMLPlatformUtils::Terminate(); }
};

struct LoadedGrammar {
  void load(std::string_view schema) {
    XercesListener listener;
    const auto reader = make_reader(pool, listener);
    reader->setEntityResolver(&listener);
    reader->loadGrammar(*memory_source(schema, "all.xsd"), xercesc::Grammar::SchemaGrammarType, true);
    if (listener.complaint)
      throw std::logic_error("a built-in schema is wrong: " + listener.complaint->message);
    pool.lockPool();
    bool changed = false;
    rules = read_rules(*pool.getXSModel(changed), matching);
  }

  std::optional<Error> complaint_about(std::string_view document) {
    const std::scoped_lock lock(matching);
    XercesListener listener;
    if (!validator) validator = make_reader(pool, listener);
    validator->setErrorHandler(&listener);
    validator->parse(*memory_source(document, "document"));
    // A reader keeps the memory that its largest document needed.
    constexpr std::size_t most_bytes_kept = 1 << 16;
    if (document.size() > most_bytes_kept || listener.complaint) validator.reset();
    return listener.complaint;
  }

  xercesc::XMLGrammarPoolImpl pool{xercesc::XMLPlatformUtils::fgMemoryManager};
  RuleSet rules;
  std::mutex matching;  ///< Xerces builds a pattern's tables as it first needs them, even in a locked pool.
  std::unique_ptr<xercesc::SAX2XMLReader> validator;
};

}  // namespace

struct Schemas::Loaded {
  /// Is loaded when it is first needed, so that other scripts do not wait for it.
  struct LateGrammar {
    LoadedGrammar& get() {
      std::call_once(loaded, [&] { grammar.load(schema); });
      return grammar;
    }

    std::string_view schema;
    LoadedGrammar grammar;
    std::once_flag loaded;
  };

  LoadedGrammar& grammar_for(std::string_view root) {
    if (root == "Set" || root == "Design") return set.get();
    return root == "bml" ? bml.get() : root == "SIML" ? siml.get() : root == "SEDML" ? sedml.get() : own;
  }

  XercesLifetime lifetime;
  LoadedGrammar own;
  LateGrammar bml{bml_language};
  LateGrammar siml{siml_language};
  LateGrammar sedml{sedml_language};
  LateGrammar set{set_language};
};

Schemas::Schemas() : loaded_(std::make_unique<Loaded>()) { loaded_->own.load(script_languages); }

Schemas::~Schemas() = default;

const ElementRule* Schemas::root(std::string_view name) const {
  const RuleSet& rules = loaded_->grammar_for(name).rules;
  const auto found = rules.roots.find(name);
  return found == rules.roots.end() ? nullptr : found->second;
}

void Schemas::validate(const XmlElement& root, Diagnostics& diagnostics) const {
  CleanWriter clean{"", {root.name_span, root.name_span}};
  clean.write(root);
  const std::optional<Error> complaint = loaded_->grammar_for(root.name).complaint_about(clean.text);
  if (!complaint) return;
  const std::size_t line = std::min(static_cast<std::size_t>(complaint->line), clean.by_line.size() - 1);
  diagnostics
      .report(Code::schema_violation, clean.by_line[line],
              "the schema does not allow this element as it is written")
      .hint("look in its values for an unusual character, such as a no-break space between words");
}

}  // namespace troupe
