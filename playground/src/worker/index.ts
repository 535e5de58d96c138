// Each file has a worker of its own, which holds its model.

import { expose, transfer } from "comlink";
import { type Format, type MeshOptions, type Model, read } from "evalmesh/mesh";
import { draw, type Drawing } from "./drawing.js";
import { Frame } from "./frame.js";

export interface Settings {
  density: Pick<MeshOptions, "tolerance" | "grid">;
  up: "y" | "z";
  net: boolean;
  wireframe: boolean;
  normals: boolean;
  rim: boolean;
}

export interface Net {
  points: Float32Array;
  edges: Uint32Array;
}

export interface Result {
  drawing: Drawing;
  /** The first result that is to show the control net has it. */
  net?: Net;
  about: Pick<Model, "format" | "unit" | "faces" | "curves" | "curvesLeftOut">;
  openEdges: number;
  milliseconds: number;
  warnings: string[];
}

/** Where control points have been dragged to, by their numbers. */
export type Moves = Map<number, number[]>;

/** About what an ordinary GPU still draws smoothly. */
const maxTriangles = 4_000_000;

class Service {
  #model!: Model;
  #frame?: Frame;
  #hasSentNet = false;

  async open(file: File): Promise<void> {
    this.#model = await read(file, { skipBadFaces: true });
  }

  mesh(settings: Settings, moves: Moves): Result {
    const model = this.#moved(moves);
    const start = performance.now();
    const mesh = model.mesh({
      ...settings.density,
      maxTriangles,
      doubles: true,
      listOpenEdges: settings.rim,
    });
    const milliseconds = performance.now() - start;

    // The frame stays as it is from then on, or a drag would move the whole model.
    const frame = (this.#frame ??= new Frame(mesh.positions));
    const { format, unit, faces, curves, curvesLeftOut } = model;
    const result: Result = {
      drawing: draw(mesh, frame, settings.normals),
      about: { format, unit, faces, curves, curvesLeftOut },
      openEdges: mesh.openEdges,
      milliseconds,
      warnings: [...model.warnings, ...mesh.warnings],
    };
    if (settings.net && !this.#hasSentNet) {
      const { points, edges } = model.controlNet();
      result.net = { points: frame.toView(points), edges };
      this.#hasSentNet = true;
    }
    return transfer(
      result,
      Object.values(result.drawing).map((array) => array.buffer),
    );
  }

  write(format: Format, { density, up }: Settings, moves: Moves): Blob {
    return new Blob([this.#moved(moves).write(format, { ...density, maxTriangles, up })]);
  }

  #moved(moves: Moves): Model {
    for (const [point, to] of moves) this.#model.movePoint(point, this.#frame!.toModel(to));
    return this.#model;
  }
}

export type { Service };
expose(new Service());
