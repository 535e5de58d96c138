import type { Mesh } from "evalmesh/mesh";
import { Color, SRGBColorSpace } from "three";
import type { Frame } from "./frame.js";

type ExactMesh = Mesh<Float64Array>;

/** A mesh as the GPU takes it, in the coordinates of the view. Lines are the two ends of each segment in turn. */
export interface Drawing {
  positions: Float32Array;
  normals: Float32Array;
  /** Linear red, green and blue. It is empty if the model has no colours. */
  colors: Float32Array;
  indices: Uint32Array;
  curves: Float32Array;
  rim: Float32Array;
  hairs: Float32Array;
}

/** More normals than this would hide the surface. */
const MOST_HAIRS = 12_000;
const HAIR_LENGTH = 0.05;

export function draw(mesh: ExactMesh, frame: Frame, withHairs: boolean): Drawing {
  const { normals, indices, polylines, openEdgeIndices = [] } = mesh;
  const positions = frame.toView(mesh.positions);
  const segments = polylines.flatMap(({ start, count }) =>
    Array.from({ length: 2 * (count - 1) }, (_, end) => start + Math.ceil(end / 2)),
  );
  return {
    positions,
    normals,
    colors: colors(mesh),
    indices,
    curves: gather(positions, segments),
    rim: gather(positions, openEdgeIndices),
    hairs: withHairs ? hairs(positions, normals) : new Float32Array(),
  };
}

function gather(positions: Float32Array, vertices: ArrayLike<number>): Float32Array {
  return new Float32Array(3 * vertices.length).map(
    (_, k) => positions[3 * vertices[Math.floor(k / 3)] + (k % 3)],
  );
}

function hairs(positions: Float32Array, normals: Float32Array): Float32Array {
  const step = Math.ceil(positions.length / 3 / MOST_HAIRS);
  return new Float32Array(6 * Math.ceil(positions.length / 3 / step)).map((_, k) => {
    const at = 3 * step * Math.floor(k / 6) + (k % 3);
    return positions[at] + (k % 6 < 3 ? 0 : HAIR_LENGTH * normals[at]);
  });
}

/** The colour maps, times the faces' tints. */
function colors({ positions, colors, indices, faces }: ExactMesh): Float32Array {
  if (colors.length === 0 && !faces.some((face) => face.tint)) return new Float32Array();
  const linear = new Float32Array(positions.length).fill(1);
  const color = new Color();
  for (let vertex = 0, k = 0; k < colors.length; vertex++, k += 4) {
    color.setRGB(colors[k], colors[k + 1], colors[k + 2], SRGBColorSpace).toArray(linear, 3 * vertex);
  }
  const tint = new Color();
  for (const face of faces) {
    if (!face.tint) continue;
    tint.setRGB(face.tint[0], face.tint[1], face.tint[2], SRGBColorSpace);
    for (const vertex of new Set(indices.subarray(face.start, face.start + face.count))) {
      color
        .fromArray(linear, 3 * vertex)
        .multiply(tint)
        .toArray(linear, 3 * vertex);
    }
  }
  return linear;
}
