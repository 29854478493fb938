#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Warns of what the present actor would say otherwise than the author means: stage directions, and words of
/// a language that nothing names.
void check_wording(const XmlElement& speech, const XmlElement& text, Lowering& lowering);

}  // namespace troupe
