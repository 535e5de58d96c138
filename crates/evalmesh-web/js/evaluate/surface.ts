import * as wasm from "../../generated/evaluate.js";
import { flat, type Numbers, pair, sized, whole } from "../common/check.js";
import { Owned, release } from "../common/owned.js";
import { gridSize } from "./grid.js";
import { floats } from "./memory.js";
import { checkPoints, checkWeights, heldByFloats, MAX_CONTROL_POINTS } from "./net.js";
import { BLOCK, fill, type Outputs, outputs, shares, type Vertices, withInput } from "./scratch.js";

/** With neither `orders` nor `knots`, this is a Bézier patch. */
export interface SurfaceDefinition {
  /** The number of control points along u and along v. */
  counts: readonly [number, number];
  /** x, y and z of each control point, with v varying fastest. */
  points: Numbers;
  /** One for each control point. They are multiplied in for you. */
  weights?: Numbers;
  /** The degree plus one, along u and along v. Knots imply it. */
  orders?: readonly [number | undefined, number | undefined];
  /** `count + order` of them along each axis. By default they are clamped, and evenly spaced from 0 to 1. */
  knots?: readonly [Numbers | undefined, Numbers | undefined];
}

export type Vector = [x: number, y: number, z: number];

/** All that is known of a surface at one point. */
export interface Sample {
  position: Vector;
  normal: Vector;
  du: Vector;
  dv: Vector;
}

/** A NURBS surface or a Bézier patch. */
export class Surface {
  /** The first and last parameter along u, and along v. */
  readonly domain: readonly (readonly [number, number])[];
  readonly #length: number;
  readonly #raw: Owned<wasm.Surface>;

  constructor({ counts, points, weights, orders, knots }: SurfaceDefinition) {
    const [m, n] = pair("counts", counts);
    const count = whole("the number of control points", m * n, 1, MAX_CONTROL_POINTS);
    if (orders !== undefined) pair("orders", orders);
    if (knots !== undefined) pair("knots", knots);
    this.#length = 3 * count;
    const axes: wasm.Axis[] = [];
    try {
      for (const k of [0, 1]) axes.push(axis(counts[k], orders?.[k], knots?.[k]));
      this.domain = axes.map((axis) => [...axis.domain()] as [number, number]);
      const net = checkPoints(points, this.#length);
      this.#raw = new Owned(new wasm.Surface(axes[0], axes[1], net, checkWeights(weights, count)));
    } finally {
      axes.forEach(release);
    }
  }

  /** Replaces the control points, as for each frame of an animation. The weights stay. */
  setPoints(points: Numbers): void {
    const raw = this.#raw.get();
    withInput(checkPoints(points, this.#length), (scratch) => raw.set_points(scratch));
  }

  /** Evaluates at one point. */
  sample(u: number, v: number): Sample {
    const at = this.#raw.get().sample(u, v) >>> 2;
    const values = floats();
    const vector = (k: number): Vector => [values[k], values[k + 1], values[k + 2]];
    return { position: vector(at), normal: vector(at + 3), du: vector(at + 6), dv: vector(at + 9) };
  }

  /** Evaluates at many points, given as u, v, u, v and so on. */
  points<O extends Outputs = Vertices>(parameters: Numbers, out?: O): O {
    const count = flat("parameters", parameters, 2).length / 2;
    const raw = this.#raw.get();
    out = outputs(count, out);
    // One block's output must not overwrite the parameters of the next.
    const isApart = parameters instanceof Float32Array && !(count > BLOCK && shares(out, parameters.buffer));
    const pairs = isApart ? parameters : new Float32Array(parameters);
    for (let first = 0; first < count; first += BLOCK) {
      const block = pairs.subarray(2 * first, 2 * (first + BLOCK));
      withInput(block, () => fill(out, first, block.length / 2, (scratch) => raw.points(scratch)));
    }
    return out;
  }

  /** Evaluates at the corners of so many equal cells across the domain, with v varying fastest. */
  grid<O extends Outputs = Vertices>(uSegments: number, vSegments: number, out?: O): O {
    const [count, raw] = [gridSize(uSegments, vSegments), this.#raw.get()];
    out = outputs(count, out);
    fill(out, 0, count, (scratch) => raw.grid(scratch, uSegments, vSegments));
    return out;
  }

  /** Gives its memory back now, instead of when it is collected. */
  free(): void {
    this.#raw.free();
  }
}

function axis(count: number, order?: number, knots?: Numbers): wasm.Axis {
  whole("a count", count, 1, MAX_CONTROL_POINTS);
  if (knots !== undefined) flat("knots", knots);
  const name = knots && order === undefined ? "the number of knots less that of control points" : "an order";
  order = whole(name, order ?? (knots ? knots.length - count : count), 1, count);
  return knots
    ? wasm.Axis.given(order, heldByFloats("knots", sized("knots", knots, count + order), 1))
    : wasm.Axis.clamped(order, count);
}
