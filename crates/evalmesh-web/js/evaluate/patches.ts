import * as wasm from "../../generated/evaluate.js";
import { flat, type Numbers, pair, whole } from "../common/check.js";
import { Owned } from "../common/owned.js";
import { gridSize } from "./grid.js";
import { checkPoints, checkWeights, MAX_CONTROL_POINTS } from "./net.js";
import { BLOCK, fill, type Outputs, outputs, type Vertices, withInput } from "./scratch.js";

export interface PatchesDefinition {
  /** Each patch's number of control points along u and along v. */
  orders: readonly [number, number];
  /** x, y and z of each control point, patch after patch, with v varying fastest. */
  points: Numbers;
  /** One for each control point. They are multiplied in for you. */
  weights?: Numbers;
}

/** Bézier patches of equal orders, which one call evaluates together. */
export class Patches {
  /** The number of patches. */
  readonly count: number;
  readonly #length: number;
  readonly #raw: Owned<wasm.Patches>;

  constructor({ orders, points, weights }: PatchesDefinition) {
    const [m, n] = Array.from(pair("orders", orders), (order) =>
      whole("an order", order, 1, MAX_CONTROL_POINTS),
    );
    this.#length = flat("points", points, 3 * m * n).length;
    const total = whole("the number of control points", this.#length / 3, 1, MAX_CONTROL_POINTS);
    this.count = total / (m * n);
    this.#raw = new Owned(new wasm.Patches(this.count, m, n, checkWeights(weights, total)));
    try {
      this.setPoints(points);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /** Replaces the control points, as for each frame of an animation. The weights stay. */
  setPoints(points: Numbers): void {
    const raw = this.#raw.get();
    withInput(checkPoints(points, this.#length), (scratch) => raw.set_points(scratch));
  }

  /** Evaluates each patch in turn at the corners of so many equal cells, with v varying fastest. */
  grid<O extends Outputs = Vertices>(uSegments: number, vSegments: number, out?: O): O {
    const each = gridSize(uSegments, vSegments, this.count) / this.count;
    const [raw, step] = [this.#raw.get(), Math.ceil(BLOCK / each)];
    out = outputs(each * this.count, out);
    for (let start = 0; start < this.count; start += step) {
      const end = Math.min(start + step, this.count);
      fill(out, start * each, (end - start) * each, (scratch) =>
        raw.grid(scratch, start, end, uSegments, vSegments),
      );
    }
    return out;
  }

  /** Gives its memory back now, instead of when it is collected. */
  free(): void {
    this.#raw.free();
  }
}
