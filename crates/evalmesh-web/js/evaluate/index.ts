export type { Numbers } from "../common/check.js";
export { type Arrays, Context, type Draw, GLError } from "./context.js";
export { Curve, type CurveDefinition, type CurveOutputs } from "./curve.js";
export { GL } from "./enums.js";
export { gridIndices } from "./grid.js";
export { Patches, type PatchesDefinition } from "./patches.js";
export type { Outputs, Vertices } from "./scratch.js";
export { type Sample, Surface, type SurfaceDefinition } from "./surface.js";
