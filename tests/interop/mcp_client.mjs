// Lists and calls each tool of `troupe mcp` through the official client. scripts/mcp-client runs it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const client = new Client({ name: "troupe-check", version: "1" });
await client.connect(new StdioClientTransport({ command: process.argv[2], args: ["mcp"] }));
const call = (name, args = {}) => client.callTool({ name, arguments: args });
const scene = (gesture) =>
  `<Scene><Actor id="ana"/><Dialogue><Line by="ana"><gesture name="${gesture}"/>Hello there!</Line></Dialogue></Scene>`;

const { tools } = await client.listTools();
assert.deepEqual(tools.map((tool) => tool.name).sort(), ["check", "explain", "guide", "list", "render"]);
assert.match((await call("guide")).content[0].text, /<Scene/);
assert.match((await call("list", { kind: "gestures" })).content[0].text, /wave/);
assert.match((await call("explain", { code: "unknown-gesture" })).content[0].text, /unknown-gesture/);

const wrong = (await call("check", { script: scene("wavve") })).structuredContent;
assert.deepEqual([wrong.valid, wrong.diagnostics[0].code], [false, "unknown-gesture"]);
assert.equal((await call("check", { script: scene("wave") })).structuredContent.valid, true);

const [image] = (await call("render", { script: scene("wave") })).content;
const png = Buffer.from(image.data, "base64");
assert.deepEqual([image.mimeType, png.subarray(1, 4).toString()], ["image/png", "PNG"]);
writeFileSync("sheet.png", png);
assert.equal((await call("render", { script: scene("wavve") })).isError, true);

await client.close();
console.log(`The client listed and called ${tools.length} tools; the contact sheet is build/mcp/sheet.png.`);
