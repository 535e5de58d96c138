// WebAssembly takes any value for a number, and wraps or truncates it in silence. These checks come first.

/** A flat array or a typed array. */
export type Numbers = ArrayLike<number>;

export function whole(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && least <= value && value <= most) return value;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
}

/** The values, if their count is a multiple of `step`. WebAssembly's glue copies any kind of array as it does this. */
export function flat(name: string, values: Numbers, step = 1): Float32Array {
  if (!isFlat(values)) {
    throw new TypeError(`${name} must be a flat array of numbers, or a typed array`);
  }
  if (values.length % step !== 0) {
    throw new RangeError(`${name} must have a multiple of ${step} numbers, not ${values.length}`);
  }
  return values as Float32Array;
}

function isFlat(values: Numbers): boolean {
  const isTyped = ArrayBuffer.isView(values) && "length" in values;
  return (isTyped || Array.isArray(values)) && typeof (values[0] ?? 0) === "number";
}

/** One value for u and one for v. Any other shape would read as two values left out. */
export function pair<T>(name: string, values: readonly [T, T]): readonly [T, T] {
  if (typeof values === "object" && values?.length === 2) return values;
  throw new TypeError(`${name} must be a pair: one for u, and one for v`);
}

export function sized(name: string, values: Numbers, length: number): Float32Array {
  if (flat(name, values).length === length) return values as Float32Array;
  throw new RangeError(`${name} must have ${length} numbers, not ${values.length}`);
}
