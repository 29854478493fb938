#pragma once

#include "runtime/figure/appearance.h"

/// How one face departs from the average, which the defaults give. Lengths are metres in head space.
namespace troupe {

struct JawForm {
  float fullness = 0;   ///< Above 0, the face keeps its width further down.
  float bluntness = 0;  ///< Above 0, it ends flat and not in a point.
  float chin = 0;       ///< How much further the chin juts.
  float cheeks = 0;     ///< Likewise.
};

struct NoseForm {
  float length = 1;  ///< How far it stands out from the face, against the average.
  float width = 1;
  float bridge = 0;  ///< How much higher between the eyes it starts.
  float hump = 0;    ///< How far the middle of its ridge stands out.
  float tip = 0;     ///< How much higher its tip lies.
};

struct EyeForm {
  float width = 1;
  float upper_lid = 0;  ///< How much higher its edge lies.
  float lower_lid = 0;
  float slant = 0;  ///< How much higher the outer corner lies, and how much lower the inner.
  float hood = 0;   ///< How far the skin above the lid bulges.
};

struct LipForm {
  float width = 1;
  float fullness = 1;
};

struct BrowForm {
  float thickness = 1;
  float arch = 1;
  float slant = 0;  ///< How much higher the outer end lies.
};

struct FaceForm {
  JawForm jaw;
  NoseForm nose;
  EyeForm eyes;
  LipForm lips;
  BrowForm brows;
};

FaceForm face_form_of(const Appearance& looks);

}  // namespace troupe
