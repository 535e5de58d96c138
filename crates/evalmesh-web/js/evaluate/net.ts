import { type Numbers, sized } from "../common/check.js";

/** The most control points in one object. */
export const MAX_CONTROL_POINTS = 1 << 20;

/** The weights of `count` control points, or none. */
export function checkWeights(weights: Numbers | undefined, count: number): Float32Array {
  const checked = new Float32Array(weights ? sized("weights", weights, count) : []);
  const bad = checked.findIndex((weight) => !(weight > 0 && weight < Infinity));
  if (bad >= 0) throw new RangeError(`weight ${bad} is not a positive, finite number`);
  return checked;
}
