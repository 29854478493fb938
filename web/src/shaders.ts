/** The video's models of light, without its ambient shadows, as parts of three.js's Lambert shader. */
import { type Look, mapNames } from "./looks";
import type { LightName } from "./messages";

export const lightNames: LightName[] = ["sky", "bounce", "key", "to_key", "fill", "to_fill", "rim", "to_rim"];
export const mostLamps = 8;

/** Each map has a macro such as SHADE_TEXEL, which is white where there is no map. */
export function mapDeclarations({ maps }: Look): string {
  const lines = mapNames.map((name) => {
    const macro = `#define ${name.toUpperCase()}_TEXEL`;
    if (!maps[name]) return `${macro} vec4(1.0)`;
    return `uniform sampler2D ${name}_map;\nvarying vec2 ${name}_uv;\n${macro} texture2D(${name}_map, ${name}_uv)`;
  });
  return `${lines.join("\n")}\n${maps.matcap ? "#define HAS_MATCAP" : ""}\n`;
}

export function vertexStart({ maps }: Look): string {
  const sets = new Set(Object.values(maps).map((map) => map.channel));
  const attributes = [...sets].map((set) =>
    set ? `#ifndef USE_UV${set}\nattribute vec2 uv${set};\n#endif\n` : "",
  );
  const copies = Object.entries(maps).map(([name, map]) => `${name}_uv = uv${map.channel || ""};`);
  return `${attributes.join("")}uniform vec2 outline;\nvoid main() {\n${copies.join("\n")}`;
}

/** `outline` is the width in metres, and in heights of the picture. */
export const outlineVertex = `
#include <project_vertex>
float width = outline.x - outline.y * 2.0 * mvPosition.z / projectionMatrix[1][1];
mvPosition.xyz -= normalize(transformedNormal) * width * OUTLINE_WIDTH_TEXEL.g;
gl_Position = projectionMatrix * mvPosition;`;

export const fragmentStart = `
#include <shadowmask_pars_fragment>
uniform vec3 ${lightNames.join(", ")};
uniform vec4 lamp_places[${mostLamps}];
uniform vec3 lamp_lights[${mostLamps}];
uniform float roughness, metalness, specular, transmission, occlusion_strength, evenness, outline_lit;
uniform vec3 shade, shift_scale_sharpness, matcap, toon_rim, rim_power_lift_lit, outline_colour;
float glow_toward(vec3 way, vec3 to_light, float width) {
  float fall = width / (width + max(1.0 - dot(way, to_light), 0.0));
  return fall * fall * fall / width;
}
vec3 mirrored_light(vec3 way, float blur, float lit) {
  float horizon = 0.03 + 1.5 * blur, width = 0.02 + 2.0 * blur * blur;
  float bands = clamp(2.5 * way.x * (3.0 * way.z * way.z - way.x * way.x), -1.0, 1.0) * 0.5 / (1.0 + 12.0 * blur);
  vec3 around = mix(bounce * (0.4 - 0.7 * min(way.y, 0.0)), sky * (2.0 - 0.9 * max(way.y, 0.0)), smoothstep(-horizon, horizon, way.y));
  around += 0.25 * fill * glow_toward(way, to_fill, width + 0.25) + 0.2 * rim * glow_toward(way, to_rim, width + 0.08);
  return around * (1.0 + bands) + 0.45 * lit * key * glow_toward(way, to_key, width);
}
void main() {`;

const surroundings = `
vec3 facing = normalize((vec4(normal, 0.0) * viewMatrix).xyz);
#ifdef OUTLINE
facing = -facing;
#endif
vec3 to_camera = (vec4(vViewPosition, 0.0) * viewMatrix).xyz;
vec3 to_eye = normalize(to_camera);
vec3 ambient = mix(bounce, sky, 0.5 + 0.5 * facing.y) + fill * max(dot(facing, to_fill), 0.0);
vec3 lamps = vec3(0.0);
for (int i = 0; i < ${mostLamps}; i++) {
  vec3 way = lamp_places[i].xyz - cameraPosition + to_camera;
  float near = max(1.0 - length(way) / lamp_places[i].w, 0.0);
  lamps += lamp_lights[i] * near * near * (0.65 + 0.35 * dot(facing, normalize(way)));
}`;

const rollOff = `
vec3 over = max(outgoingLight - 0.7, 0.0);
outgoingLight += 0.3 * over / (0.3 + over) - over;
#include <opaque_fragment>`;

export const physicalShading = `${surroundings}
float rough = roughness * METAL_ROUGHNESS_TEXEL.g, metal = metalness * METAL_ROUGHNESS_TEXEL.b, gloss = 1.0 - rough;
float lit = mix(0.3, 1.0, getShadowMask());
float open = mix(1.0, OCCLUSION_TEXEL.r, 0.8 * occlusion_strength);
float keyed = max(dot(facing, to_key) + 0.3, 0.0) / 1.3;
vec3 matte = key * keyed * mix(keyed, 1.0, 0.55) * lit + (ambient + lamps) * open;
vec3 mirrored = matte;
#ifdef MIRRORS
mirrored = mix((mirrored_light(reflect(-to_eye, facing), rough * rough, lit) + lamps) * open, matte, smoothstep(0.4, 1.0, rough));
#endif
float edge = 1.0 - max(dot(facing, to_eye), 0.0);
float highlight = pow(max(dot(facing, normalize(to_key + to_eye)), 1e-4), 8.0 + 44.0 * gloss);
vec3 shine = key * mix(vec3(0.3), sqrt(diffuseColor.rgb), 0.5) * 0.4 * gloss * gloss * highlight * lit * specular;
shine += rim * (0.06 + 0.7 * diffuseColor.rgb) * edge * edge * max(dot(facing, to_rim) + 0.2, 0.0);
outgoingLight = diffuseColor.rgb * mix(matte, mirrored, metal) + (1.0 - metal) * shine;
#ifdef GLASS
// There is one alpha for three colours, so a tint is partly a veil.
float clear = transmission * TRANSMISSION_TEXEL.r * (1.0 - metal) * (1.0 - 0.7 * rough * rough);
float fresnel = min(specular * (0.08 + 0.7 * edge * edge * edge), 1.0);
float kept = dot(diffuseColor.rgb, vec3(1.0 / 3.0));
vec3 added = clear * (fresnel * mirrored + max(diffuseColor.rgb - kept, 0.0) * matte) + totalEmissiveRadiance;
float cover = clamp(1.0 - clear + max(clear * (1.0 - kept + kept * fresnel), max3(added)), 1e-3, 1.0);
outgoingLight = ((1.0 - clear) * outgoingLight + added) / cover;
diffuseColor.a = mix(1.0, diffuseColor.a, BLENDED) * cover;
#else
outgoingLight += totalEmissiveRadiance;
#endif
${rollOff}`;

export const toonShading = `${surroundings}
float cosine = dot(facing, to_key) + shift_scale_sharpness.x + shift_scale_sharpness.y * SHADE_SHIFT_TEXEL.r;
float lit = clamp(0.5 + 0.5 * cosine / max(1.0 - shift_scale_sharpness.z, 1e-4), 0.0, 1.0);
vec3 even = 0.5 * (bounce + sky) + 0.6 * fill;
ambient = mix(ambient, even, evenness) + lamps;
float scale = 1.0 / max(max3(key + even), 1.0);
outgoingLight = scale * (mix(shade * SHADE_TEXEL.rgb, diffuseColor.rgb, lit) * key + diffuseColor.rgb * ambient);
vec3 on_rim = toon_rim * pow(clamp(1.0 - dot(facing, to_eye) + rim_power_lift_lit.y, 1e-6, 1.0), rim_power_lift_lit.x);
#ifdef HAS_MATCAP
vec3 rightward = normalize(vec3(to_eye.z, 0.0, -to_eye.x));
on_rim += matcap * texture2D(matcap_map, 0.5 + 0.495 * vec2(dot(rightward, facing), -dot(cross(to_eye, rightward), facing))).rgb;
#endif
outgoingLight += on_rim * RIM_TEXEL.rgb * mix(vec3(1.0), scale * (key + ambient), rim_power_lift_lit.z) + totalEmissiveRadiance;
#ifdef OUTLINE
outgoingLight = outline_colour * mix(vec3(1.0), outgoingLight, outline_lit);
#endif
${rollOff}`;
