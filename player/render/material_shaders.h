#pragma once

#include <string_view>

/// The GLSL that the materials of files share, and that of those which are lit at their vertices. Before it
/// come the definitions of a `ShaderRecipe`, such as `COLOUR_TEXEL`, which is white where there is no map.
namespace troupe::glsl {

inline constexpr std::string_view material_vertex = R"(
uniform vec3 tint;
layout(location = 2) in vec3 albedo;
layout(location = 4) in float vertex_alpha;
layout(location = 7) in vec2 vertex_uvs[UV_SETS];
out vec2 uvs[UV_SETS];
out float own_alpha;
void pass_on_material() {
  for (int set = 0; set < UV_SETS; ++set) uvs[set] = vertex_uvs[set];
  own_alpha = vertex_alpha;
}
)";

/// `opacity` is the material's, then the least that is drawn, and the least that is drawn as solid. `stage`
/// is a `DrawStage`.
inline constexpr std::string_view material_fragment = R"(
uniform vec3 opacity;
uniform float stage;
in vec2 uvs[UV_SETS];
in float own_alpha;
const float solid_stage = 0.0, filter_stage = 1.0, veil_stage = 2.0;
vec3 decoded(vec3 c) { return c * (c * (c * 0.3053 + 0.6822) + 0.0125); }
float brightest(vec3 c) { return max(max(c.r, c.g), c.b); }

// How much of the sample the surface covers. What belongs to another stage is discarded.
float coverage(float texel_alpha, float clear) {
#ifdef CUT_OUT
  float alpha = opacity.x * texel_alpha;
#ifdef VERTEX_ALPHA
  alpha *= own_alpha;
#endif
  if (alpha < opacity.y) discard;
#ifndef BLENDED
  alpha = 1.0;
#endif
  bool is_solid = alpha * (1.0 - clear) >= opacity.z;
  if (is_solid != (stage == solid_stage)) discard;
  return is_solid ? 1.0 : alpha;
#else
  return 1.0;
#endif
}
)";

/// Metal and glass show their surroundings. These are made up from the lights: a bright horizon over a darker
/// floor, upright bands like windows, and a glow toward each lamp, all blurred by roughness.
inline constexpr std::string_view reflections = R"(
float glow_toward(vec3 way, vec3 to_light, float width) {
  float fall = width / (width + max(1.0 - dot(way, to_light), 0.0));
  return fall * fall * fall / width;
}

// Rough surfaces mirror so widely that it comes to the `matte` light.
vec3 mirrored_light(vec3 normal, vec3 to_eye, float roughness, vec3 matte, Exposure exposure) {
  vec3 way = reflect(-to_eye, normal);
  float blur = roughness * roughness, horizon = 0.03 + 1.5 * blur, width = 0.02 + 2.0 * blur * blur;
  float bands = clamp(2.5 * way.x * (3.0 * way.z * way.z - way.x * way.x), -1.0, 1.0) * 0.5 / (1.0 + 12.0 * blur);
  vec3 around = mix(floor_light * (0.4 - 0.7 * min(way.y, 0.0)), sky_light * (2.0 - 0.9 * max(way.y, 0.0)),
                    smoothstep(-horizon, horizon, way.y));
  around += 0.25 * fill_light * glow_toward(way, to_fill, width + 0.25) + 0.2 * rim_light * glow_toward(way, to_rim, width + 0.08);
  vec3 seen = (around * (1.0 + bands) + exposure.lamps) * exposure.ambient;
  seen += 0.45 * exposure.key * key_light * glow_toward(way, to_key, width);
  return mix(seen, matte, smoothstep(0.4, 1.0, roughness));
}
)";

/// Light is worked out at the vertices, for the front and for the back, as what it adds and what it tints.
inline constexpr std::string_view textured_vertex = R"(
uniform vec3 roughness_metal_specular;
uniform float unlit, two_sided;
out vec3 on_front, on_back, shine;
vec3 tinted_light(vec3 unit, vec3 to_eye, Exposure exposure) {
  vec3 light = light_on(vec3(1.02), unit, to_eye, vec3(0.0, 0.3, 1.0), exposure);
#ifdef METAL
  light = mix(light, mirrored_light(unit, to_eye, roughness_metal_specular.x, light, exposure), roughness_metal_specular.y);
#endif
  return tint * albedo * mix(light, vec3(1.0), unlit);
}
void main() {
  vec3 place = position - eye, unit = normal * inversesqrt(dot(normal, normal) + 1e-12), to_eye = -normalize(place);
  Exposure exposure = exposure_at(place);
  float strength = (1.0 - unlit) * (1.0 - roughness_metal_specular.y) * roughness_metal_specular.z;
  shine = strength * light_on(vec3(0.02), unit, to_eye, vec3(1.0 - roughness_metal_specular.x, 0.3, 1.0), exposure);
  on_front = on_back = tinted_light(unit, to_eye, exposure);
  if (two_sided > 0.0) on_back = tinted_light(-unit, to_eye, exposure);
  pass_on_material();
  gl_Position = projection * vec4(place, 1.0);
})";

inline constexpr std::string_view textured_fragment = R"(
uniform vec3 glow;
in vec3 on_front, on_back, shine;
out vec4 colour;
void main() {
  vec4 texel = COLOUR_TEXEL;
  vec3 light = decoded(texel.rgb) * (gl_FrontFacing ? on_front : on_back) + shine + glow * decoded(GLOW_TEXEL.rgb);
  colour = vec4(encoded(light), 1.0) * coverage(texel.a, 0.0);
})";

}  // namespace troupe::glsl
