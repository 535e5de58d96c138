import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { read } from "evalmesh/mesh";
import { nativeMesh } from "./native.js";
import { heading, rounded, row, withRatio } from "./table.js";
import { bestSeconds } from "./timing.js";

/** Sewing and meshing, which in JavaScript includes copying the mesh out as floats. */
export async function compareMeshing(paths: string[]): Promise<void> {
  heading("Model", "Tolerance", "Triangles", "WebAssembly, ms", "Native, ms");
  for (const path of paths) {
    const model = await read(readFileSync(path), { curves: true });
    for (const share of ["0.5%", "0.05%", "0.005%"] as const) {
      const mesh = model.mesh({ tolerance: share });
      const [triangles, native] = [mesh.indices.length / 3, nativeMesh(path, mesh.tolerance!)];
      // Rounding differs, as native code fuses multiply-adds, and that tips a few decisions.
      assert(
        Math.abs(triangles - native.triangles) <= 0.02 * triangles,
        `${triangles}, not ${native.triangles}`,
      );
      const ours = 1000 * bestSeconds(() => model.mesh({ tolerance: share }));
      const theirs = withRatio(native.milliseconds, ours / native.milliseconds);
      row(basename(path), share, triangles.toLocaleString("en"), rounded(ours), theirs);
    }
  }
}
