#include "runtime/avatar/arkit.h"

#include "runtime/avatar/face_fit.h"

namespace troupe {

std::vector<float> fit_arkit_shapes(const FacePose& face) {
  static const FaceFit fit = [] {
    Table<FaceShape> shapes;
    for (const std::string_view name : arkit_shapes) shapes.add({std::string(name)});
    // ARKit has no shape for a whole viseme or emotion, so the library's faces are not read.
    return FaceFit(shapes, {{}, {}}, false);
  }();
  std::vector<float> weights;
  fit.solve(face, weights);
  return weights;
}

}  // namespace troupe
