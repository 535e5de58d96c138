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

/** The x, y and z of control points, which come to `length` numbers. */
export function checkPoints(points: Numbers, length: number): Float32Array {
  return heldByFloats("points", sized("points", points, length), 3);
}

/** How far rounding may move a coordinate, as a share of the longest side of the box round them all. */
const DRIFT = 1e-3;

/** The values, which are points of `size` coordinates, unless rounding them to floats would change their shape. */
export function heldByFloats<T extends Numbers>(name: string, values: T, size: number): T {
  if (values instanceof Float32Array) return values;
  let [drift, side] = [0, 0];
  for (let axis = 0; axis < size; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let k = axis; k < values.length; k += size) {
      low = Math.min(low, values[k]);
      high = Math.max(high, values[k]);
      drift = Math.max(drift, Math.abs(Math.fround(values[k]) - values[k]));
    }
    side = Math.max(side, high - low);
  }
  // What is not finite has a message of its own.
  if (side > 0 && drift > DRIFT * side && drift < Infinity) {
    throw new RangeError(`32-bit floats cannot hold the ${name}; move them nearer to 0, or scale them`);
  }
  return values;
}
