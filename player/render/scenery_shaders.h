#pragma once

#include <string_view>

/// The GLSL of scenery. It lights nothing, and writes what `SurfaceSamples` holds.
namespace troupe::glsl {

inline constexpr std::string_view srgb_curve = R"(
vec3 srgb(vec3 c) { return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }
)";

inline constexpr std::string_view scenery_shared = R"(
uniform float stays_sharp;
vec4 facing_of(vec3 normal, float gloss, float glow) {
  vec2 steps = floor(clamp(vec2(gloss, glow), 0.0, 1.0) * vec2(7.0, 15.0) + 0.5);
  return vec4(127.0 * normal + 127.0, stays_sharp + 2.0 * steps.x + 16.0 * steps.y) / 255.0;
}
)";

inline constexpr std::string_view scenery_targets = R"(
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 facing;
)";

inline constexpr std::string_view solid_vertex = R"(
uniform vec3 glow;
layout(location = 2) in vec3 albedo;
layout(location = 3) in vec3 gloss_flesh_openness;
flat out vec4 own_colour;
out vec4 own_facing;
void main() {
  own_colour = vec4(srgb(albedo), 1.0);
  own_facing = facing_of(normal, gloss_flesh_openness.x, glow.x);
  gl_Position = projection * vec4(position - eye, 1.0);
})";

inline constexpr std::string_view solid_fragment = R"(
flat in vec4 own_colour;
in vec4 own_facing;
void main() {
  colour = own_colour;
  facing = own_facing;
})";

inline constexpr std::string_view model_vertex = R"(
uniform vec3 glow;
out vec3 own_colour, own_normal;
flat out vec3 own_glow;
void main() {
  own_colour = srgb(tint * albedo);
  own_glow = srgb(glow);
  own_normal = normal * inversesqrt(dot(normal, normal) + 1e-12);
  pass_on_material();
  gl_Position = projection * vec4(position - eye, 1.0);
})";

/// `paint` and the light that is `given` off are sRGB.
inline constexpr std::string_view model_writing = R"(
void write_surface(vec3 paint, vec3 given, float alpha, vec3 normal, float gloss, float unlit) {
  vec3 own = min(sqrt(paint * paint + given * given), 1.0);
  colour = vec4(own * alpha, alpha);
  facing = facing_of(normal, gloss, unlit + brightest(given) / (brightest(own) + 1e-4));
}
)";

inline constexpr std::string_view model_fragment = R"(
uniform vec3 roughness_metal_specular;
uniform float unlit;
in vec3 own_colour, own_normal;
flat in vec3 own_glow;
void main() {
  vec4 texel = COLOUR_TEXEL;
  vec3 given = own_glow * GLOW_TEXEL.rgb;
  write_surface(texel.rgb * own_colour, given, coverage(texel.a, 0.0), gl_FrontFacing ? own_normal : -own_normal,
                (1.0 - roughness_metal_specular.x) * min(roughness_metal_specular.z, 1.0), unlit);
})";

/// Text is ink, between whose letters the surface shows. What is clear in a picture shows as white, like
/// paper.
inline constexpr std::string_view page_fragment = R"(
uniform sampler2D colours;
uniform float unlit;
in vec3 own_colour, own_normal;
void main() {
  vec4 texel = texture(colours, uvs[0]);
  colour = stage != solid_stage ? texel.r * vec4(own_colour, 1.0) : vec4(mix(vec3(1.0), texel.rgb, texel.a), 1.0);
  facing = facing_of(own_normal, 0.0, unlit);
})";

}  // namespace troupe::glsl
