import { Connection, StageError, type Status } from "./connection";
import type { Message, Model, Request, Shot, View } from "./messages";
import { Playback } from "./playback";
import { Puppets } from "./puppets";
import { type Picture, Screen } from "./screen";

export { type Message, type Request, StageError, type Status };

const style = `
:host { display: block; position: relative; aspect-ratio: 16 / 9; }
:host([hidden]) { display: none; }
button { position: absolute; top: 8px; right: 8px; padding: 8px 14px; border: 0; border-radius: 6px; font: 15px system-ui, sans-serif; color: white; background: #000b; cursor: pointer; }`;

export interface SayOptions {
  actor?: string;
  to?: string;
  emotion?: string;
  voice?: string;
  mode?: "append" | "merge" | "replace";
  /** Names a reply that comes in pieces; `last` ends it. */
  stream?: string;
  last?: boolean;
}

export interface StageEvents extends HTMLElementEventMap {
  status: CustomEvent<Status>;
  /** All that the server sends, but for what is drawn. */
  stagemessage: CustomEvent<Message>;
  /** A frame is being drawn. Its `time` is in the stage's seconds. */
  frame: CustomEvent<{ frame: number; time: number }>;
}

/** `<troupe-stage url="…">` shows and plays a live stage. docs/web.md lists its attributes. */
export class TroupeStage extends HTMLElement {
  static readonly observedAttributes = ["url", "camera", "actor", "transparent", "captions"];

  /** The server's greeting, which lists the `actors`. */
  ready?: Message;
  readonly #screen: Screen;
  readonly #unmute = Object.assign(document.createElement("button"), { textContent: "Turn on sound" });
  readonly #playback = new Playback<Picture>(() => this.#showMuting());
  #connection?: Connection;
  #model?: Model;
  #puppets?: Puppets;
  #shot?: Shot;
  #drawing = 0;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.append(Object.assign(document.createElement("style"), { textContent: style }), this.#unmute);
    this.#screen = new Screen(root);
    this.addEventListener("click", () => this.#playback.unmute());
    new ResizeObserver(() => this.#askForView()).observe(this);
    this.#showMuting();
  }

  get status(): Status {
    return this.#connection?.status ?? "closed";
  }

  /** Sends any request of the protocol. A refusal is a `StageError`. */
  request(request: Request): Promise<Message> {
    if (navigator.userActivation?.hasBeenActive ?? true) this.#playback.unmute();
    return (
      this.#connection?.request(request) ??
      Promise.reject(new StageError({ type: "error", message: "the stage has no url" }))
    );
  }

  say(text: string, options: SayOptions = {}): Promise<Message> {
    return this.request({ type: "say", text, actor: this.#speaker(), ...options });
  }

  stop(): Promise<Message> {
    return this.request({ type: "stop" });
  }

  /** Gives a user's line to the programs that follow the chat. Where none does, the actor says it. */
  async chat(text: string): Promise<Message> {
    const reply = await this.request({ type: "chat", text });
    if (!reply.read) await this.say(text, { mode: "replace", to: "camera" });
    return reply;
  }

  /** Returns what ends the listening. */
  on<Name extends keyof StageEvents>(name: Name, listener: (event: StageEvents[Name]) => void): () => void {
    this.addEventListener(name, listener as EventListener);
    return () => this.removeEventListener(name, listener as EventListener);
  }

  connectedCallback(): void {
    this.#connect();
    this.#draw();
  }

  disconnectedCallback(): void {
    cancelAnimationFrame(this.#drawing);
    this.#connection?.close();
    this.#connection = undefined;
  }

  attributeChangedCallback(name: string): void {
    this.#screen.isTransparent = this.hasAttribute("transparent");
    this.#screen.hasCaptions = !["off", "false", "no", "0"].includes(this.getAttribute("captions") ?? "");
    if (name === "url" && this.#drawing !== 0 && this.isConnected) this.#connect();
    if (name === "camera" || name === "actor") this.#askForView();
  }

  #speaker(): string | undefined {
    return this.getAttribute("actor") ?? (this.ready?.actors as { id: string }[] | undefined)?.[0]?.id;
  }

  #tell<Name extends keyof StageEvents>(name: Name, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #showMuting(): void {
    this.#unmute.hidden = !this.#playback.isMuted;
  }

  #connect(): void {
    this.#connection?.close();
    const url = this.getAttribute("url");
    this.#connection = url
      ? new Connection(
          new URL(url, location.href),
          (message) => this.#hear(message),
          () => this.#tell("status", this.status),
        )
      : undefined;
  }

  #askForView(): void {
    if (this.status !== "live") return;
    const [camera, actor] = ["camera", "actor"].map((name) => this.getAttribute(name));
    this.#connection
      ?.request({ type: "view", aspect: this.#screen.aspect, camera, actor })
      .catch(reportError);
  }

  #hear(message: Message): void {
    if (message.type === "view") {
      this.#schedule(message as unknown as View);
    } else if (message.type === "model") {
      this.#load(message as unknown as Model).catch(reportError);
    } else {
      if (message.type === "ready") {
        this.ready = message;
        this.#playback.restart();
        this.#askForView();
      }
      this.#tell("stagemessage", message);
    }
  }

  async #load(model: Model): Promise<void> {
    this.#model = model;
    this.#puppets = undefined;
    const puppets = await Puppets.load(model);
    if (this.#model === model) this.#puppets = puppets;
  }

  #schedule(view: View): void {
    this.#shot = view.shot ?? this.#shot;
    const picture = this.#puppets && this.#shot && { puppets: this.#puppets, view, shot: this.#shot };
    if (picture) this.#playback.add(picture, view.time, 1 / Number(this.ready?.fps), view.sound);
  }

  #draw(): void {
    this.#drawing = requestAnimationFrame(() => this.#draw());
    const picture = this.#playback.take();
    if (!picture) return;
    this.#tell("frame", { frame: picture.view.frame, time: picture.view.time });
    this.#screen.draw(picture);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "troupe-stage": TroupeStage;
  }
}

if (!customElements.get("troupe-stage")) customElements.define("troupe-stage", TroupeStage);
