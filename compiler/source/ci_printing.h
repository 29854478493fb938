#pragma once

#include "compiler/source/diagnostics.h"

/// Diagnostics for CI services. Files are named from the working folder.
namespace troupe {

/// A SARIF 2.1.0 log of one run of that version of Troupe.
std::string diagnostics_sarif(std::span<const Diagnostic> diagnostics, std::string_view version);

/// Workflow commands of GitHub Actions, one to a line.
std::string diagnostics_github(std::span<const Diagnostic> diagnostics);

}  // namespace troupe
