#pragma once

#include <string_view>

/// The GLSL of actors and stools.
namespace troupe::glsl {

/// Positions are relative to the camera's eye, and light is linear until `encoded`.
inline constexpr std::string_view light = R"(
uniform vec3 to_key, to_fill, to_rim;
uniform vec3 key_light, fill_light, rim_light, sky_light, floor_light;

// What reaches a point: the shares of the key and of the ambient light, and the light of lamps.
struct Exposure {
  float key, ambient;
  vec3 lamps;
};

// Highlights roll off instead of clipping; then the sRGB curve.
vec3 encoded(vec3 light) {
  vec3 over = max(light - 0.7, 0.0);
  light = max(light - over + 0.3 * over / (0.3 + over), 0.0);
  return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}
)";

inline constexpr std::string_view placed_vertex = R"(
uniform mat4 projection;
uniform vec3 eye;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
)";

inline constexpr std::string_view vertex_exposure = R"(
uniform vec4 casters[10];  // In pairs: one end and the radius, then the way to the other end.
layout(location = 5) in vec2 lost;  // Of the key and of the ambient light, to other things.
layout(location = 6) in vec3 lamps;

// How much of the key light gets past the actor's own head and arms, each a capsule.
float unshadowed(vec3 place) {
  float light = 1.0 - 0.8 * lost.x;
  for (int i = 0; i < casters.length(); i += 2) {
    vec3 start = casters[i].xyz - place, span = casters[i + 1].xyz;
    vec3 flat_span = span - to_key * dot(span, to_key);
    vec3 nearest = start + span * clamp(-dot(start, flat_span) / (dot(flat_span, flat_span) + 1e-6), 0.0, 1.0);
    float ahead = dot(nearest, to_key), radius = casters[i].w, blur = 0.025 + 0.12 * abs(ahead);
    float covered = 1.0 - smoothstep(radius - blur, radius + blur, length(nearest - ahead * to_key));
    light *= 1.0 - 0.72 * covered * smoothstep(0.5 * radius, 1.5 * radius + 0.02, ahead);
  }
  return light;
}

Exposure exposure_at(vec3 place) { return Exposure(unshadowed(place), 1.0 - 0.7 * lost.y, lamps); }
)";

/// Most meshes are fine enough to be lit at their vertices, which spares software drivers the cost per pixel.
inline constexpr std::string_view surface_light = R"(
vec3 ambient_on(vec3 normal) {
  return mix(floor_light, sky_light, 0.5 + 0.5 * normal.y) + fill_light * max(dot(normal, to_fill), 0.0);
}

vec3 light_on(vec3 albedo, vec3 normal, vec3 to_eye, vec3 gloss_flesh_openness, Exposure exposure) {
  float lit = exposure.key;
  float gloss = gloss_flesh_openness.x, flesh = gloss_flesh_openness.y, openness = gloss_flesh_openness.z;

  // Red light travels furthest under skin, so it reaches further into every kind of shade.
  vec3 wrap = 0.25 + flesh * vec3(0.30, 0.08, 0.02);
  vec3 key = max(dot(normal, to_key) + wrap, 0.0) / (1.0 + wrap);
  key *= mix(key, vec3(1.0), 0.55) * (lit + (1.0 - lit) * flesh * vec3(0.25, 0.05, 0.0));
  vec3 open = mix(vec3(openness), vec3(sqrt(openness)), flesh * vec3(0.75, 0.25, 0.15));
  float edge = 1.0 - max(dot(normal, to_eye), 0.0);
  vec3 ambient = (ambient_on(normal) + exposure.lamps) * exposure.ambient;
  ambient *= 1.0 + flesh * vec3(0.14, 0.02, 0.0);
  vec3 light = albedo * (key_light * key * open + ambient * (0.25 + 0.75 * open));

  float highlight = pow(max(dot(normal, normalize(to_key + to_eye)), 1e-4), 8.0 + 44.0 * gloss);
  light += key_light * mix(vec3(0.30), sqrt(albedo), 0.5) * (0.6 * gloss * highlight * lit * openness * openness);
  light += rim_light * (0.12 + 0.7 * albedo) * (edge * edge * openness * openness * max(dot(normal, to_rim) + 0.2, 0.0));
  return light;
}
)";

inline constexpr std::string_view finished_vertex = R"(
layout(location = 2) in vec3 albedo;
layout(location = 3) in vec3 gloss_flesh_openness;
out vec3 shade;
void main() {
  vec3 place = position - eye;
  shade = encoded(light_on(albedo, normal, -normalize(place), gloss_flesh_openness, exposure_at(place)));
  gl_Position = projection * vec4(place, 1.0);
})";

inline constexpr std::string_view finished_fragment = R"(
in vec3 shade;
out vec4 colour;
void main() { colour = vec4(shade, 1.0); })";

inline constexpr std::string_view eye_vertex = R"(
uniform mat4 projection;
uniform vec3 eye, centre, eye_light;
layout(location = 0) in vec3 position;
layout(location = 5) in vec2 lost;
layout(location = 6) in vec3 lamps;
out vec3 offset, exposure;
void main() {
  exposure = min(eye_light * (1.0 - 0.2 * lost.x) * (1.0 - 0.4 * lost.y) + 0.5 * lamps, 1.0);
  offset = position - centre;
  gl_Position = projection * vec4(position - eye, 1.0);
})";

/// `to_gaze` and `to_head` turn an offset from the eyeball's centre, and measure it in radii of the iris.
inline constexpr std::string_view eye_fragment = R"(
uniform mat3 to_gaze, to_head;
uniform vec3 iris_colour, to_glint;
uniform float pupil, upper_lid, pixel;
in vec3 offset, exposure;
out vec4 colour;
float inside(float radius, float distance) { return clamp((radius - distance) / pixel + 0.5, 0.0, 1.0); }
void main() {
  vec3 seen = to_gaze * offset;
  vec3 in_head = to_head * offset;
  float radius = seen.z > 0.0 ? length(seen.xy) : 9.0;

  // Light passes through the cornea and pools at the bottom of the iris.
  vec3 iris = iris_colour * (0.85 - 0.85 * seen.y) * mix(1.25, 0.22, smoothstep(0.72, 1.0, radius));
  vec3 albedo = mix(vec3(0.90, 0.88, 0.86), iris, inside(1.0, radius));
  albedo = mix(albedo, vec3(0.006), inside(pupil, radius));
  float under_lid = upper_lid - 0.40 * in_head.x * in_head.x - in_head.y;
  vec3 light = exposure * albedo * mix(vec3(0.42, 0.38, 0.40), vec3(1.0), smoothstep(-0.2, 0.62, under_lid));

  float glint = length(cross(offset, to_glint)) * length(to_head[0]);
  colour = vec4(encoded(mix(light, vec3(2.0), inside(0.17, glint) * min(0.3 / pixel, 1.0))), 1.0);
})";

}  // namespace troupe::glsl
