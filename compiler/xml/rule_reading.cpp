#include "compiler/xml/rule_reading.h"

#include <algorithm>
#include <xercesc/framework/psvi/XSAnnotation.hpp>
#include <xercesc/framework/psvi/XSAttributeDeclaration.hpp>
#include <xercesc/framework/psvi/XSAttributeUse.hpp>
#include <xercesc/framework/psvi/XSComplexTypeDefinition.hpp>
#include <xercesc/framework/psvi/XSElementDeclaration.hpp>
#include <xercesc/framework/psvi/XSModelGroup.hpp>
#include <xercesc/framework/psvi/XSNamedMap.hpp>
#include <xercesc/framework/psvi/XSParticle.hpp>
#include <xercesc/framework/psvi/XSSimpleTypeDefinition.hpp>
#include <xercesc/validators/datatype/DatatypeValidator.hpp>

#include "compiler/xml/xerces_text.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

using SimpleType = xercesc::XSSimpleTypeDefinition;

template <class List, class Visit>
void for_each_listed(List* list, Visit visit) {
  for (XMLSize_t i = 0; list != nullptr && i < list->size(); ++i) visit(list->elementAt(i));
}

bool derives_from(SimpleType& type, const XMLCh* built_in) {
  return type.derivedFrom(u"http://www.w3.org/2001/XMLSchema", built_in);
}

/// The text of a type's xs:documentation, which for a pattern says what it takes.
std::string documentation_of(SimpleType& type) {
  std::string text;
  for_each_listed(type.getAnnotations(),
                  [&](xercesc::XSAnnotation* note) { text = from_xerces(note->getAnnotationString()); });
  const std::size_t end = text.find("</xs:documentation>");
  if (end == std::string::npos)
    return "text of the form " + from_xerces(type.getLexicalPattern()->elementAt(0));
  const std::size_t begin = text.rfind('>', end) + 1;
  return std::string(trim(std::string_view(text).substr(begin, end - begin)));
}

void add_to_value_rule(SimpleType& type, ValueRule& rule) {
  const std::string name = from_xerces(type.getName());
  const auto bound = [&](SimpleType::FACET facet, double otherwise) {
    return parse_number(from_xerces(type.getLexicalFacetValue(facet))).value_or(otherwise);
  };
  if (name == "Placeholder") return;
  if (name == "Time") {
    rule.time = true;
  } else if (name.ends_with("Syntax")) {
    rule.expression = true;
  } else if (type.getVariety() == SimpleType::VARIETY_UNION) {
    for_each_listed(type.getMemberTypes(), [&](SimpleType* member) { add_to_value_rule(*member, rule); });
  } else if (type.isDefinedFacet(SimpleType::FACET_ENUMERATION)) {
    for_each_listed(type.getLexicalEnumeration(),
                    [&](const XMLCh* word) { rule.keywords.push_back(from_xerces(word)); });
  } else if (derives_from(type, u"double") || derives_from(type, u"decimal")) {
    rule.number = {bound(SimpleType::FACET_MININCLUSIVE, -1e9), bound(SimpleType::FACET_MAXINCLUSIVE, 1e9),
                   derives_from(type, u"integer")};
  } else if (type.isDefinedFacet(SimpleType::FACET_PATTERN)) {
    rule.pattern_meaning = documentation_of(type);
    rule.pattern = [validator = type.getDatatypeValidator()](const std::string& text) {
      try {
        validator->validate(to_xerces(text).c_str());
        return true;
      } catch (const xercesc::XMLException&) {
        return false;
      }
    };
  } else {
    rule.any_text = true;
  }
}

ValueRule value_rule_of(SimpleType& type) {
  ValueRule rule;
  add_to_value_rule(type, rule);
  return rule;
}

const ElementRule* element_rule_of(xercesc::XSTypeDefinition& type, RuleSet& rules);

void add_child_rules(xercesc::XSParticle* particle, ElementRule& rule, RuleSet& rules) {
  if (particle == nullptr) return;
  if (xercesc::XSModelGroup* group = particle->getModelGroupTerm()) {
    for_each_listed(group->getParticles(),
                    [&](xercesc::XSParticle* inner) { add_child_rules(inner, rule, rules); });
  } else if (xercesc::XSElementDeclaration* element = particle->getElementTerm()) {
    rule.children.push_back({from_xerces(element->getName()), particle->getMinOccurs() > 0,
                             particle->getMaxOccursUnbounded(),
                             element_rule_of(*element->getTypeDefinition(), rules)});
  }
}

const ElementRule* element_rule_of(xercesc::XSTypeDefinition& type, RuleSet& rules) {
  const auto [place, is_new] = rules.by_type.try_emplace(&type);
  ElementRule& rule = place->second;
  if (!is_new) return &rule;
  if (type.getTypeCategory() == xercesc::XSTypeDefinition::SIMPLE_TYPE) {
    rule.value = value_rule_of(static_cast<SimpleType&>(type));
    return &rule;
  }
  auto& complex = static_cast<xercesc::XSComplexTypeDefinition&>(type);
  for_each_listed(complex.getAttributeUses(), [&](xercesc::XSAttributeUse* use) {
    xercesc::XSAttributeDeclaration* attribute = use->getAttrDeclaration();
    rule.attributes.push_back({from_xerces(attribute->getName()), use->getRequired(),
                               value_rule_of(*attribute->getTypeDefinition())});
  });
  std::ranges::sort(rule.attributes, {}, &AttributeRule::name);
  if (complex.getContentType() == xercesc::XSComplexTypeDefinition::CONTENTTYPE_SIMPLE)
    rule.value = value_rule_of(*complex.getSimpleType());
  rule.prose = complex.getContentType() == xercesc::XSComplexTypeDefinition::CONTENTTYPE_MIXED;
  add_child_rules(complex.getParticle(), rule, rules);
  return &rule;
}

void take_turns(ValueRule& rule, std::mutex& matching) {
  if (!rule.pattern) return;
  rule.pattern = [matches = std::move(rule.pattern), &matching](const std::string& text) {
    const std::scoped_lock lock(matching);
    return matches(text);
  };
}

}  // namespace

RuleSet read_rules(xercesc::XSModel& model, std::mutex& matching) {
  RuleSet rules;
  xercesc::XSNamedMap<xercesc::XSObject>* roots =
      model.getComponents(xercesc::XSConstants::ELEMENT_DECLARATION);
  for (XMLSize_t i = 0; i < roots->getLength(); ++i) {
    auto* root = static_cast<xercesc::XSElementDeclaration*>(roots->item(i));
    rules.roots[from_xerces(root->getName())] = element_rule_of(*root->getTypeDefinition(), rules);
  }
  for (auto& [type, rule] : rules.by_type) {
    if (rule.value) take_turns(*rule.value, matching);
    for (AttributeRule& attribute : rule.attributes) take_turns(attribute.value, matching);
  }
  return rules;
}

}  // namespace troupe
