import { BackSide, type Material, MeshLambertMaterial, MeshStandardMaterial, Vector3, Vector4 } from "three";
import { type Look, plainLook, type Toon } from "./looks";
import type { LightName, Model, Triple } from "./messages";
import {
  fragmentStart,
  lightNames,
  mapDeclarations,
  mostLamps,
  outlineVertex,
  physicalShading,
  toonShading,
  vertexStart,
} from "./shaders";

function toonUniforms(toon: Toon): Record<string, unknown> {
  const width = toon.outlineWidthFactor ?? 0;
  return {
    shade: toon.shadeColorFactor,
    shift_scale_sharpness: [
      toon.shadingShiftFactor,
      toon.shadingShiftTexture?.scale ?? 0,
      toon.shadingToonyFactor,
    ],
    evenness: toon.giEqualizationFactor,
    matcap: toon.matcapFactor,
    toon_rim: toon.parametricRimColorFactor,
    rim_power_lift_lit: [
      toon.parametricRimFresnelPowerFactor,
      toon.parametricRimLiftFactor,
      toon.rimLightingMixFactor,
    ],
    outline: toon.outlineWidthMode === "worldCoordinates" ? [width, 0] : [0, width],
    outline_colour: toon.outlineColorFactor ?? [0, 0, 0],
    outline_lit: toon.outlineLightingMixFactor ?? 1,
  };
}

function lambertLike(source: MeshStandardMaterial, { transmission, toon }: Look): MeshLambertMaterial {
  const { color, map, emissive, emissiveIntensity, emissiveMap, normalMap, normalScale } = source;
  const { vertexColors, side, transparent, opacity, alphaTest, depthWrite } = source;
  return new MeshLambertMaterial({
    ...{ color, map, emissive, emissiveIntensity, emissiveMap, normalMap, normalScale },
    ...{ vertexColors, side, opacity, alphaTest },
    transparent: transparent || transmission > 0,
    depthWrite: (depthWrite && transmission === 0) || toon?.transparentWithZWrite === true,
  });
}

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
  materialFor(source: Material, look = plainLook, part: "surface" | "outline" = "surface"): Material {
    if (!(source instanceof MeshStandardMaterial)) return source;
    const material = lambertLike(source, look);
    if (part === "outline") material.side = BackSide;
    material.defines = {
      OUTLINE: part === "outline",
      MIRRORS: source.metalness > 0 || look.transmission > 0,
      GLASS: look.transmission > 0,
      BLENDED: source.transparent ? "1.0" : "0.0",
    };
    const values = {
      lamp_places: this.#lampPlaces,
      lamp_lights: this.#lampLights,
      roughness: source.roughness,
      metalness: source.metalness,
      specular: look.specular,
      transmission: look.transmission,
      occlusion_strength: look.occlusionStrength,
      ...(look.toon && toonUniforms(look.toon)),
      ...Object.fromEntries(Object.entries(look.maps).map(([name, map]) => [`${name}_map`, map])),
    };
    const [maps, start] = [mapDeclarations(look), vertexStart(look)];
    material.customProgramCacheKey = () => `${look.toon !== undefined} ${start}`;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, Object.fromEntries(this.#lights));
      for (const [name, value] of Object.entries(values)) shader.uniforms[name] = { value };
      shader.vertexShader = shader.vertexShader.replace("void main() {", maps + start);
      if (part === "outline")
        shader.vertexShader = shader.vertexShader.replace("#include <project_vertex>", outlineVertex);
      shader.fragmentShader = shader.fragmentShader
        .replace("void main() {", maps + fragmentStart)
        .replace("#include <opaque_fragment>", look.toon ? toonShading : physicalShading);
    };
    return material;
  }
}
