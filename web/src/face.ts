import type { BufferAttribute, Mesh } from "three";

/** What one shape adds to an attribute, for only those numbers that it changes. */
interface Shifts {
  places: Uint32Array;
  amounts: Float32Array;
}

function shiftsIn({ array }: Pick<BufferAttribute, "array">): Shifts {
  const places: number[] = [];
  for (let i = 0; i < array.length; i++) if (array[i] !== 0) places.push(i);
  return {
    places: Uint32Array.from(places),
    amounts: Float32Array.from(places, (place) => array[place] ?? 0),
  };
}

/**
 * Blends a mesh's face shapes on the processor. Each of a hundred shapes moves few vertices, while a shader would
 * hold all of them for every vertex: 33 MB a face, and slow where there is no graphics card.
 */
export class Face {
  readonly #parts;

  constructor(mesh: Mesh) {
    const shapes = mesh.geometry.morphAttributes;
    // Actors who look alike are loaded with one geometry.
    mesh.geometry.morphAttributes = {};
    const own = mesh.geometry.clone();
    mesh.geometry.morphAttributes = shapes;
    mesh.geometry = own;
    mesh.morphTargetInfluences = undefined;
    this.#parts = (["position", "normal"] as const).map((name) => {
      const attribute = own.getAttribute(name) as BufferAttribute;
      return { attribute, rest: attribute.array.slice(), shapes: (shapes[name] ?? []).map(shiftsIn) };
    });
  }

  show(weights: readonly number[]): void {
    for (const { attribute, rest, shapes } of this.#parts) {
      const values = attribute.array;
      values.set(rest);
      for (const [shape, { places, amounts }] of shapes.entries()) {
        const weight = weights[shape] ?? 0;
        for (let i = 0; weight !== 0 && i < places.length; i++) {
          const place = places[i] ?? 0;
          values[place] = (values[place] ?? 0) + weight * (amounts[i] ?? 0);
        }
      }
      attribute.needsUpdate = true;
    }
  }
}
