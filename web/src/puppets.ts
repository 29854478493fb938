import {
  BufferAttribute,
  CircleGeometry,
  DirectionalLight,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Plane,
  Scene,
  ShadowMaterial,
  SkinnedMesh,
  Texture,
  Vector3,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Face } from "./face";
import { Lighting } from "./lighting";
import { type Look, lookOf, plainLook } from "./looks";
import { bytesOf, type Model, type Shot, unpackRow } from "./messages";

/** Metres round what the camera is aimed at. */
const shadowReach = 4;

/** The studio's floor, which is lost in haze toward its edge. */
function fadingDisc(): CircleGeometry {
  const sides = 48;
  const colours = new Float32Array(4 * (sides + 2)).map((_, i) => (i > 3 && i % 4 === 3 ? 0 : 1));
  return new CircleGeometry(18, sides)
    .rotateX(-Math.PI / 2)
    .setAttribute("color", new BufferAttribute(colours, 4));
}

/** Gives a mesh its material, and a toon its place in the order of drawing and its outline. */
function dress(part: Mesh, look: Look, lighting: Lighting): void {
  const source = part.material as Material;
  part.material = lighting.materialFor(source, look);
  if (!look.toon) return;
  // Offsets lie within 9 of 0, and what writes depth comes first.
  part.renderOrder = look.toon.renderQueueOffsetNumber - (look.toon.transparentWithZWrite ? 20 : 0);
  if (!look.toon.outlineWidthMode) return;
  const outline = part.clone(false);
  outline.material = lighting.materialFor(source, look, "outline");
  outline.morphTargetInfluences = undefined;
  outline.castShadow = false;
  outline.position.setScalar(0);
  outline.quaternion.identity();
  outline.scale.setScalar(1);
  part.add(outline);
}

/** The actors, the set and the props of one model, which rows put in place. */
export class Puppets {
  readonly scene = new Scene();
  readonly #people: Lighting;
  readonly #set: Lighting;
  readonly #key = new DirectionalLight();
  readonly #floor: Mesh;
  readonly #faces = new Map<Object3D | undefined, Face>();

  static async load(model: Model): Promise<Puppets> {
    const gltf = await new GLTFLoader().parseAsync(bytesOf(model.glb).buffer, "");
    const parts: Mesh[] = [];
    gltf.scene.traverse((part) => part instanceof Mesh && parts.push(part));
    const looks = new Map<Mesh, Look>();
    for (const part of parts) looks.set(part, await lookOf(part.material as Material, gltf.parser));
    return new Puppets(model, gltf.scene, await gltf.parser.getDependencies("node"), looks);
  }

  private constructor(
    readonly model: Model,
    root: Object3D,
    private readonly nodes: Object3D[],
    private readonly looks: ReadonlyMap<Mesh, Look>,
  ) {
    this.#people = new Lighting(model.lamps);
    this.#set = new Lighting(model.lamps);
    const walls = new Set(model.walls.map((wall) => nodes[wall.node]));
    for (const [part, look] of looks) {
      const isActor = part instanceof SkinnedMesh;
      if (part.morphTargetInfluences) this.#faces.set(part, new Face(part));
      // A skinned mesh keeps the bounds of its first pose.
      part.frustumCulled = !isActor;
      // The key comes in through walls, ceilings and glass.
      part.castShadow = !walls.has(part) && look.transmission === 0;
      part.receiveShadow = !isActor;
      dress(part, look, isActor ? this.#people : this.#set);
    }
    const ground = model.background
      ? new ShadowMaterial({ opacity: 0.15 })
      : this.#set.materialFor(
          new MeshStandardMaterial({ color: "#ecdfcf", vertexColors: true, transparent: true }),
        );
    this.#floor = new Mesh(fadingDisc(), ground);
    this.#floor.receiveShadow = true;
    this.#key.castShadow = true;
    this.#key.shadow.mapSize.set(1024, 1024);
    this.#key.shadow.radius = 3;
    this.#key.shadow.normalBias = 0.03;
    Object.assign(this.#key.shadow.camera, {
      left: -shadowReach,
      right: shadowReach,
      top: shadowReach,
      bottom: -shadowReach,
    });
    this.scene.add(root, this.#floor, this.#key, this.#key.target);
  }

  pose(packed: string): void {
    const row = unpackRow(packed, this.model.rest);
    for (const { property, nodes, columns } of this.model.tracks) {
      const values = columns.map((column) => row[column] ?? 0);
      for (const index of nodes) {
        const node = this.nodes[index];
        if (property === "translation") node?.position.fromArray(values);
        if (property === "rotation") node?.quaternion.fromArray(values).normalize();
        if (property === "scale") node?.scale.fromArray(values);
        if (property === "weights") this.#faces.get(node)?.show(values);
      }
    }
  }

  /** Sets the light for a camera, and takes away the walls that it is behind. */
  prepare(shot: Shot, isTransparent: boolean): void {
    this.#people.set(shot.people);
    this.#set.set(shot.set);
    const eye = new Vector3(...shot.eye);
    for (const {
      node,
      plane: [x, y, z, offset],
    } of this.model.walls) {
      const wall = this.nodes[node];
      if (wall) wall.visible = new Plane(new Vector3(x, y, z), offset).distanceToPoint(eye) > 0;
    }
    for (const part of this.scene.children[0]?.children ?? []) {
      if (part.userData.name === "set") part.visible = !isTransparent;
    }
    this.#floor.visible = !this.model.has_set && !isTransparent && !this.model.card;
    this.#floor.position.set(shot.target[0], 0, shot.target[2]);
    this.#key.target.position.fromArray(shot.target);
    this.#key.position
      .fromArray(shot.set.to_key)
      .multiplyScalar(4 * shadowReach)
      .add(this.#key.target.position);
  }

  /** Frees what the graphics card holds for it. It can still be drawn again. */
  dispose(): void {
    this.#key.dispose();
    this.scene.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      part.geometry.dispose();
      const values = Object.values({ ...part.material, ...(this.looks.get(part) ?? plainLook).maps });
      for (const value of values) if (value instanceof Texture) value.dispose();
      part.material.dispose();
    });
  }
}
