#pragma once

#include "runtime/camera/shot_analysis.h"

namespace troupe {

/// A picture whose sides have been moved off the people who are not its subject.
struct Trimmed {
  Camera camera;
  float flaws = 0;  ///< About 1 for each bystander whom an edge still cuts all the time.
};

/// Those of bystanders who are in the picture up to the neck, less the drift.
std::vector<Ball> heads_cut_off(const Camera& camera, float aspect, const ShotAnalysis& analysis,
                                ShotKind kind);

/// Pans a composed camera a little, without losing anything of `wanted`, so that each bystander is either
/// out of the picture or in it with a whole head. Every `stride`th sample is judged.
Trimmed trim_edges(const Camera& camera, float aspect, const Composition& wanted,
                   const ShotAnalysis& analysis, ShotKind kind, std::size_t stride);

}  // namespace troupe
