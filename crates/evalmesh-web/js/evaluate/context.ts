import * as wasm from "../../generated/evaluate.js";
import { flat, type Numbers, whole } from "../common/check.js";
import { Owned } from "../common/owned.js";
import { GL } from "./enums.js";
import { MAX_POINTS } from "./grid.js";
import { floats } from "./memory.js";

/** A call that OpenGL would refuse. It has changed nothing. */
export class GLError extends Error {
  override name = "GLError";

  /** @param code What `glGetError` would give, such as `GL.INVALID_VALUE`. */
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

/** A run of indices for one `drawElements`. */
export interface Draw {
  /** `GL.POINTS`, `GL.LINES` or `GL.TRIANGLES`, which are WebGL's values too. */
  mode: number;
  start: number;
  count: number;
}

/** A context's output. An attribute that was neither evaluated nor set has an empty array. */
export interface Arrays {
  /** Three numbers for each vertex, divided by w. */
  positions: Float32Array<ArrayBuffer>;
  /** Three for each vertex. */
  normals: Float32Array<ArrayBuffer>;
  /** Four for each vertex. */
  colors: Float32Array<ArrayBuffer>;
  /** Four for each vertex: s, t, r and q. */
  texCoords: Float32Array<ArrayBuffer>;
  /** One for each vertex. */
  colorIndices: Float32Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
  draws: Draw[];
}

/** A longer array of control points is first cut down to the part that the call reads. */
const COPIED_WHOLE = 1024;

/**
 * OpenGL's evaluator state. `glFooBar(args)` is `fooBar(args)`, and throws a {@link GLError} where GL would record one.
 * Output gathers until `clear`.
 */
export class Context {
  readonly #raw: Owned<wasm.Context>;

  /** @param maxVertices More output than this is refused as `GL.OUT_OF_MEMORY`. */
  constructor({ maxVertices = MAX_POINTS } = {}) {
    this.#raw = new Owned(new wasm.Context(whole("maxVertices", maxVertices, 0, 2 ** 32 - 1)));
  }

  get #gl(): wasm.Context {
    return this.#raw.get();
  }

  #check(code: number): void {
    if (code !== 0) throw new GLError(code, this.#gl.message());
  }

  #answer(code: number): number[] {
    this.#check(code);
    return [...this.#gl.answer()];
  }

  map1f(target: number, u1: number, u2: number, stride: number, order: number, points: Numbers): void {
    const values = used(points, glEnum(target), glInt(stride), glInt(order), stride, 1);
    this.#check(this.#gl.map1f(target, u1, u2, stride, order, values));
  }

  // prettier-ignore
  map2f(
    target: number,
    u1: number, u2: number, ustride: number, uorder: number,
    v1: number, v2: number, vstride: number, vorder: number,
    points: Numbers,
  ): void {
    const values = used(points, glEnum(target), glInt(ustride), glInt(uorder), glInt(vstride), glInt(vorder));
    this.#check(this.#gl.map2f(target, u1, u2, ustride, uorder, v1, v2, vstride, vorder, values));
  }

  /** Rounds to floats, as Mesa does. */
  map1d(...values: Parameters<Context["map1f"]>): void {
    this.map1f(...values);
  }

  /** Rounds to floats, as Mesa does. */
  map2d(...values: Parameters<Context["map2f"]>): void {
    this.map2f(...values);
  }

  enable(capability: number): void {
    this.#check(this.#gl.enable(glEnum(capability)));
  }

  disable(capability: number): void {
    this.#check(this.#gl.disable(glEnum(capability)));
  }

  mapGrid1f(un: number, u1: number, u2: number): void {
    this.mapGrid1d(un, Math.fround(u1), Math.fround(u2));
  }

  mapGrid1d(un: number, u1: number, u2: number): void {
    this.#check(this.#gl.map_grid1d(glInt(un), u1, u2));
  }

  mapGrid2f(un: number, u1: number, u2: number, vn: number, v1: number, v2: number): void {
    this.mapGrid2d(un, Math.fround(u1), Math.fround(u2), vn, Math.fround(v1), Math.fround(v2));
  }

  mapGrid2d(un: number, u1: number, u2: number, vn: number, v1: number, v2: number): void {
    this.#check(this.#gl.map_grid2d(glInt(un), u1, u2, glInt(vn), v1, v2));
  }

  evalMesh1(mode: number, i1: number, i2: number): void {
    this.#check(this.#gl.eval_mesh1(glEnum(mode), glInt(i1), glInt(i2)));
  }

  evalMesh2(mode: number, i1: number, i2: number, j1: number, j2: number): void {
    this.#check(this.#gl.eval_mesh2(glEnum(mode), glInt(i1), glInt(i2), glInt(j1), glInt(j2)));
  }

  begin(mode: number): void {
    this.#check(this.#gl.begin(glEnum(mode)));
  }

  end(): void {
    this.#check(this.#gl.end());
  }

  evalCoord1f(u: number): void {
    this.#check(this.#gl.eval_coord1d(u));
  }

  evalCoord1d(u: number): void {
    this.evalCoord1f(u);
  }

  evalCoord2f(u: number, v: number): void {
    this.#check(this.#gl.eval_coord2d(u, v));
  }

  evalCoord2d(u: number, v: number): void {
    this.evalCoord2f(u, v);
  }

  evalPoint1(i: number): void {
    this.#check(this.#gl.eval_point1(glInt(i)));
  }

  evalPoint2(i: number, j: number): void {
    this.#check(this.#gl.eval_point2(glInt(i), glInt(j)));
  }

  vertex2f(x: number, y: number): void {
    this.vertex4f(x, y, 0, 1);
  }

  vertex3f(x: number, y: number, z: number): void {
    this.vertex4f(x, y, z, 1);
  }

  vertex4f(x: number, y: number, z: number, w: number): void {
    this.#check(this.#gl.vertex(x, y, z, w));
  }

  color3f(red: number, green: number, blue: number): void {
    this.#gl.color(red, green, blue, 1);
  }

  color4f(red: number, green: number, blue: number, alpha: number): void {
    this.#gl.color(red, green, blue, alpha);
  }

  normal3f(x: number, y: number, z: number): void {
    this.#gl.normal(x, y, z);
  }

  texCoord2f(s: number, t: number): void {
    this.#gl.tex_coord(s, t, 0, 1);
  }

  texCoord4f(s: number, t: number, r: number, q: number): void {
    this.#gl.tex_coord(s, t, r, q);
  }

  indexf(index: number): void {
    this.#gl.index(index);
  }

  pushAttrib(mask: number): void {
    // Bitwise operators give a mask with its top bit set as a negative number.
    this.#check(this.#gl.push_attrib(mask >>> 0 === mask ? mask : glInt(mask)));
  }

  popAttrib(): void {
    this.#check(this.#gl.pop_attrib());
  }

  isEnabled(capability: number): boolean {
    return this.#answer(this.#gl.is_enabled(glEnum(capability)))[0] !== 0;
  }

  /** `glGet`, for `MAX_EVAL_ORDER`, the grids' domains and segments, and the enable flags. */
  get(name: number): number[] {
    return this.#answer(this.#gl.get(glEnum(name)));
  }

  /** A map's `ORDER`, `DOMAIN` or `COEFF`. */
  getMap(target: number, query: number): number[] {
    return this.#answer(this.#gl.get_map(glEnum(target), glEnum(query)));
  }

  /** Forgets all output. The maps and the other state stay. */
  clear(): void {
    this.#gl.clear();
  }

  /**
   * A copy of the output, which is yours to keep.
   *
   * @param reuse An earlier result. Those of its arrays that are still the right size are overwritten, to save garbage.
   */
  arrays(reuse?: Arrays): Arrays {
    const numbers = this.#gl.arrays();
    const { buffer } = floats();
    const view = (k: number) => new Float32Array(buffer, numbers[2 * k], numbers[2 * k + 1]);
    const draws = [];
    for (let k = 12; k < numbers.length; k += 3) {
      draws.push({ mode: numbers[k], start: numbers[k + 1], count: numbers[k + 2] });
    }
    return {
      positions: copy(view(0), reuse?.positions),
      normals: copy(view(1), reuse?.normals),
      colors: copy(view(2), reuse?.colors),
      texCoords: copy(view(3), reuse?.texCoords),
      colorIndices: copy(view(4), reuse?.colorIndices),
      indices: copy(new Uint32Array(buffer, numbers[10], numbers[11]), reuse?.indices),
      draws,
    };
  }

  /** Gives its memory back now, instead of when it is collected. */
  free(): void {
    this.#raw.free();
  }
}

/** WebAssembly would take a misspelt name's `undefined` for 0, which is `GL.POINTS`. */
function glEnum(value: number): number {
  if (value >>> 0 === value) return value;
  throw new GLError(GL.INVALID_ENUM, `${value} is not an enum`);
}

function glInt(value: number): number {
  if ((value | 0) === value) return value;
  throw new GLError(GL.INVALID_VALUE, `${value} is not a 32-bit integer`);
}

/** The control points that a map call reads. */
function used(points: Numbers, ...shape: Parameters<typeof wasm.map_extent>): Float32Array {
  const values = flat("points", points);
  return values.length <= COPIED_WHOLE ? values : values.slice(0, Math.max(1, wasm.map_extent(...shape)));
}

function copy<T extends Float32Array | Uint32Array>(view: T, room?: T): T {
  // An array that has been transferred to another thread looks empty, but throws if it is written to.
  if (view.length === 0 || room?.length !== view.length) return view.slice() as T;
  room.set(view);
  return room;
}
