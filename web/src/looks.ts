import { type Material, SRGBColorSpace, type Texture } from "three";
import type { GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import type { Triple } from "./messages";

interface TextureUse {
  index: number;
  texCoord?: number;
  scale?: number;
  strength?: number;
}

/** `VRMC_materials_mtoon`, of which Troupe writes every factor. */
export interface Toon {
  transparentWithZWrite: boolean;
  renderQueueOffsetNumber: number;
  shadeColorFactor: Triple;
  shadingShiftFactor: number;
  shadingToonyFactor: number;
  giEqualizationFactor: number;
  matcapFactor: Triple;
  parametricRimColorFactor: Triple;
  parametricRimFresnelPowerFactor: number;
  parametricRimLiftFactor: number;
  rimLightingMixFactor: number;
  outlineWidthMode?: "worldCoordinates" | "screenCoordinates";
  outlineWidthFactor?: number;
  outlineColorFactor?: Triple;
  outlineLightingMixFactor?: number;
  shadeMultiplyTexture?: TextureUse;
  shadingShiftTexture?: TextureUse;
  matcapTexture?: TextureUse;
  rimMultiplyTexture?: TextureUse;
  outlineWidthMultiplyTexture?: TextureUse;
}

interface MaterialJson {
  pbrMetallicRoughness?: { metallicRoughnessTexture?: TextureUse };
  occlusionTexture?: TextureUse;
  extensions?: {
    VRMC_materials_mtoon?: Toon;
    KHR_materials_specular?: { specularColorFactor: Triple };
    KHR_materials_transmission?: { transmissionFactor: number; transmissionTexture?: TextureUse };
  };
}

/** What a material has beyond the reach of three.js's Lambert material. */
export interface Look {
  maps: Record<string, Texture>;
  specular: number;
  transmission: number;
  occlusionStrength: number;
  toon?: Toon;
}

export const plainLook: Look = { maps: {}, specular: 1, transmission: 0, occlusionStrength: 1 };

export const mapNames = [
  "metal_roughness",
  "occlusion",
  "transmission",
  "shade",
  "shade_shift",
  "matcap",
  "rim",
  "outline_width",
] as const;

/** three.js has no attribute for a later UV set. */
const lastUvSet = 3;

export async function lookOf(material: Material, parser: GLTFParser): Promise<Look> {
  const json: MaterialJson =
    parser.json.materials?.[parser.associations.get(material)?.materials ?? -1] ?? {};
  const toon = json.extensions?.VRMC_materials_mtoon;
  const glass = json.extensions?.KHR_materials_transmission;
  const uses: Record<(typeof mapNames)[number], [TextureUse | undefined, string?]> = {
    metal_roughness: [json.pbrMetallicRoughness?.metallicRoughnessTexture],
    occlusion: [json.occlusionTexture],
    transmission: [glass?.transmissionTexture],
    shade: [toon?.shadeMultiplyTexture, SRGBColorSpace],
    shade_shift: [toon?.shadingShiftTexture],
    matcap: [toon?.matcapTexture, SRGBColorSpace],
    rim: [toon?.rimMultiplyTexture, SRGBColorSpace],
    outline_width: [toon?.outlineWidthMultiplyTexture],
  };
  const maps: Look["maps"] = {};
  for (const [name, [use, space]] of Object.entries(uses)) {
    if (use && (use.texCoord ?? 0) <= lastUvSet) await parser.assignTexture(maps, name, use, space);
  }
  return {
    maps,
    specular: json.extensions?.KHR_materials_specular?.specularColorFactor[0] ?? 1,
    transmission: glass?.transmissionFactor ?? 0,
    occlusionStrength: json.occlusionTexture?.strength ?? 1,
    toon,
  };
}
