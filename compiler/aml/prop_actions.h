#pragma once

#include "compiler/aml/lowering.h"
#include "runtime/program/scenery.h"

/// The body actions that take, put down, use, open and close props.
namespace troupe {

bool is_prop_action(std::string_view element_name);
void add_prop_action(const XmlElement& element, Track& track, Lowering& lowering);

/// A prop that can be lifted. Any other name is reported.
const Prop* read_portable(const XmlValue& name, const Lowering& lowering);

/// Whether a name is `floor`, a tabletop, or a prop that `thing` can ride on. Any other is reported.
bool is_support(const XmlValue& name, const Prop& thing, const Scenery& scenery, const Lowering& lowering);

/// Adds to the present actor's actions what it takes to get at a thing in a container: a bag is set down and
/// taken up again, a lid is opened, and a fridge is opened and shut.
std::vector<Action> with_access(std::vector<Action> actions, const Lowering& lowering);

}  // namespace troupe
