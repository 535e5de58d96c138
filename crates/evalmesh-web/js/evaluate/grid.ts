import { whole } from "../common/check.js";

/** The most points that one call makes. Four outputs of them take 1.6 GB. */
export const MAX_POINTS = 1 << 25;

/** The number of points on `patches` grids, if that is allowed. */
export function gridSize(uSegments: number, vSegments: number, patches = 1): number {
  const side = (segments: number) => whole("the number of segments", segments, 1, MAX_POINTS) + 1;
  return whole("the number of points", side(uSegments) * side(vSegments) * patches, 1, MAX_POINTS);
}

/** The triangles of a `grid` of one surface, or of so many patches. They run counter-clockwise round the normals. */
export function gridIndices(uSegments: number, vSegments: number, patches = 1): Uint32Array<ArrayBuffer> {
  gridSize(uSegments, vSegments, whole("the number of patches", patches, 1, MAX_POINTS));
  const indices = new Uint32Array(6 * uSegments * vSegments * patches);
  const row = vSegments + 1;
  for (let patch = 0, at = 0; patch < patches; patch++) {
    for (let i = 0; i < uSegments; i++) {
      for (let j = 0, k = (patch * (uSegments + 1) + i) * row; j < vSegments; j++, k++, at += 6) {
        indices[at] = indices[at + 3] = k;
        indices[at + 1] = k + row;
        indices[at + 2] = indices[at + 4] = k + row + 1;
        indices[at + 5] = k + 1;
      }
    }
  }
  return indices;
}
