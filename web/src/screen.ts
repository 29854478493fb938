import { MathUtils, PerspectiveCamera, WebGLRenderer } from "three";
import type { Model, Shot, View } from "./messages";
import type { Puppets } from "./puppets";

const style = `
.screen { position: absolute; inset: 0; overflow: hidden; container-type: size; font-family: system-ui, sans-serif; color: white; }
canvas { display: block; width: 100%; height: 100%; }
.captions, .titles, .card { position: absolute; white-space: pre-line; overflow-wrap: anywhere; }
.captions, .titles { font-size: clamp(14px, 4.4cqmin, 48px); }
.captions { inset: auto 4% 6%; display: grid; justify-items: center; text-align: center; }
.titles { inset: auto auto 24% 5%; }
.captions p, .titles p { margin: 0; padding: 0.15em 0.5em; background: #000b; }
.card { inset: 0 8%; display: grid; place-content: center; text-align: center; font-size: 5cqmin; }
.card p { margin: 0.3em; }
.card p:first-child { font-size: 2em; font-weight: bold; }`;

function backdropOf({ background, backdrop: [zenith, horizon] = ["#cfdeeb", "#e0e6eb"] }: Model): string {
  return background ?? `linear-gradient(${zenith}, ${horizon} 40%)`;
}

/** Whatever is said stays text. */
function showLines(box: HTMLElement, lines: readonly string[]): void {
  if ([...box.children].map((line) => line.textContent).join("\0") === lines.join("\0")) return;
  box.replaceChildren(
    ...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line, dir: "auto" })),
  );
}

/** A frame, with all that is needed to draw it. */
export interface Picture {
  puppets: Puppets;
  view: View;
  shot: Shot;
}

/** Draws pictures and their captions, filling the element that it is put in. */
export class Screen {
  isTransparent = false;
  hasCaptions = true;
  readonly #box = document.createElement("div");
  readonly #renderer = new WebGLRenderer({ alpha: true, antialias: true });
  readonly #camera = new PerspectiveCamera(30, 1, 0.1, 500);
  readonly #captions = this.#layer("captions");
  readonly #titles = this.#layer("titles");
  readonly #card = this.#layer("card");
  #shown?: Picture;

  constructor(parent: ParentNode) {
    this.#renderer.shadowMap.enabled = true;
    this.#box.className = "screen";
    this.#box.prepend(
      Object.assign(document.createElement("style"), { textContent: style }),
      this.#renderer.domElement,
    );
    this.#captions.part.add("captions");
    parent.prepend(this.#box);
    new ResizeObserver(() => {
      this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.#renderer.setSize(this.#box.clientWidth, this.#box.clientHeight, false);
      if (this.#shown) this.draw(this.#shown);
    }).observe(this.#box);
  }

  get aspect(): number {
    return MathUtils.clamp(this.#box.clientWidth / this.#box.clientHeight || 16 / 9, 0.1, 10);
  }

  draw(picture: Picture): void {
    const { puppets, view, shot } = picture;
    if (this.#shown?.puppets !== puppets) this.#shown?.puppets.dispose();
    this.#shown = picture;
    puppets.pose(view.row);
    puppets.prepare(shot, this.isTransparent);
    this.#camera.position.fromArray(shot.eye);
    this.#camera.lookAt(...shot.target);
    this.#camera.fov = MathUtils.radToDeg(shot.field_of_view);
    this.#camera.aspect = this.aspect;
    this.#camera.updateProjectionMatrix();
    this.#renderer.render(puppets.scene, this.#camera);
    const { card } = puppets.model;
    this.#box.style.background = this.isTransparent ? "none" : backdropOf(puppets.model);
    showLines(this.#captions, this.hasCaptions ? view.captions : []);
    showLines(this.#titles, view.titles ?? []);
    showLines(this.#card, card ? [card.title, card.text] : []);
  }

  #layer(name: string): HTMLElement {
    return this.#box.appendChild(Object.assign(document.createElement("div"), { className: name }));
  }
}
