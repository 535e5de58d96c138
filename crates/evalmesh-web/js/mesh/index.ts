export type { Face, Mesh, Polyline } from "./mesh.js";
export { type ControlNet, type Model, read, type ReadOptions } from "./model.js";
export type { Format, Length, MeshOptions, Unit, WriteOptions } from "./options.js";
