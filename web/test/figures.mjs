/** Measures a live stage as a page meets it. Run it through scripts/web-figures. */
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { client, launch, moreFrames, open, serve } from "./support.mjs";

const minutes = Number(process.argv[2] ?? 10);
const sorted = (values) => [...values].sort((a, b) => a - b);
const summary = (values) =>
  `median ${Math.round(sorted(values)[values.length >> 1])}, most ${Math.round(sorted(values).at(-1))} ms`;
// A word that differs from run to run keeps the voices' cache out of it.
const name = Array.from(
  { length: 3 },
  () => "bdklmnst"[Math.floor(8 * Math.random())] + "aio"[Math.floor(3 * Math.random())],
).join("");
const openings = [
  "That is a good question",
  "Let me think about it",
  "Yes, I can help with that",
  "Of course I remember",
  "Thank you for asking",
];
const rest =
  "and there is a great deal more that I could tell you about this town, its river and its people.";

/** Runs in a page: a viewer that draws nothing, and notes when each message comes and how long it is. */
function watch(url) {
  const socket = new WebSocket(url.replace("http", "ws").split("#")[0]);
  const seen = [];
  socket.onopen = () => {
    socket.send(JSON.stringify({ type: "hello", secret: url.split("#")[1] }));
    socket.send(JSON.stringify({ type: "view" }));
  };
  socket.onmessage = ({ data }) => {
    if (data.startsWith('{"type":"view"'))
      seen.push({ at: performance.now(), bytes: data.length, frame: Number(/"frame":(\d+)/.exec(data)[1]) });
  };
  window.viewers = [...(window.viewers ?? []), seen];
}

/** Asks for views, and never reads. */
async function stalledPage(url) {
  const { port, hash } = new URL(url);
  const socket = connect(port, "127.0.0.1");
  socket.write(
    "GET / HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n\r\n",
  );
  await once(socket, "data");
  socket.pause();
  for (const request of [{ type: "hello", secret: hash.slice(1) }, { type: "view" }]) {
    const text = Buffer.from(JSON.stringify(request));
    socket.write(Buffer.concat([Buffer.from([0x81, 0x80 | text.length, 0, 0, 0, 0]), text]));
  }
  return socket;
}

/** By how much each frame came later than the earliest that its number allows. */
function lateness(seen) {
  const delays = seen.map(({ at, frame }) => at - 40 * frame);
  const least = Math.min(...delays);
  return delays.map((delay) => delay - least);
}

const browser = await launch();
const server = await serve(["--port", "0"], { TROUPE_VOICES: process.env.TROUPE_VOICES ?? "natural" });
const voice = process.env.VOICE;
const driver = client(server.port);
const sayAll = async (text) => {
  driver.send({ type: "say", text, voice });
  await driver.next((message) => message.type === "done");
};
await sayAll("Ready.");

const blank = await open(browser, `${server.url.split("#")[0]}troupe-stage.js`);
for (const count of [1, 20]) {
  const stalled = count > 1 && (await stalledPage(server.url));
  for (let i = count > 1 ? 2 : 0; i < count; i++) await blank.evaluate(watch, server.url);
  await sleep(6000);
  const from = await blank.evaluate(() => window.viewers[0].length);
  for (let i = 0; i < 4; i++) await sayAll(`Number ${i + count}, ${rest}`);
  const seen = (await blank.evaluate(() => window.viewers[0])).slice(from);
  const missed = seen.at(-1).frame - seen[0].frame + 1 - seen.length;
  const rate = Math.max(...seen.map(({ bytes }) => bytes)) * 8 * 25;
  console.log(
    `${count} watching: frames late by ${summary(lateness(seen))}; ${missed} missed; at most ${Math.round(rate / 1000)} kbit/s`,
  );
  if (stalled) stalled.destroy();
}
await blank.close();

// The page is tiny and is drawn seldom, so that drawing in software takes no time from the server.
const page = await open(browser, "about:blank", { width: 160, height: 160 });
await page.addInitScript(() => {
  window.requestAnimationFrame = (draw) => setTimeout(draw, window.rest ?? 1000);
});
await page.goto(server.url);
await page.click("troupe-stage");
await moreFrames(page);
const delays = { first: [], silence: [] };
for (const [index, opening] of openings.entries()) {
  const measured = await page.evaluate(
    async ([text, more, stream, voice]) => {
      const stage = document.querySelector("troupe-stage");
      const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
      // When a time of the sound card's clock is heard, by the page's clock.
      const heard = (when) =>
        performance.now() + 1000 * (when - window.audio.currentTime + window.audio.outputLatency);
      window.played = [];
      const asked = performance.now();
      await stage.say(`${text} and there`, { stream, voice });
      const loud = () => window.played.filter((piece) => piece.peak > 0.01);
      const until = async (holds) => {
        for (; !holds(); await pause(5))
          if (performance.now() > asked + 30_000) throw new Error("nothing was said");
      };
      await until(() => loud().length > 0);
      const first = heard(loud()[0].when) - asked;
      await stage.say(more, { stream, last: true });
      await until(() => loud().length >= 70);
      const stopped = performance.now();
      await stage.stop();
      await pause(1000);
      return { first, silence: heard(loud().at(-1).when + loud().at(-1).length) - stopped };
    },
    [`${opening} ${name},`, rest.slice("and there".length), `s${index}`, voice],
  );
  for (const name of ["first", "silence"]) delays[name].push(measured[name]);
}
console.log(`first sound after the first clause: ${summary(delays.first)}`);
console.log(`silence after stop: ${summary(delays.silence)}`);

// A frame's sound leads up to it, so a frame is in step if it is the last whose sound has been heard.
for (const end = Date.now() + 60_000 * minutes; Date.now() < end; ) await sayAll(rest);
await page.evaluate(() => {
  const parse = JSON.parse;
  JSON.parse = (text) => {
    const message = parse(text);
    if (message.sound) window.voiced.push(message.time);
    return message;
  };
  Object.assign(window, { voiced: [], played: [], drawn: [], rest: 300 });
});
await sayAll(`${rest} ${rest}`);
const steps = await page.evaluate(() =>
  window.drawn.flatMap(({ time, clock }) => {
    const piece = window.played[window.voiced.indexOf(time)];
    return piece ? [Math.abs(1000 * (clock - window.audio.outputLatency - piece.when - piece.length))] : [];
  }),
);
console.log(
  `after ${minutes} min, ${steps.length} frames were chosen out of step with their sound by ${summary(steps)}`,
);
driver.end();
await browser.close();
await server.end();
