import { Scratch } from "../../generated/evaluate.js";
import { sized } from "../common/check.js";
import { Owned } from "../common/owned.js";
import { floats } from "./memory.js";

/** Arrays to fill, of three numbers for each point. Only what is named is worked out. */
export interface Outputs {
  positions?: Float32Array;
  /** Unit vectors along du × dv, or their limits at poles. */
  normals?: Float32Array;
  du?: Float32Array;
  dv?: Float32Array;
}

/** What you get if you name no outputs. */
export interface Vertices {
  positions: Float32Array<ArrayBuffer>;
  normals: Float32Array<ArrayBuffer>;
}

/** So many points stay in the cache until they have been copied out. */
export const BLOCK = 1 << 14;
/** In the order of the scratch arrays that follow the input. */
const OUTPUTS = ["positions", "normals", "du", "dv"] as const;

let current: Owned<Scratch> | undefined;

/** A call that runs out of memory never gives the scratch arrays back, so after a failure we start with new ones. */
function withScratch(work: (scratch: Scratch) => void): void {
  try {
    work((current ??= new Owned(new Scratch())).get());
  } catch (error) {
    current?.free();
    current = undefined;
    throw error;
  }
}

/** The place of a scratch array among `floats()`, once it has this length. */
function place(scratch: Scratch, array: number, length: number): number {
  const address = scratch.resize(array, length);
  if (address === 0) throw new RangeError("there is not enough memory for so many points");
  return address / 4;
}

/** Puts `values` in the input array for `use`. */
export function withInput(values: Float32Array, use: (scratch: Scratch) => void): void {
  withScratch((scratch) => {
    const start = place(scratch, 0, values.length);
    floats().set(values, start);
    use(scratch);
  });
}

/** The caller's arrays, if they are the right size for `count` points, or else new ones. */
export function outputs<O extends Outputs>(count: number, out?: O): O {
  if (!out) return { positions: new Float32Array(3 * count), normals: new Float32Array(3 * count) } as O;
  const named = OUTPUTS.filter((name) => out[name]);
  if (named.length === 0 || named.some((name) => !(out[name] instanceof Float32Array))) {
    throw new TypeError(`out must have a Float32Array for one or more of ${OUTPUTS.join(", ")}`);
  }
  for (const name of named) sized(name, out[name]!, 3 * count);
  return out;
}

export function shares(out: Outputs, buffer: ArrayBufferLike): boolean {
  return OUTPUTS.some((name) => out[name]?.buffer === buffer);
}

/** Has `evaluate` put `count` points in the scratch arrays, and copies them to `out` from point `first` on. */
export function fill(out: Outputs, first: number, count: number, evaluate: (scratch: Scratch) => void): void {
  withScratch((scratch) => {
    const starts = OUTPUTS.map((name, k) => place(scratch, k + 1, out[name] ? 3 * count : 0));
    evaluate(scratch);
    OUTPUTS.forEach((name, k) =>
      out[name]?.set(floats().subarray(starts[k], starts[k] + 3 * count), 3 * first),
    );
  });
}
