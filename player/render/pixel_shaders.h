#pragma once

#include <string_view>

/// The GLSL of materials that must be lit at each pixel, on actors or, with `SCENERY`, in sets and props.
namespace troupe::glsl {

/// `outline` is a width in metres, what that gains with each metre of depth, and 1 while it is being drawn.
inline constexpr std::string_view pixel_vertex = R"(
uniform vec3 outline;
out vec3 place, own_normal, own_colour, own_lamps;
out vec2 key_ambient;
void main() {
  pass_on_material();
  place = position - eye;
  own_normal = normal * inversesqrt(dot(normal, normal) + 1e-12);
  own_colour = tint * albedo;
  Exposure exposure = exposure_at(place);
  own_lamps = exposure.lamps;
  key_ambient = vec2(exposure.key, exposure.ambient);
#ifdef TOON
  // A drawn face is kept clear of its own soft shadows.
  key_ambient.x = 1.0 - lost.x;
  float width = outline.x + outline.y * (projection * vec4(place, 1.0)).w;
  place += own_normal * (width * OUTLINE_WIDTH_TEXEL.g);
#endif
  gl_Position = projection * vec4(place, 1.0);
})";

/// A normal map's axes follow from how the UVs change across the picture, so meshes need no tangents.
inline constexpr std::string_view pixel_inputs = R"(
uniform vec3 glow;
uniform float normal_scale;
in vec3 place, own_normal, own_colour, own_lamps;
in vec2 key_ambient;
vec3 unit_of(vec3 way) { return way * inversesqrt(dot(way, way) + 1e-30); }
vec3 front_normal() {
  vec3 normal = unit_of(own_normal);
#ifdef NORMAL_UV
  vec3 across = dFdx(place), down = dFdy(place);
  vec2 uv_across = dFdx(NORMAL_UV), uv_down = dFdy(NORMAL_UV);
  float hand = sign(uv_across.x * uv_down.y - uv_down.x * uv_across.y);
  vec3 rightward = hand * (across * uv_down.y - down * uv_across.y);
  vec3 upward = hand * (across * uv_down.x - down * uv_across.x);
  rightward = unit_of(rightward - normal * dot(normal, rightward));
  vec3 square = cross(normal, rightward);
  vec3 lean = 2.0 * NORMAL_TEXEL.xyz - 1.0;
  normal = unit_of(normal_scale * (lean.x * rightward + lean.y * sign(dot(square, upward)) * square) + max(lean.z, 0.01) * normal);
#endif
  return normal;
}
)";

/// Scenery is lit later, so there it writes the colour that matte paint would need to look the same.
inline constexpr std::string_view physical_fragment = R"(
uniform vec3 roughness_metal_specular;
uniform float occlusion_strength, transmission;
void main() {
  vec4 texel = COLOUR_TEXEL;
  vec3 normal = front_normal() * (gl_FrontFacing ? 1.0 : -1.0), to_eye = -normalize(place);
  vec2 finish = roughness_metal_specular.xy * METAL_ROUGHNESS_TEXEL.gb;
  float roughness = finish.x, metal = finish.y, specular = roughness_metal_specular.z;
  Exposure exposure = Exposure(key_ambient.x, key_ambient.y, own_lamps);
  vec3 in_the_open = light_on(vec3(1.02), normal, to_eye, vec3(0.0, 0.3, 1.0), exposure) + 1e-5;
  vec3 matte = in_the_open;
#ifdef OCCLUSION_UV
  // Some light finds its way into any corner.
  exposure.ambient *= mix(1.0, OCCLUSION_TEXEL.r, 0.8 * occlusion_strength);
  matte = light_on(vec3(1.02), normal, to_eye, vec3(0.0, 0.3, 1.0), exposure);
#endif
  vec3 mirrored = mirrored_light(normal, to_eye, roughness, matte, exposure);
  vec3 tinted = matte;
#ifdef METAL
  tinted = mix(matte, mirrored, metal);
#endif
  vec3 base = decoded(texel.rgb) * own_colour, given = glow * decoded(GLOW_TEXEL.rgb);
  vec3 light = base * tinted + (1.0 - metal) * specular * light_on(vec3(0.02), normal, to_eye, vec3(1.0 - roughness, 0.3, 1.0), exposure);

  float clear = 0.0;
#ifdef GLASS
  // Nothing is blurred, so rough glass is milky instead.
  clear = transmission * TRANSMISSION_TEXEL.r * (1.0 - metal) * (1.0 - 0.7 * roughness * roughness);
#endif
  float alpha = coverage(texel.a, clear);
#ifdef GLASS
  if (stage == filter_stage || stage == veil_stage) {
    vec3 through = srgb(mix(vec3(1.0), base, alpha * clear / (1.0 - alpha + alpha * clear + 1e-6)));
    float kept = 0.5 * min(min(through.r, through.g), through.b) + dot(through, vec3(0.5 / 3.0));
#ifdef SCENERY
    vec3 behind = vec3(0.9);
#else
    vec3 behind = 0.9 * encoded(matte);
#endif
    colour = stage == filter_stage ? vec4(through, 1.0) : vec4(max(through - kept, 0.0) * behind, 1.0 - kept);
    return;
  }
  if (stage != solid_stage) {
    // A pane has two faces, each of which mirrors 4%, and more toward its edge.
    float edge = 1.0 - min(abs(dot(normal, to_eye)), 1.0);
    float fresnel = min(specular * (0.08 + 0.7 * edge * edge * edge), 1.0);
    vec3 added = clear * fresnel * mirrored + given;
    float cover = clamp(1.0 - clear + max(clear * fresnel, brightest(added)), 1e-3, 1.0);
    light = ((1.0 - clear) * light + added) / cover;
#ifdef SCENERY
    // It will take the light of what lies behind it, which is taken to face the camera.
    light /= light_on(vec3(1.02), to_eye, to_eye, vec3(0.0, 0.3, 1.0), exposure) + 1e-5;
#endif
    colour = vec4(encoded(light), 1.0) * (alpha * cover);
    return;
  }
#endif

#ifdef SCENERY
  vec3 paint = texel.rgb * srgb(own_colour * tinted / in_the_open);
  paint = min(paint / sqrt(max(brightest(paint), 1.0)), 1.0);
  write_surface(paint, srgb(glow) * GLOW_TEXEL.rgb, alpha, normal, (1.0 - roughness) * mix(min(specular, 1.0), 1.0, metal), 0.0);
#else
  colour = vec4(encoded(light + given), 1.0) * alpha;
#endif
})";

/// MToon 1.0. The lights are scaled down to add up to no more than 1, so that the lit side keeps its painted
/// colour. A toon in the scenery is lit here, and written as if it glowed.
inline constexpr std::string_view toon_fragment = R"(
uniform vec3 shade, shift_scale_sharpness, matcap, rim, rim_power_lift_lit, outline, outline_colour;
uniform float evenness, outline_lit;
void main() {
  vec4 texel = COLOUR_TEXEL;
  vec3 normal = front_normal() * (gl_FrontFacing || outline.z > 0.0 ? 1.0 : -1.0), to_eye = -normalize(place);
  vec3 base = decoded(texel.rgb) * own_colour;

  float cosine = dot(normal, to_key) + shift_scale_sharpness.x + shift_scale_sharpness.y * SHADE_SHIFT_TEXEL.r;
  float lit = clamp(0.5 + 0.5 * cosine / max(1.0 - shift_scale_sharpness.z, 1e-4), 0.0, 1.0) * key_ambient.x;
  vec3 even = 0.5 * (floor_light + sky_light) + 0.6 * fill_light;
  vec3 ambient = (mix(ambient_on(normal), even, evenness) + own_lamps) * key_ambient.y;
  float scale = 1.0 / max(brightest(key_light + even), 1.0);
  vec3 light = scale * (mix(shade * decoded(SHADE_TEXEL.rgb), base, lit) * key_light + base * ambient);

  float edge = clamp(1.0 - dot(normal, to_eye) + rim_power_lift_lit.y, 1e-6, 1.0);
  vec3 on_rim = rim * pow(edge, rim_power_lift_lit.x);
#ifdef MATCAP_UV
  vec3 rightward = unit_of(vec3(to_eye.z, 0.0, -to_eye.x));
  vec2 seen = vec2(dot(rightward, normal), -dot(cross(to_eye, rightward), normal));
  on_rim += matcap * decoded(texture(matcap_map, 0.5 + 0.495 * seen).rgb);
#endif
  light += on_rim * decoded(RIM_TEXEL.rgb) * mix(vec3(1.0), scale * (key_light + ambient), rim_power_lift_lit.z);
  light += glow * decoded(GLOW_TEXEL.rgb);
  if (outline.z > 0.0) light = outline_colour * mix(vec3(1.0), light, outline_lit);

  float alpha = coverage(texel.a, 0.0);
#ifdef SCENERY
  write_surface(encoded(light), vec3(0.0), alpha, normal, 0.0, 1.0);
#else
  colour = vec4(encoded(light), 1.0) * alpha;
#endif
})";

}  // namespace troupe::glsl
