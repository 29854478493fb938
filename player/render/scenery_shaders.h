#pragma once

#include <string_view>

/// The GLSL of scenery. It lights nothing, and writes what `SurfaceSamples` holds.
namespace troupe::glsl {

inline constexpr std::string_view scenery_shared = R"(
uniform float stays_sharp;
vec3 srgb(vec3 c) { return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }
vec4 facing_of(vec3 normal, float gloss, float glow) {
  vec2 steps = floor(clamp(vec2(gloss, glow), 0.0, 1.0) * vec2(7.0, 15.0) + 0.5);
  return vec4(127.0 * normal + 127.0, stays_sharp + 2.0 * steps.x + 16.0 * steps.y) / 255.0;
}
)";

inline constexpr std::string_view scenery_places = R"(
uniform mat4 projection;
uniform vec3 eye;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 albedo;
layout(location = 3) in vec3 gloss_flesh_openness;
layout(location = 4) in vec2 vertex_uv;
)";

inline constexpr std::string_view scenery_targets = R"(
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 facing;
)";

inline constexpr std::string_view solid_vertex = R"(
uniform vec3 glow;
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
uniform vec3 tint, glow;
out vec3 own_colour, own_normal;
flat out vec3 own_glow;
out vec2 uv;
void main() {
  own_colour = srgb(tint * albedo);
  own_glow = srgb(glow);
  own_normal = normal * inversesqrt(dot(normal, normal) + 1e-12);
  uv = vertex_uv;
  gl_Position = projection * vec4(position - eye, 1.0);
})";

/// The uniforms are those of `textured_fragment`.
inline constexpr std::string_view model_fragment = R"(
uniform sampler2D colours, glows;
uniform vec3 opacity, has_textures, gloss_unlit_two_sided;
in vec3 own_colour, own_normal;
flat in vec3 own_glow;
in vec2 uv;
float brightest(vec3 c) { return max(max(c.r, c.g), c.b); }
void main() {
  vec4 texel = has_textures.x > 0.0 ? texture(colours, uv) : vec4(1.0);
  float alpha = 1.0;
  vec3 given = own_glow;
#ifdef CUT_OUT
  alpha = opacity.x * texel.a;
  if (alpha < opacity.y || (has_textures.z > 0.0 && alpha >= opacity.z)) discard;
  if (alpha >= opacity.z) alpha = 1.0;
  if (has_textures.y > 0.0) given *= texture(glows, uv).rgb;
#endif
  vec3 own = texel.rgb * own_colour;
  own = min(sqrt(own * own + given * given), 1.0);
  colour = vec4(own * alpha, alpha);
  facing = facing_of(gl_FrontFacing ? own_normal : -own_normal, gloss_unlit_two_sided.x,
                     gloss_unlit_two_sided.y + brightest(given) / (brightest(own) + 1e-4));
})";

/// Text is ink, between whose letters the surface shows. What is clear in a picture shows as white, like
/// paper.
inline constexpr std::string_view page_fragment = R"(
uniform sampler2D colours;
uniform vec3 has_textures, gloss_unlit_two_sided;
in vec3 own_colour, own_normal;
in vec2 uv;
void main() {
  vec4 texel = texture(colours, uv);
  colour = has_textures.z > 0.0 ? texel.r * vec4(own_colour, 1.0) : vec4(mix(vec3(1.0), texel.rgb, texel.a), 1.0);
  facing = facing_of(own_normal, 0.0, gloss_unlit_two_sided.y);
})";

}  // namespace troupe::glsl
