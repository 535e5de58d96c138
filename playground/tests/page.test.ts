import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { read } from "evalmesh/mesh";
import type { Page } from "playwright-core";
import { squares } from "../../crates/evalmesh-web/tests/files.js";
import { drop, findPoint, idle, launch, serve } from "./browser.js";

const [browser, server] = await Promise.all([launch(), serve("playground/dist")]);
const faults: string[] = [];
let page: Page;

const text = (id: string) => page.locator(`#${id}`).textContent();
const count = async (id: string) => Number((await text(id))!.replaceAll(",", ""));

async function set(label: string, isOn = true): Promise<void> {
  await page.getByLabel(label, { exact: true }).setChecked(isOn);
  await idle(page);
}

async function choose(sample: string): Promise<void> {
  await page.getByLabel("Sample").selectOption(sample);
  await idle(page);
  assert.deepEqual([await text("name"), await text("error")], [sample, ""]);
}

/** What is on the canvas, which can be read only in the frame that draws it. */
function picture(): Promise<{ digest: number; covered: number }> {
  return page.locator("canvas").evaluate(async (canvas: HTMLCanvasElement) => {
    // Any input has it drawn again.
    document.getElementById("net")!.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d")!;
    pen.drawImage(canvas, 0, 0);
    const pixels = new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return {
      digest: pixels.reduce((digest, pixel) => (Math.imul(digest, 31) + pixel) | 0),
      covered: pixels.filter((pixel) => pixel >>> 24 === 255).length / pixels.length,
    };
  });
}

async function download(format: string): Promise<{ name: string; bytes: Buffer }> {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: format }).click(),
  ]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

async function dragFrom({ x, y }: { x: number; y: number }, whileHeld?: () => Promise<void>): Promise<void> {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 30, y - 50, { steps: 3 });
  await idle(page);
  await whileHeld?.();
  await page.mouse.up();
}

before(async () => {
  const context = await browser.newContext({ viewport: { width: 800, height: 640 } });
  context.setDefaultTimeout(120_000);
  context.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
  page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  // The security policy reports here what it has blocked.
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(server.url);
  await idle(page);
});

afterEach(() => assert.deepEqual(faults.splice(0), [], "there was an error, or a request to another place"));
after(() => Promise.all([browser.close(), server.close()]));

test("the page opens on a model, meshed in a worker", async () => {
  assert((await count("triangles")) > 1000);
  assert.match((await text("time"))!, /^[\d.]+ ms$/);
  assert((await picture()).covered > 0.05);
  assert.equal(page.workers().length, 1);
});

test("every sample opens", async () => {
  for (const name of (await page.locator("option").allTextContents()).slice(1)) await choose(name);
  await choose("circles.json");
  await set("Control net", false);
  assert((await picture()).covered > 0.005, "curves are drawn");
  await set("Control net");
});

test("the grid and the tolerance set the number of triangles", async () => {
  await choose("ring.json");
  await set("Grid");
  await page.locator("#grid").fill("5");
  await idle(page);
  assert.equal(await count("triangles"), 16 * 2 * 5 * 5);
  await set("Tolerance");
  await page.locator("#tolerance").fill("2");
  await idle(page);
  const { indices } = (await read(readFileSync("samples/ring.json"))).mesh({ tolerance: "0.5%" });
  assert.deepEqual([await text("tolerance-value"), await count("triangles")], ["0.5%", indices.length / 3]);
});

test("each overlay changes the picture, and so does orbiting", async () => {
  await choose("wave.bpt");
  await set("Control net", false);
  const plain = await picture();
  for (const label of ["Wireframe", "Normals", "Open edges", "Control net"]) {
    await set(label);
    assert.notDeepEqual(await picture(), plain, label);
    await set(label, false);
  }
  assert.deepEqual(await picture(), plain);
  await dragFrom({ x: 320, y: 150 });
  assert.notDeepEqual(await picture(), plain);
  await set("Control net");
});

test("dragging a point reshapes the model as it goes, and opens no seam", async () => {
  await choose("ring.json");
  const before = await download("OBJ");
  const triangles = await count("triangles");
  await dragFrom(await findPoint(page), async () => assert.notEqual(await count("triangles"), triangles));
  const after = await download("OBJ");
  assert.notDeepEqual(after.bytes, before.bytes);
  assert.deepEqual([await count("open-edges"), (await read(after.bytes)).mesh().openEdges], [0, 0]);
});

test("a download has the end of a drag that is still being meshed", async () => {
  await choose("ring.json");
  const { x, y } = await findPoint(page);
  await page.mouse.move(x, y);
  await page.mouse.down();
  const [early] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("canvas").evaluate(
      (canvas, [clientX, y]) => {
        for (const clientY of [y - 20, y - 60]) {
          canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true }));
        }
        document.querySelector<HTMLElement>("[value=stl]")!.click();
      },
      [x, y],
    ),
  ]);
  await page.mouse.up();
  await idle(page);
  assert(readFileSync(await early.path()).equals((await download("STL")).bytes));
});

test("the wireframe and the up axis need no new mesh", async () => {
  await page.locator("#time").evaluate((time) => (time.textContent = "unchanged"));
  for (const label of ["Wireframe", "y", "z"]) await set(label);
  await set("Wireframe", false);
  assert.equal(await text("time"), "unchanged");
});

test("of two quick drops the last is shown, and a folder or a drop of two files is refused", async () => {
  const input = await page.context().newCDPSession(page);
  const dropPath = async (...paths: string[]) => {
    const data = { items: [], files: paths.map((path) => resolve(path)), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "drop"] as const) {
      await input.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
    }
  };
  await dropPath("samples/knot.json");
  await dropPath("samples/wave.bpt");
  await idle(page);
  assert.deepEqual([await text("name"), await text("error")], ["wave.bpt", ""]);
  await dropPath("samples");
  await idle(page);
  assert.match((await text("error"))!, /^samples: .*folder/);
  await dropPath("samples/knot.json", "samples/ring.json");
  await idle(page);
  assert.deepEqual(
    [await text("name"), await text("error")],
    ["wave.bpt", "2 files were dropped; drop one at a time"],
  );
});

test("a file of each format can be dropped, or picked", async () => {
  for (const [format, content] of Object.entries(squares)) {
    await drop(page, "square", content);
    assert((await text("about"))!.startsWith(`${format} · 1 face`));
    assert.deepEqual([await count("triangles"), await count("open-edges")], [2, 4]);
  }
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Open…").click()]);
  await chooser.setFiles("samples/flange.json");
  await page.locator("#name", { hasText: "flange.json" }).waitFor();
});

test("a model of any size, in any place, is in view", async () => {
  for (const [size, offset] of [
    [1e-9, 0],
    [1, 1e9],
  ]) {
    const corners = [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [1, 1, 0],
    ].map((p) => p.map((x) => x * size + offset).join(" "));
    await drop(page, "far.bpt", ["1", "1 1", ...corners].join("\n"));
    assert.deepEqual([await text("error"), (await picture()).covered > 0.05], ["", true]);
  }
});

test("a download is the mesh on show", async () => {
  await choose("flange.json");
  const model = await read(readFileSync("samples/flange.json"));
  const tolerance = (await text("tolerance-value")) as `${number}%`;
  for (const format of ["glb", "obj", "ply", "stl"] as const) {
    const { name, bytes } = await download(format.toUpperCase());
    assert.equal(name, `flange.${format}`);
    assert(bytes.equals(model.write(format, { tolerance })));
    if (format === "stl") assert.equal(bytes.readUInt32LE(80), await count("triangles"));
  }
});

test("a bad file shows its message as text, and leaves the last model in place", async () => {
  await choose("wave.bpt");
  const before = await picture();
  await drop(page, "<img src=x>.bpt", "1\n1 1\n0 0 0\n0 <b>x</b> 0\n");
  assert.match((await text("error"))!, /^<img src=x>\.bpt:4: .*<b>x<\/b>/);
  assert.equal(await page.locator("main img, main b").count(), 0);
  assert.deepEqual([await text("name"), await picture()], ["wave.bpt", before]);
  assert.equal((await download("STL")).name, "wave.stl");
});

test("the names of a file and of its faces stay text", async () => {
  const name = "<img src=x>";
  const face = (y: number) => ({
    name,
    vertex: {
      points: [0, 1].map((x) => [
        [x, 0, 0],
        [x, y, 0],
      ]),
    },
  });
  await drop(
    page,
    name,
    JSON.stringify({ ...JSON.parse(readFileSync("samples/ring.json", "utf8")), faces: [face(1), face(0)] }),
  );
  assert.deepEqual([await text("name"), await text("error")], [name, ""]);
  assert.match((await text("warnings"))!, /face 1 \("<img src=x>"\)/);
  assert.equal(await page.locator("main img").count(), 0);
});

test("in a narrow window, no text covers the model or other text", async () => {
  await page.setViewportSize({ width: 340, height: 640 });
  await drop(page, `${"long".repeat(30)}.bpt`, squares.BPT);
  await drop(page, "bad", "junk");
  let bottom = 0;
  for (const part of ["#title", "dl", "canvas", "#error", "#panel"]) {
    const { x, y, width, height } = (await page.locator(part).boundingBox())!;
    assert(y >= bottom && x + width <= 340, part);
    bottom = y + height;
  }
});
