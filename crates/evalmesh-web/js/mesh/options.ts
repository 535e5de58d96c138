import * as wasm from "../../generated/mesh.js";
import { whole } from "../common/check.js";

/** A distance in the file's units, or a share of the model's diagonal such as `"0.1%"`. */
export type Length = number | `${number}%`;

export type Format = "glb" | "obj" | "ply" | "stl";
export type Unit = "mm" | "m" | "in" | "cm" | "km" | "um" | "ft" | "mi" | "mil" | "uin";

/** How finely to mesh. */
export interface Density {
  /** The furthest that the mesh may be from the model. The default is `"0.1%"`. */
  tolerance?: Length;
  /** Instead of a tolerance: so many segments each way on every Bézier piece. */
  grid?: number;
  /** The most that the normal may turn across a triangle, in degrees. */
  angle?: number;
  /** Edges this close are sewn together. The default is `"0.01%"`. */
  sewGap?: Length;
  /** A larger mesh is refused before its memory is spent. The default is 10 million. */
  maxTriangles?: number;
}

export interface MeshOptions extends Density {
  /** Whether positions come as a `Float64Array`. Without this, a mesh that floats would spoil is an error. */
  doubles?: boolean;
  /** Whether to fill in `openEdgeIndices`. */
  listOpenEdges?: boolean;
}

export interface WriteOptions extends Density {
  /** The model's vertical axis, from which GLB is turned to y-up. The default is z. */
  up?: "y" | "z";
  /** The unit to convert OBJ, PLY and STL to, from the one that the file states. */
  unit?: Unit;
}

const MAX_U32 = 2 ** 32 - 1;

/** A bare tolerance in place of the options would otherwise read as no options at all. */
export function record<T extends Density>(options: T): T {
  if (typeof options === "object" && options !== null) return options;
  throw new TypeError(`the options must be an object, such as { tolerance: 0.01 }, not ${options}`);
}

export function toRaw({ tolerance, grid, angle, sewGap, maxTriangles = 10_000_000 }: Density): wasm.Options {
  if (grid !== undefined && tolerance !== undefined)
    throw new TypeError("give a grid or a tolerance, not both");
  const options = new wasm.Options(whole("maxTriangles", maxTriangles, 0, MAX_U32));
  if (grid !== undefined) options.grid(whole("grid", grid, 1, MAX_U32));
  if (tolerance !== undefined) options.tolerance(...length("tolerance", tolerance));
  if (sewGap !== undefined) options.sew_gap(...length("sewGap", sewGap));
  if (angle !== undefined) options.angle(angle);
  return options;
}

function length(name: string, value: Length): [value: number, isShare: boolean] {
  if (typeof value === "number") return [value, false];
  if (/\d *%$/.test(value)) return [Number(value.slice(0, -1)) / 100, true];
  throw new TypeError(`${name} must be a number, or a share such as "0.1%", not ${JSON.stringify(value)}`);
}
