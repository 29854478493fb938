import assert from "node:assert/strict";
import { after, test } from "node:test";
import { client, launch, moreFrames, open, pixelsOf, serve, write } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

const longLine = "I have a great deal to tell you about the history of this town and of its river. ".repeat(
  6,
);
const statusIs = (page, status) =>
  page.waitForFunction((wanted) => document.querySelector("troupe-stage").status === wanted, status);

async function type(page, line) {
  await page.fill("input", line);
  await page.press("input", "Enter");
}

test("a typed line is heard and shown as text, until it is interrupted", async (t) => {
  const server = await serve();
  t.after(server.end);
  const page = await open(browser, server.url);
  t.after(() => page.close());
  await moreFrames(page);
  await type(page, `a <img src=x onerror=boom()> b. ${longLine}`);
  await page.waitForFunction(() => window.played.some((piece) => piece.peak > 0.1));
  await page.locator(".captions p").first().waitFor();
  assert.equal(await page.locator("img").count(), 0);
  await page.click("text=Stop");
  await page.locator(".captions p").waitFor({ state: "detached" });
  const played = await page.evaluate(() => window.played);
  await moreFrames(page, 10);
  assert.equal(await page.evaluate(() => window.played.length), played.length);
  // The whole line takes half a minute.
  assert.ok(played.reduce((sum, piece) => sum + piece.length, 0) < 20);
  assert.deepEqual(page.faults, []);
});

test("speech moves the mouth, and nothing above the nose", async () => {
  const [width, height] = [200, 200];
  const still = write("still.scene", '<Scene><Actor id="ana" liveliness="0" auto="none"/></Scene>');
  const faceAfter = async (request) => {
    const server = await serve([still, "--clock", "manual", "--port", "0"]);
    const page = await open(browser, `${server.watch_url.replace("#", "?camera=close&captions=off#")}`, {
      width,
      height,
    });
    await statusIs(page, "live");
    await page.evaluate(() => document.querySelector("troupe-stage").request({ type: "state" }));
    const driver = client(server.port);
    driver.send({ type: "advance", by: 0.04 });
    // The frames that come while the model loads are not drawn.
    let frame = 0;
    for (; (await page.evaluate(() => window.drawn.length)) === 0; frame++) {
      await page.waitForTimeout(500);
      driver.send({ type: "advance", by: 0.04 });
    }
    driver.send({ type: "advance", by: (199 - frame) * 0.04 - 0.01 });
    driver.send(request);
    driver.send({ type: "advance", by: 0.32 });
    await page.waitForFunction(() => window.drawn.at(-1).frame === 207);
    const pixels = pixelsOf(await page.screenshot());
    driver.end();
    await page.close();
    await server.end();
    return pixels;
  };
  const silent = await faceAfter({ type: "state" });
  const speaking = await faceAfter({ type: "say", text: "Ah, father.", auto: false });
  const changed = (from, to) =>
    silent.filter(
      (value, i) => i >= 3 * width * from && i < 3 * width * to && Math.abs(value - speaking[i]) > 60,
    ).length;
  // In a close shot the eyes are two fifths of the way down, and the mouth a little over half.
  assert.ok(changed(0.47 * height, 0.62 * height) > 50);
  assert.equal(changed(0, 0.42 * height), 0);
});

test("a line goes to the program that follows the chat", async (t) => {
  const server = await serve(["--port", "0"]);
  t.after(server.end);
  const bot = client(server.port);
  t.after(bot.end);
  bot.send({ type: "subscribe", streams: "chat" });
  await bot.next((message) => message.type === "ok");
  const page = await open(browser, server.url);
  t.after(() => page.close());
  await type(page, 'Is "1 < 2" true?');
  assert.equal((await bot.next((message) => message.type === "chat")).text, 'Is "1 < 2" true?');
  await moreFrames(page, 5);
  assert.deepEqual(await page.evaluate(() => window.played), []);
});

test("the page outlives a restart of the server", async (t) => {
  const secret = { TROUPE_SECRET: "a long & secret #phrase" };
  const first = await serve([], secret);
  const page = await open(browser, first.url);
  t.after(() => page.close());
  await moreFrames(page);
  assert.equal(await first.end(), 0);
  await statusIs(page, "connecting");
  const second = await serve(["--web", new URL(first.url).port], secret);
  t.after(second.end);
  await statusIs(page, "live");
  await type(page, longLine);
  await page.locator(".captions p").first().waitFor();
  assert.deepEqual(page.faults, []);
});

test("a wrong secret is refused, and a watching link only watches", async (t) => {
  const server = await serve();
  t.after(server.end);
  const page = await open(browser, `${server.url.split("#")[0]}#${"0".repeat(32)}`);
  t.after(() => page.close());
  await statusIs(page, "refused");
  assert.match(await page.textContent("output"), /secret is wrong/);
  assert.deepEqual(await page.evaluate(() => window.drawn), []);

  await page.goto(server.watch_url);
  await moreFrames(page);
  assert.equal(await page.isVisible("input"), false);
  for (const type of ["say", "stop", "save", "chat", "subscribe"]) {
    const refusal = (request) =>
      document
        .querySelector("troupe-stage")
        .request(request)
        .catch((error) => error.message);
    assert.equal(await page.evaluate(refusal, { type }), "this link only watches");
  }
});

test("the transparent page has nothing but the actor", async (t) => {
  const server = await serve();
  t.after(server.end);
  const page = await open(browser, server.url.replace("#", "?transparent#"), { width: 320, height: 180 });
  t.after(() => page.close());
  await moreFrames(page);
  await page.evaluate(() => {
    document.documentElement.style.background = "#00ff00";
  });
  const pixels = pixelsOf(await page.screenshot());
  const at = (x, y) => [...pixels.subarray(3 * (320 * y + x), 3 * (320 * y + x) + 3)];
  for (const y of [90, 175]) assert.deepEqual(at(10, y), [0, 255, 0]);
  assert.notDeepEqual(at(160, 120), [0, 255, 0]);
});
