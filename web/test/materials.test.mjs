import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { env, folder, launch, open, pixelsOf, source, troupe, write } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

const side = 240;
const scene = `<Scene duration="1s"><Actor id="tin" avatar="tin.gltf"/><Shot from="0.6 1.4 1.6" look="0 1.3 0"/></Scene>`;

/** The pixels of the video's frame and of the page, with all of the sample robot's materials changed. */
async function picturesWith(change) {
  const model = JSON.parse(readFileSync(join(source, "samples/assets/tin.gltf"), "utf8"));
  model.materials.forEach(change);
  write("tin.gltf", JSON.stringify(model));
  write("a.scene", scene);
  const render = (...args) =>
    execFileSync(troupe, ["render", "a.scene", "--size", `${side}x${side}`, ...args], { cwd: folder, env });
  render("--at", "0", "-o", "a.png");
  render("-o", "a.html");
  const page = await open(browser, `file://${join(folder, "a.html")}`, { width: side, height: side + 54 });
  await page.locator("canvas").waitFor();
  const shown = pixelsOf(await page.locator("main").screenshot());
  await page.close();
  return { filmed: pixelsOf(readFileSync(join(folder, "a.png"))), shown };
}

const distance = (one, other) => one.reduce((sum, value, i) => sum + Math.abs(value - other[i]), 0);

test("the page shows metal, glass and toons more as the video does than as it showed plain paint", async () => {
  const plain = await picturesWith(() => {});
  const changes = {
    metal: (material) =>
      Object.assign(material.pbrMetallicRoughness, { metallicFactor: 1, roughnessFactor: 0.2 }),
    glass: (material) =>
      Object.assign(material, { extensions: { KHR_materials_transmission: { transmissionFactor: 1 } } }),
    toon: (material) => {
      const outline = { outlineWidthMode: "worldCoordinates", outlineWidthFactor: 0.02 };
      material.extensions = { VRMC_materials_mtoon: { shadingShiftFactor: -2, ...outline } };
    },
  };
  for (const [name, change] of Object.entries(changes)) {
    const { filmed, shown } = await picturesWith(change);
    const [near, far] = [distance(shown, filmed), distance(plain.shown, filmed)];
    assert.ok(near < far, `${name}: ${near} against ${far}`);
  }
});
