// The installed package in a browser, with no bundler and with one.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { build } from "vite";
import { examples } from "../../crates/evalmesh-web/tests/manual.js";
import { launch, serve } from "./browser.js";

const folder = process.env.INSTALLED;
assert(folder, "set INSTALLED to a folder in which the package is installed, as scripts/test-web does");
const browser = await launch();
after(() => browser.close());

/** Opens a page that draws with WebGL, and gives the files that it fetched and the share of the canvas that it drew. */
async function visit(root: string): Promise<{ fetched: string[]; covered: number }> {
  const [server, page] = await Promise.all([serve(root), browser.newPage()]);
  try {
    const fetched: string[] = [];
    page.on("request", (request) => fetched.push(request.url().split("/").at(-1)!));
    const covered = new Promise<number>((resolve, reject) => {
      page
        .on("pageerror", reject)
        .on("console", (line) => line.type() === "info" && resolve(Number(line.text())));
    });
    await page.addInitScript(() => {
      const { drawElements } = WebGL2RenderingContext.prototype;
      WebGL2RenderingContext.prototype.drawElements = function (...values) {
        drawElements.apply(this, values);
        const { width, height } = this.canvas;
        const pixels = new Uint32Array(width * height);
        this.readPixels(0, 0, width, height, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
        console.info(pixels.filter(Boolean).length / pixels.length);
      };
    });
    await page.goto(server.url);
    return { fetched, covered: await covered };
  } finally {
    await server.close();
  }
}

test("the manual's page draws with WebGL, as it is and bundled", { timeout: 120_000 }, async () => {
  // The area under its arch, in a canvas of area 4.
  const isArch = (covered: number) => Math.abs(covered - (2 * (1 + 1 / 3)) / 4) < 0.01;
  const [html] = examples("html");
  writeFileSync(`${folder}/index.html`, html);
  const plain = await visit(folder);
  assert(isArch(plain.covered), `${plain.covered}`);
  assert.deepEqual(
    plain.fetched.filter((name) => /\.(js|wasm)$/.test(name)),
    ["evaluate.js", "evaluate.wasm"],
  );

  writeFileSync(`${folder}/index.html`, html.replace(/<script type="importmap">.*?<\/script>/s, ""));
  await build({ root: folder, configFile: false, logLevel: "error" });
  assert(isArch((await visit(`${folder}/dist`)).covered));
});
