// Browsers compile WGSL with a compiler of their own, which is stricter than wgpu's.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { launch, serve } from "../../../playground/tests/browser.js";

const folder = "crates/evalmesh-wgpu/src/shaders";
const constants = `const GROUP = 128u; const TEAM = 8u; const VERTICES_PER_JOB = 128u; const SAME_POINT = 4f;
  const ALWAYS_REAL = .1f; const ORDERS = vec2u(4, 0); const ROOM = 4u; const RATIONAL = true; const INNER = true;
  const RIM = true; const NORMALS = true; const TEXTURES = true; const COLORS = true;`;

const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".wgsl"))
  .map((name) => ({ name, text: readFileSync(`${folder}/${name}`, "utf8") }));
const entries = files.filter(({ text }) => text.includes("@compute"));
const library = (pattern: RegExp) =>
  files.filter((file) => !entries.includes(file) && pattern.test(file.name)).map(({ text }) => text);
const parts = (name: string) => (name.endsWith("vertices.wgsl") ? library(/^evaluate/) : []);

/** Each entry point with all that it may call: those that evaluate find their tasks in one of two ways. */
const shaders = entries.flatMap(({ name, text }) =>
  (name.startsWith("plan") ? [/^plan/] : [/^density.grid/, /^density.view/]).map((own) => ({
    name,
    code: [constants, ...library(/^common/), ...library(own), ...parts(name), text].join("\n"),
  })),
);

test("Chromium makes a pipeline of every shader", async (t) => {
  const [browser, server] = await Promise.all([launch(["--enable-unsafe-webgpu"]), serve(folder)]);
  t.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  // WebGPU needs a page from a trusted origin, and any will do.
  await page.route(server.url, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(server.url);
  const complaints = await page.evaluate(async (shaders) => {
    const adapter = await navigator.gpu.requestAdapter({ forceFallbackAdapter: true });
    const device = await adapter!.requestDevice();
    const complaints = [];
    for (const { name, code } of shaders) {
      const module = device.createShaderModule({ code });
      const { messages } = await module.getCompilationInfo();
      complaints.push(...messages.map(({ message }) => `${name}: ${message}`));
      if (messages.length === 0)
        await device.createComputePipelineAsync({ layout: "auto", compute: { module } });
    }
    return complaints;
  }, shaders);
  assert.ok(shaders.length > 0);
  assert.deepEqual(complaints, []);
});
