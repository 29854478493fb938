import { type Material, MeshLambertMaterial, MeshStandardMaterial, Vector3, Vector4 } from "three";
import type { LightName, Model, Triple } from "./messages";

const lightNames: LightName[] = ["sky", "bounce", "key", "to_key", "fill", "to_fill", "rim", "to_rim"];
const mostLamps = 8;

const declarations = `
#include <shadowmask_pars_fragment>
uniform vec3 ${lightNames.join(", ")};
uniform vec4 lamp_places[${mostLamps}];
uniform vec3 lamp_lights[${mostLamps}];
uniform float gloss;
void main() {`;

// The video's model of light, without its ambient shadows.
const shading = `
vec3 facing = normalize((vec4(normal, 0.0) * viewMatrix).xyz);
vec3 to_camera = (vec4(vViewPosition, 0.0) * viewMatrix).xyz;
vec3 to_eye = normalize(to_camera);
float lit = mix(0.3, 1.0, getShadowMask());
float keyed = max(dot(facing, to_key) + 0.3, 0.0) / 1.3;
vec3 ambient = mix(bounce, sky, 0.5 + 0.5 * facing.y) + fill * max(dot(facing, to_fill), 0.0);
for (int i = 0; i < ${mostLamps}; i++) {
  vec3 way = lamp_places[i].xyz - cameraPosition + to_camera;
  float near = max(1.0 - length(way) / lamp_places[i].w, 0.0);
  ambient += lamp_lights[i] * near * near * (0.65 + 0.35 * dot(facing, normalize(way)));
}
float edge = 1.0 - max(dot(facing, to_eye), 0.0);
float highlight = pow(max(dot(facing, normalize(to_key + to_eye)), 1e-4), 8.0 + 44.0 * gloss);
outgoingLight = diffuseColor.rgb * (key * keyed * mix(keyed, 1.0, 0.55) * lit + ambient) + totalEmissiveRadiance;
outgoingLight += key * mix(vec3(0.3), sqrt(diffuseColor.rgb), 0.5) * 0.4 * gloss * gloss * highlight * lit;
outgoingLight += rim * (0.06 + 0.7 * diffuseColor.rgb) * edge * edge * max(dot(facing, to_rim) + 0.2, 0.0);
vec3 over = max(outgoingLight - 0.7, 0.0);
outgoingLight += 0.3 * over / (0.3 + over) - over;
#include <opaque_fragment>`;

/** The light on the people, or that on the set, and the materials that show it. */
export class Lighting {
  readonly #lights = new Map(lightNames.map((name) => [name, { value: new Vector3() }]));
  readonly #lampPlaces: Vector4[] = [];
  readonly #lampLights: Vector3[] = [];

  constructor(lamps: Model["lamps"]) {
    const brightest = lamps.toSorted((a, b) => b.reach * b.light[1] - a.reach * a.light[1]);
    for (let i = 0; i < mostLamps; i++) {
      const lamp = brightest[i] ?? { position: [0, 0, 0], reach: 1, light: [0, 0, 0] };
      this.#lampPlaces.push(new Vector4(...lamp.position, lamp.reach));
      this.#lampLights.push(new Vector3(...lamp.light));
    }
  }

  set(lights: Partial<Record<LightName, Triple>>): void {
    for (const [name, light] of this.#lights) light.value.fromArray(lights[name] ?? [0, 0, 0]);
  }

  /** One that needs no light is given back as it is. */
  materialFor(source: Material): Material {
    if (!(source instanceof MeshStandardMaterial)) return source;
    const {
      color,
      map,
      emissive,
      emissiveMap,
      vertexColors,
      side,
      transparent,
      opacity,
      alphaTest,
      depthWrite,
    } = source;
    const material = new MeshLambertMaterial({
      color,
      map,
      emissive,
      emissiveMap,
      vertexColors,
      side,
      transparent,
      opacity,
      alphaTest,
      depthWrite,
    });
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, Object.fromEntries(this.#lights), {
        lamp_places: { value: this.#lampPlaces },
        lamp_lights: { value: this.#lampLights },
        gloss: { value: 1 - source.roughness },
      });
      shader.fragmentShader = shader.fragmentShader
        .replace("void main() {", declarations)
        .replace("#include <opaque_fragment>", shading);
    };
    return material;
  }
}
