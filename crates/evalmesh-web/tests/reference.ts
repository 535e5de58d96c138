// three.js's NURBS code, in doubles, as a second opinion.

import assert from "node:assert/strict";
import { Vector3, Vector4 } from "three";
import { NURBSSurface } from "three/addons/curves/NURBSSurface.js";
import { calcSurfacePoint } from "three/addons/curves/NURBSUtils.js";

/** Numbers from 0 to 1, by Park and Miller's generator. */
export function seeded(seed: number): () => number {
  seed = (seed * 7919 * 7919) % 2147483647;
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

export function clamped(order: number, count: number): number[] {
  const pieces = count - order + 1;
  return Array.from(
    { length: count + order },
    (_, k) => Math.min(Math.max(k + 1 - order, 0), pieces) / pieces,
  );
}

export interface Net {
  counts: [number, number];
  knots: [number[], number[]];
  points: Float32Array;
  weights?: Float32Array;
}

/** A bumpy sheet that never folds, so that its normals are well conditioned. */
export function sheet(
  random: () => number,
  counts: [number, number],
  orders = counts,
  rational = false,
): Net {
  const [m, n] = counts;
  const place = (k: number) => [Math.floor(k / n) / m, (k % n) / n, 0];
  const points = Array.from({ length: m * n }, (_, k) =>
    place(k).map((x) => x + (0.4 * random()) / Math.max(m, n)),
  );
  return {
    counts,
    knots: [clamped(orders[0], m), clamped(orders[1], n)],
    points: new Float32Array(points.flat()),
    weights: rational ? Float32Array.from(points, () => 0.7 + 0.6 * random()) : undefined,
  };
}

/** The control points as a GL map takes them: in homogeneous form if there are weights. */
export function forGL({ points, weights }: Net): Float32Array {
  if (!weights) return points;
  return new Float32Array(4 * weights.length).map(
    (_, k) => (k % 4 < 3 ? points[k - (k >> 2)] : 1) * weights[k >> 2],
  );
}

export class Reference {
  readonly surface: NURBSSurface;
  readonly #point: (u: number, v: number, target: Vector3) => void;

  constructor({ counts: [m, n], knots: [us, vs], points, weights }: Net) {
    const point = (k: number) => new Vector4(...points.subarray(3 * k, 3 * k + 3), weights?.[k] ?? 1);
    const rows = Array.from({ length: m }, (_, i) => Array.from({ length: n }, (_, j) => point(i * n + j)));
    const [p, q] = [us.length - m - 1, vs.length - n - 1];
    this.surface = new NURBSSurface(p, q, us, vs, rows);
    this.#point = (u, v, target) => calcSurfacePoint(p, q, us, vs, rows, u, v, target);
  }

  /** The derivatives are forward differences, as a parameter on a knot belongs to the piece that starts there. */
  at(u: number, v: number): Record<"positions" | "normals" | "du" | "dv", Vector3> {
    const step = 1e-8;
    const [positions, du, dv] = [new Vector3(), new Vector3(), new Vector3()];
    this.#point(u, v, positions);
    this.#point(u + step, v, du);
    this.#point(u, v + step, dv);
    for (const ahead of [du, dv]) ahead.sub(positions).divideScalar(step);
    return { positions, normals: du.clone().cross(dv).normalize(), du, dv };
  }

  /** Compares entry `k` of each output that there is. */
  check(
    u: number,
    v: number,
    outputs: Partial<Record<keyof ReturnType<Reference["at"]>, ArrayLike<number>>>,
    k = 0,
  ) {
    for (const [name, expected] of Object.entries(this.at(u, v))) {
      const values = outputs[name as keyof typeof outputs];
      if (!values) continue;
      const error = new Vector3().fromArray(values, 3 * k).distanceTo(expected);
      const allowed = (name === "positions" ? 2e-6 : 2e-4) * Math.max(1, expected.length());
      assert(error <= allowed, `${name} at (${u}, ${v}) is off by ${error}`);
    }
  }
}
