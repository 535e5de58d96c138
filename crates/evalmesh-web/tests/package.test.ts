import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { squares } from "./files.js";
import { examples } from "./manual.js";

test("evaluation is a download of under 100 kB", (context) => {
  const files = ["evaluate.js", "evaluate.wasm"].map(
    (name) => new URL(name, import.meta.resolve("evalmesh")),
  );
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  context.diagnostic(`${bytes} bytes, gzipped`);
  assert(bytes < 100_000);
});

test("the manual's examples print what their comments say", () => {
  const cwd = import.meta.dirname;
  cpSync("samples/flange.json", `${cwd}/flange.json`);
  assert(examples("js").length > 0);
  for (const input of examples("js")) {
    const printed = execFileSync(process.execPath, ["--input-type=module"], { input, cwd, encoding: "utf8" });
    assert.equal(printed, [...input.matchAll(/console\.log.*\/\/ (.*\n)/g)].map((line) => line[1]).join(""));
  }
});

test("running out of memory is an error, after which the package works again", () => {
  const input = `
    import assert from "node:assert/strict";
    import { Surface } from "evalmesh";
    import { read } from "evalmesh/mesh";

    const square = ${JSON.stringify(squares.BPT)};
    const earlier = await read(square);
    await assert.rejects(read("100000\\n" + (square.slice(2) + "\\n").repeat(100000)), /ran out of/);
    assert.throws(() => earlier.mesh(), /read it again/);
    earlier.free();
    assert.equal((await read(square)).mesh().indices.length, 6);

    const surface = new Surface({ counts: [1, 1], points: [1, 2, 3] });
    assert.throws(() => surface.grid(2000, 2000), /not enough memory/);
    assert.equal(surface.grid(1, 1).positions[2], 3);

    // This time it runs out in the middle of a call, which holds the arrays that all objects share.
    const points = new Float32Array(3 * 300 * 300);
    const weights = new Float32Array(300 * 300).fill(1);
    const large = new Surface({ counts: [300, 300], orders: [2, 2], points, weights });
    large.setPoints(points);
    const others = [];
    assert.throws(() => {
      for (;;) others.push(new Surface({ counts: [50, 50], points: points.subarray(0, 7500) }));
    }, /memory/);
    assert.throws(() => large.setPoints(points), /ran out of memory/);
    for (const object of [large, ...others]) object.free();
    assert.equal(surface.grid(1, 1).positions[2], 3);
  `;
  // 40 MB, in place of 4 GB.
  const options = ["--wasm-max-mem-pages=640", "--input-type=module"];
  execFileSync(process.execPath, options, { input, cwd: import.meta.dirname });
});
