import * as wasm from "../../generated/mesh.js";
import { sized, whole } from "../common/check.js";
import { Owned } from "../common/owned.js";
import { type AnyMesh, copyOut, type Mesh } from "./mesh.js";
import { guarded, restarts, start, using } from "./module.js";
import {
  type Density,
  type Format,
  type MeshOptions,
  record,
  toRaw,
  type Unit,
  type WriteOptions,
} from "./options.js";

export interface ReadOptions {
  /** What messages call the file. A `File` has a name of its own. */
  name?: string;
  /** Whether to keep free curves beside faces. A file of curves alone always keeps them. */
  curves?: boolean;
  /** Whether what cannot be read or meshed is left out with a warning, instead of being an error. */
  skipBadFaces?: boolean;
}

/** A model's control points. Those that faces share, or that coincide at a pole, count as one. */
export interface ControlNet {
  /** x, y and z of each. */
  points: Float64Array<ArrayBuffer>;
  /** Pairs of points that are neighbours. */
  edges: Uint32Array<ArrayBuffer>;
}

/** The faces and curves of a file. */
export interface Model {
  /** Such as `"IGES"`. */
  readonly format: string;
  readonly unit: Unit | null;
  readonly faces: number;
  readonly curves: number;
  /** The free curves that the option `curves` would have kept. */
  readonly curvesLeftOut: number;
  readonly warnings: readonly string[];

  /** Sews the faces together and meshes them. */
  mesh(options: MeshOptions & { doubles: true }): Mesh<Float64Array<ArrayBuffer>>;
  mesh(options?: MeshOptions & { doubles?: false }): Mesh;
  mesh(options?: MeshOptions): AnyMesh;
  /** Meshes, and gives the bytes of a file. STL leaves curves out. */
  write(format: Format, options?: WriteOptions): Uint8Array<ArrayBuffer>;
  controlNet(): ControlNet;
  /** Moves a point of the control net, in every face and curve that has it. */
  movePoint(index: number, to: ArrayLike<number>): void;
  /** Gives its memory back now, instead of when it is collected. */
  free(): void;
}

/** Reads IGES, Wavefront OBJ, Newell, BPT, CS184 or evalmesh JSON, which it tells apart by their content. */
export async function read(
  content: string | Blob | ArrayBuffer | ArrayBufferView,
  { name = (content as Partial<File> | null)?.name ?? "model", curves, skipBadFaces }: ReadOptions = {},
): Promise<Model> {
  const source = content instanceof Blob ? content : bytesOf(content);
  await start();
  if ((source instanceof Blob ? source.size : source.length) > wasm.max_input_bytes()) {
    throw new RangeError(
      `${name}: the input is larger than the limit of ${wasm.max_input_bytes() / 2 ** 30} GiB`,
    );
  }
  const bytes = source instanceof Blob ? await load(source, name) : source;
  return guarded(() => wrap(new Owned(new wasm.Model(bytes, `${name}`, !!curves, !!skipBadFaces))));
}

async function load(blob: Blob, name: string): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch (cause) {
    throw new Error(`${name}: it cannot be read; it may be a folder, or have been moved or changed`, {
      cause,
    });
  }
}

function bytesOf(content: string | ArrayBuffer | ArrayBufferView): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (ArrayBuffer.isView(content))
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  throw new TypeError("read takes a file's content: a string, a Blob, an ArrayBuffer or a typed array");
}

function wrap(raw: Owned<wasm.Model>): Model {
  const birth = restarts;
  const model = () => {
    if (restarts === birth) return raw.get();
    throw new Error("this model was lost when evalmesh ran out of memory; read it again");
  };
  const withMesh = <T>(density: Density, work: (mesh: wasm.Mesh) => T) =>
    guarded(() => using(toRaw(density), (options) => using(model().mesh(options), work)));

  return {
    ...JSON.parse(model().summary()),
    mesh: (options: MeshOptions = {}) => withMesh(record(options), (mesh) => copyOut(mesh, options)),
    write(format: Format, options: WriteOptions = {}) {
      const { up = "z", unit, ...density } = record(options);
      if (up !== "y" && up !== "z") throw new TypeError('up must be "y" or "z"');
      return withMesh(density, (mesh) => model().write(mesh, `${format}`, up === "y", unit && `${unit}`));
    },
    controlNet: () => guarded(() => ({ points: model().control_points(), edges: model().control_edges() })),
    movePoint(index: number, to: ArrayLike<number>) {
      const [x, y, z] = sized("the position", to, 3);
      if (![x, y, z].every(Number.isFinite)) throw new RangeError("the position must be finite");
      guarded(() => model().move_point(whole("index", index, 0, 2 ** 32 - 1), x, y, z));
    },
    free() {
      if (restarts === birth) raw.free();
    },
  };
}
