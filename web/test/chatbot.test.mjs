import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { env, firstLine, folder, launch, open, source } from "./support.mjs";

test("the sample chatbot speaks a model's reply as it is written, and a new line interrupts it", async (t) => {
  const asked = [];
  // The first reply is never finished.
  const model = createServer(async (request, response) => {
    asked.push({ key: request.headers.authorization, url: request.url, ...(await json(request)) });
    const pieces =
      asked.length === 1 ? ["The **ri", "ver** is long, and", " old. It"] : ["Paris", " is the capital."];
    for (const content of pieces)
      response.write(`data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`);
    if (asked.length > 1) response.end("data: [DONE]\n\n");
  }).listen(0, "127.0.0.1");
  await once(model, "listening");
  const settings = {
    OPENAI_BASE_URL: `http://127.0.0.1:${model.address().port}/v1`,
    OPENAI_MODEL: "mock",
    OPENAI_API_KEY: "k",
    no_proxy: "127.0.0.1",
  };
  const browser = await launch();
  const bot = spawn(join(source, "scripts/python"), [join(source, "samples/chatbot.py")], {
    cwd: folder,
    env: { ...env, ...settings },
    stdio: ["ignore", "pipe", "ignore"],
    detached: true,
  });
  t.after(async () => {
    await browser.close();
    model.close();
    model.closeAllConnections();
    process.kill(-bot.pid);
  });
  const line = await firstLine(bot);
  const page = await open(browser, line.replace("Open ", ""), { width: 240, height: 240 });
  const ask = async (question, answer) => {
    await page.fill("input", question);
    await page.press("input", "Enter");
    await page.waitForFunction((wanted) => window.captioned.some((each) => each.includes(wanted)), answer);
  };
  await ask("Tell me of the river.", "The river is long,");
  await ask("And the capital?", "Paris is the capital.");
  assert.ok(await page.evaluate(() => window.played.some((piece) => piece.peak > 0.1)));
  assert.deepEqual(
    [asked[1].key, asked[1].url, asked[1].model],
    ["Bearer k", "/v1/chat/completions", "mock"],
  );
  assert.deepEqual(
    asked[1].messages.slice(1).map((message) => message.content),
    ["Tell me of the river.", "The **river** is long, and old. It", "And the capital?"],
  );
});
