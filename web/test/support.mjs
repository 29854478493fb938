/** Starts the built server and a browser, as the tests and scripts/web-figures need them. */
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const source = resolve(dirname(fileURLToPath(import.meta.url)), "../..");
export const build = process.env.TROUPE_BUILD ?? join(source, "build");
export const troupe = join(build, "bin/troupe");
const { chromium } = createRequire(join(build, "web/package/"))("playwright-core");

export const folder = mkdtempSync(join(tmpdir(), "troupe-web-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
export const env = { TROUPE_VOICES: "basic", ...process.env };

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** The first line that a program prints. It is an error if there is none. */
export async function firstLine(program) {
  const { value, done } = await createInterface(program.stdout)[Symbol.asyncIterator]().next();
  if (done) throw new Error(`${program.spawnfile} ended before it had started`);
  return value;
}

/** Gives the `listening` message, with `end()`. */
export async function serve(args = [], more = {}) {
  const port = args.includes("--web") ? [] : ["--web", "0"];
  const server = spawn(troupe, ["serve", ...port, ...args], {
    cwd: folder,
    env: { ...env, ...more },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  process.on("exit", () => server.kill());
  const line = await firstLine(server);
  const end = async () => {
    server.kill();
    return (await ended)[0];
  };
  return { ...JSON.parse(line), pid: server.pid, end };
}

/** A client of the TCP port. `next` gives the next message that `wanted` accepts. */
export function client(port) {
  const socket = connect(port, "127.0.0.1");
  const lines = createInterface(socket)[Symbol.asyncIterator]();
  const next = async (wanted) => {
    for (;;) {
      const message = JSON.parse((await lines.next()).value);
      if (wanted(message)) return message;
    }
  };
  return {
    send: (request) => socket.write(`${JSON.stringify(request)}\n`),
    next,
    end: () => socket.destroy(),
  };
}

export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath,
    args: ["--disable-quic", "--enable-unsafe-swiftshader", "--use-angle=swiftshader"],
  });
}

/** Runs in the page: notes each frame that is drawn, each caption, and each piece of sound that is given to the sound card. */
function observe() {
  Object.assign(window, { drawn: [], played: [], captioned: [] });
  // A page that is drawn slowly may pass over a short caption, so they are taken as they come.
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) =>
        window.captioned.push(/"captions":\[(.*?)\]/.exec(data)?.[1] ?? ""),
      );
    }
  };
  addEventListener(
    "frame",
    ({ detail }) => window.drawn.push({ ...detail, clock: window.audio?.currentTime }),
    true,
  );
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.audio = this.context;
    const peak = this.buffer.getChannelData(0).reduce((most, each) => Math.max(most, Math.abs(each)), 0);
    window.played.push({ when, length: this.buffer.duration, peak });
    start.call(this, when);
  };
}

/** Its `faults` are the page's uncaught errors. */
export async function open(browser, url, viewport = { width: 480, height: 330 }) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(60_000);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.message));
  await page.addInitScript(observe);
  await page.goto(url);
  return page;
}

export async function moreFrames(page, count = 2) {
  const before = await page.evaluate(() => window.drawn.length);
  await page.waitForFunction((wanted) => window.drawn.length >= wanted, before + count);
}

/** The red, green and blue of each pixel of a PNG file. */
export function pixelsOf(png) {
  return execFileSync("ffmpeg", "-v error -i - -f rawvideo -pix_fmt rgb24 -".split(" "), {
    input: png,
    maxBuffer: 1e8,
  });
}
