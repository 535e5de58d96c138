import { flat, type Numbers, whole } from "../common/check.js";
import { MAX_POINTS } from "./grid.js";
import type { Outputs, Vertices } from "./scratch.js";
import { type Sample, Surface } from "./surface.js";

/** With neither `order` nor `knots`, this is a Bézier curve. */
export interface CurveDefinition {
  /** x, y and z of each control point. */
  points: Numbers;
  /** One for each control point. They are multiplied in for you. */
  weights?: Numbers;
  /** The degree plus one. Knots imply it. */
  order?: number;
  /** By default they are clamped, and evenly spaced from 0 to 1. */
  knots?: Numbers;
}

export type CurveOutputs = Pick<Outputs, "positions" | "du">;

/** A NURBS or Bézier curve. */
export class Curve {
  /** The first and last parameter. */
  readonly domain: readonly [number, number];
  /** One that has a single control point along v. */
  readonly #surface: Surface;

  constructor({ points, weights, order, knots }: CurveDefinition) {
    const counts = [flat("points", points, 3).length / 3, 1] as const;
    this.#surface = new Surface({ counts, points, weights, orders: [order, 1], knots: [knots, undefined] });
    this.domain = this.#surface.domain[0];
  }

  /** Replaces the control points, as for each frame of an animation. The weights stay. */
  setPoints(points: Numbers): void {
    this.#surface.setPoints(points);
  }

  /** Evaluates at one parameter. */
  sample(u: number): Pick<Sample, "position" | "du"> {
    const { position, du } = this.#surface.sample(u, 0);
    return { position, du };
  }

  /** Evaluates at many parameters. */
  points<O extends CurveOutputs = Pick<Vertices, "positions">>(parameters: Numbers, out?: O): O {
    return this.#evaluate(flat("parameters", parameters).length, (k) => parameters[k], out);
  }

  /** Evaluates at the ends of so many equal segments across the domain. */
  grid<O extends CurveOutputs = Pick<Vertices, "positions">>(segments: number, out?: O): O {
    const count = whole("the number of segments", segments, 1, MAX_POINTS - 1) + 1;
    const [start, end] = this.domain;
    return this.#evaluate(count, (k) => start * (1 - k / segments) + end * (k / segments), out);
  }

  /** Gives its memory back now, instead of when it is collected. */
  free(): void {
    this.#surface.free();
  }

  #evaluate<O extends CurveOutputs>(count: number, parameter: (k: number) => number, out?: O): O {
    const pairs = new Float32Array(2 * count);
    for (let k = 0; k < count; k++) pairs[2 * k] = parameter(k);
    return this.#surface.points(pairs, out ?? ({ positions: new Float32Array(3 * count) } as O));
  }
}
