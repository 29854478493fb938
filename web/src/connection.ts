import type { Message, Request } from "./messages";

/** `refused` is for a wrong secret. A browser does not tell a refused origin from a server that is away. */
export type Status = "connecting" | "live" | "refused" | "closed";

const replyTypes = new Set(["ok", "accepted", "refused", "error", "state", "trace", "group", "attitudes"]);
const retryMilliseconds = { first: 250, last: 3000 };

/** A request that the server did not carry out. */
export class StageError extends Error {
  override readonly name = "StageError";

  constructor(readonly reply: Message) {
    const diagnostics = reply.diagnostics as { message: string }[] | undefined;
    super(String(reply.message ?? diagnostics?.[0]?.message));
  }
}

/** A WebSocket to a stage, which is made again whenever it is lost. */
export class Connection {
  status: Status = "connecting";
  readonly #asked = new Map<Message["id"], (reply: Message) => void>();
  #socket?: WebSocket;
  #requests = 0;
  #retry = retryMilliseconds.first;
  #timer?: number;

  /** `url` is as the server prints it, with the secret as its fragment. */
  constructor(
    private readonly url: URL,
    private readonly onMessage: (message: Message) => void,
    private readonly onStatus: () => void,
  ) {
    this.#open();
  }

  request(request: Request): Promise<Message> {
    return new Promise((resolve, reject) => {
      if (this.status !== "live")
        throw new StageError({ type: "error", message: "the stage is not connected" });
      const id = (request.id as Message["id"]) ?? `page-${++this.#requests}`;
      this.#asked.set(id, (reply) =>
        reply.type === "error" || reply.type === "refused" ? reject(new StageError(reply)) : resolve(reply),
      );
      this.#socket?.send(JSON.stringify({ ...request, id }));
    });
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#become("closed");
    this.#socket?.close();
  }

  #open(): void {
    const { protocol, host, pathname, hash } = this.url;
    const socket = new WebSocket(`${protocol.replace("http", "ws")}//${host}${pathname}`);
    this.#socket = socket;
    socket.onopen = () =>
      socket.send(JSON.stringify({ type: "hello", protocol: 1, secret: decodeURIComponent(hash.slice(1)) }));
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => {
      for (const settle of this.#asked.values()) settle({ type: "error", message: "the stage has gone" });
      this.#asked.clear();
      if (this.status === "closed" || this.status === "refused") return;
      this.#become("connecting");
      this.#timer = setTimeout(() => this.#open(), this.#retry);
      this.#retry = Math.min(2 * this.#retry, retryMilliseconds.last);
    };
  }

  #hear(message: Message): void {
    if (this.status === "closed") return;
    if (this.status === "connecting" && message.needs_secret) this.#become("refused");
    if (message.type === "ready") {
      this.#retry = retryMilliseconds.first;
      this.status = "live";
    }
    if (replyTypes.has(message.type)) {
      this.#asked.get(message.id)?.(message);
      this.#asked.delete(message.id);
    }
    this.onMessage(message);
    if (message.type === "ready") this.onStatus();
  }

  #become(status: Status): void {
    if (this.status === status) return;
    this.status = status;
    this.onStatus();
  }
}
