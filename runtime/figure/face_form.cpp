#include "runtime/figure/face_form.h"

namespace troupe {
namespace {

// clang-format off
constexpr EnumArray<JawShape, JawForm, 5> jaw_forms = {{{
    {},
    {.fullness = -1.0F, .bluntness = 0.08F, .chin = 0.001F, .cheeks = -0.003F},
    {.fullness = 0.25F, .bluntness = 0.07F, .chin = -0.002F, .cheeks = 0.003F},
    {.fullness = 0.75F, .bluntness = 0.09F, .chin = 0.002F, .cheeks = -0.002F},
    {.fullness = -0.25F, .bluntness = -0.07F, .chin = 0.004F, .cheeks = 0.001F}}}};

constexpr EnumArray<NoseShape, NoseForm, 6> nose_forms = {{{
    {},
    {.length = 0.78F, .width = 0.78F},
    {.length = 0.92F, .width = 0.95F, .bridge = -0.022F, .tip = 0.003F},
    {.length = 0.92F, .width = 1.38F, .bridge = -0.004F},
    {.length = 1.38F, .width = 0.88F, .bridge = 0.018F, .hump = 0.002F, .tip = -0.001F},
    {.length = 1.22F, .width = 0.98F, .bridge = 0.012F, .hump = 0.008F, .tip = -0.003F}}}};

constexpr EnumArray<EyeShape, EyeForm, 5> eye_forms = {{{
    {},
    {.width = 0.93F, .upper_lid = 0.0017F, .lower_lid = -0.0014F, .slant = -0.0008F},
    {.width = 1.02F, .upper_lid = -0.0034F, .lower_lid = 0.0036F, .slant = 0.0008F, .hood = 0.001F},
    {.width = 1.05F, .upper_lid = -0.0012F, .lower_lid = 0.0020F, .slant = 0.0024F},
    {.width = 1, .upper_lid = -0.0032F, .lower_lid = 0.0008F, .slant = -0.0022F, .hood = 0.0028F}}}};

constexpr EnumArray<LipShape, LipForm, 5> lip_forms = {{{
    {}, {0.82F, 1.05F}, {1.2F, 0.95F}, {1.04F, 1.42F}, {1.04F, 0.58F}}}};

constexpr EnumArray<BrowShape, BrowForm, 5> brow_forms = {{{
    {}, {0.6F, 1.1F}, {1.55F, 0.85F}, {1.15F, 0.2F, 0.002F}, {0.9F, 1.7F, 0.001F}}}};
// clang-format on

}  // namespace

FaceForm face_form_of(const Appearance& looks) {
  return {jaw_forms[looks.jaw], nose_forms[looks.nose], eye_forms[looks.eye_shape], lip_forms[looks.mouth],
          brow_forms[looks.brows]};
}

}  // namespace troupe
