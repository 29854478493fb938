import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, folder, launch, moreFrames, open, serve, source, write } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

const served = join(build, "share/troupe/web");
write("package.json", '{"type": "module"}');
const archive = join(
  served,
  readdirSync(served).find((name) => name.endsWith(".tgz")),
);
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", archive], { cwd: folder });

// A user's own site, whose page takes the stage's link from its query.
const site = createServer((request, response) => {
  const url = new URL(request.url, "http://site");
  const isScript = url.pathname === "/stage.js";
  response.setHeader("Content-Type", isScript ? "text/javascript" : "text/html");
  response.end(
    isScript
      ? readFileSync(join(folder, "node_modules/troupe-stage/dist/troupe-stage.js"))
      : `<script type="module" src="/stage.js"></script><troupe-stage url="${url.searchParams.get("stage")}"></troupe-stage>`,
  );
}).listen(0, "127.0.0.1");
await once(site, "listening");
after(() => site.close());
const origin = `http://127.0.0.1:${site.address().port}`;

test("the package works in a page of an origin that is allowed", async (t) => {
  const server = await serve(["--origin", `${origin}/`]);
  t.after(server.end);
  const page = await open(browser, `${origin}/?stage=${encodeURIComponent(server.url)}`);
  t.after(() => page.close());
  await moreFrames(page);
  const say = (options) =>
    document
      .querySelector("troupe-stage")
      .say("Hello.", options)
      .then(
        (reply) => reply.type,
        (error) => error.message,
      );
  assert.equal(await page.evaluate(say, {}), "accepted");
  assert.match(await page.evaluate(say, { emotion: "hapy" }), /hapy/);
  assert.deepEqual(page.faults, []);
});

test("the manual's page greets", async (t) => {
  const server = await serve(["--origin", "null"]);
  t.after(server.end);
  const [, html] = /```html\n(.*?)```/s.exec(readFileSync(join(source, "docs/web.md"), "utf8"));
  const filled = html.replaceAll("8080", new URL(server.url).port).replace("SECRET", server.secret);
  const page = await open(browser, `file://${write("own.html", filled)}`);
  t.after(() => page.close());
  await moreFrames(page);
  await page.click("text=Greet");
  await page.waitForFunction(() => window.captioned.includes('"Hello!"'));
});

test("any other origin is refused, though it has the secret", async (t) => {
  const server = await serve();
  t.after(server.end);
  const page = await open(browser, "about:blank");
  t.after(() => page.close());
  const refusal = page.waitForEvent("console", (message) => message.text().includes("403"));
  await page.goto(`${origin}/?stage=${encodeURIComponent(server.url)}`);
  await refusal;
  assert.equal(await page.evaluate(() => document.querySelector("troupe-stage").status), "connecting");
});

test("the package's types catch a wrong call", () => {
  const check = (call) => {
    write("own.ts", `import "troupe-stage";\ndocument.querySelector("troupe-stage")?.${call};\n`);
    const flags = "--strict --noEmit --module esnext --moduleResolution bundler --target es2022 own.ts".split(
      " ",
    );
    return execFileSync(join(build, "web/package/node_modules/.bin/tsc"), flags, {
      cwd: folder,
      encoding: "utf8",
    });
  };
  assert.equal(check('on("frame", (event) => event.detail.time.toFixed())'), "");
  assert.throws(
    () => check('say("Hi", { mode: "loud" })'),
    ({ stdout }) => stdout.includes("loud"),
  );
});
