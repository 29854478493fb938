import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { env, folder, launch, open, pixelsOf, troupe, write } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

const [width, height] = [480, 270];
const render = (...args) =>
  execFileSync(troupe, ["render", "a.film", "--size", `${width}x${height}`, ...args], { cwd: folder, env });

write(
  "a.film",
  `<Film name="A &lt;/title> b"><Card title="Chapter &lt;/script> one" duration="2s"/>
  <Scene name="talk"><Set name="office"/><Actor id="ana" top_colour="red"/><Actor id="ben" top_colour="blue"/>
    <Dialogue><Line by="ana">Good morning, Ben. Have you seen the report?</Line><Line by="ben">Not yet. Is it long?</Line></Dialogue>
  </Scene></Film>`,
);
render("-o", "a.html");

/** In decibels. */
function likeness(one, other) {
  const squares = one.reduce((sum, value, i) => sum + (value - other[i]) ** 2, 0);
  return 10 * Math.log10((255 ** 2 * one.length) / squares);
}

test("the same input gives the same page", () => {
  render("-o", "b.html");
  assert.ok(readFileSync(join(folder, "a.html")).equals(readFileSync(join(folder, "b.html"))));
});

test("one file plays with sound, asks for nothing, and shows what the video shows", async () => {
  const page = await open(browser, "about:blank", { width, height: height + 54 });
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(`file://${join(folder, "a.html")}`);
  assert.equal(await page.title(), "A </title> b");
  assert.equal(await page.locator(".card p").first().textContent(), "Chapter </script> one");

  await page.click("main");
  await page.waitForFunction(() => document.querySelector("audio").currentTime > 0.5);
  await page.evaluate(() => {
    const sound = document.querySelector("audio");
    sound.pause();
    sound.currentTime = 3.2;
  });
  await page.locator(".captions p", { hasText: "Good morning" }).waitFor();
  await page.addStyleTag({ content: ".captions { visibility: hidden }" });
  const shown = pixelsOf(await page.locator("main").screenshot());
  const filmed = (time) => {
    render("--at", time, "-o", "a.png");
    return pixelsOf(readFileSync(join(folder, "a.png")));
  };
  // The page has no depth of field, text or ambient shadows, so it is near the video's frame and not equal to it.
  const same = likeness(shown, filmed("3.2"));
  console.log(`${same.toFixed(1)} dB`);
  assert.ok(same > 20);
  assert.deepEqual(
    asked.filter((url) => !/^(file|blob):/.test(url)),
    [],
  );
  assert.deepEqual(page.faults, []);
});
