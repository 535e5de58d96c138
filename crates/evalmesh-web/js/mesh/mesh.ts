import type * as wasm from "../../generated/mesh.js";
import type { MeshOptions } from "./options.js";

/** Triangles and polylines over one list of vertices. It is plain data, which can be posted from a worker. */
export interface Mesh<Positions = Float32Array<ArrayBuffer>> {
  /** Three numbers for each vertex, in the file's coordinates. */
  positions: Positions;
  /** A unit vector for each vertex; zero on a curve that has no normal map. */
  normals: Float32Array<ArrayBuffer>;
  /** Two for each vertex: the texture map's value, or else the parameters scaled to run from 0 to 1. */
  texCoords: Float32Array<ArrayBuffer>;
  /** Red, green and blue in sRGB, and alpha, for each vertex. It is empty if the model has no colour map. */
  colors: Float32Array<ArrayBuffer>;
  /** Three for each triangle, counter-clockwise round the normals. */
  indices: Uint32Array<ArrayBuffer>;
  /** For each vertex, the first that is the same point of the model. Each face has its own vertices. */
  welded: Uint32Array<ArrayBuffer>;
  faces: Face[];
  polylines: Polyline[];
  /** The number of triangle edges with nothing on their other side. */
  openEdges: number;
  /** Two vertices for each of those, if `listOpenEdges` was given. */
  openEdgeIndices?: Uint32Array<ArrayBuffer>;
  /** The tolerance that it keeps, in the file's units, unless it was made on a grid. */
  tolerance: number | null;
  /** If gaps were left open to keep that, a tolerance that would close them. */
  closingTolerance: number | null;
  /** The faces that were skipped, or gave no triangles. */
  warnings: string[];
}

/** The run of `indices` that came from one face. */
export interface Face {
  name: string | null;
  start: number;
  count: number;
  /** One colour for all of it, in the form of `colors`. */
  tint: [number, number, number, number] | null;
  /** Whether it belongs to a shell with no open edge. */
  closed: boolean;
}

/** The run of vertices that came from one curve. */
export interface Polyline {
  name: string | null;
  start: number;
  count: number;
}

export type AnyMesh = Mesh<Float32Array<ArrayBuffer> | Float64Array<ArrayBuffer>>;

export function copyOut(raw: wasm.Mesh, { doubles, listOpenEdges }: MeshOptions): AnyMesh {
  if (!doubles && !raw.fits_floats()) {
    throw new RangeError(
      "32-bit floats cannot hold this mesh, as it is too far from the origin or too fine; ask for { doubles: true }",
    );
  }
  const spans = raw.arrays();
  const { buffer } = raw.memory() as WebAssembly.Memory;
  const reals = (k: number) => new Float64Array(buffer, spans[2 * k], spans[2 * k + 1]);
  const integers = (k: number) => new Uint32Array(buffer, spans[2 * k], spans[2 * k + 1]).slice();
  return {
    positions: doubles ? reals(0).slice() : new Float32Array(reals(0)),
    normals: new Float32Array(reals(1)),
    texCoords: new Float32Array(reals(2)),
    colors: new Float32Array(reals(3)),
    indices: integers(4),
    welded: integers(5),
    // These calls come last, as they may grow the memory and so empty the buffer.
    openEdgeIndices: listOpenEdges ? raw.list_open_edges() : undefined,
    ...JSON.parse(raw.summary()),
  };
}
