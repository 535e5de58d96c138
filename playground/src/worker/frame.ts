/** Brings a model into the unit ball, so that floats draw it well whatever its size and place. */
export class Frame {
  readonly #centre: number[] = [];
  readonly #radius: number;

  constructor(positions: Float64Array) {
    const halves = [0, 1, 2].map((axis) => {
      let [low, high] = [Infinity, -Infinity];
      for (let k = axis; k < positions.length; k += 3) {
        low = Math.min(low, positions[k]);
        high = Math.max(high, positions[k]);
      }
      this.#centre.push(low / 2 + high / 2);
      return high / 2 - low / 2;
    });
    this.#radius = Math.hypot(...halves) || 1;
  }

  toView(positions: Float64Array): Float32Array {
    const view = new Float32Array(positions.length);
    for (let k = 0; k < view.length; k++) view[k] = (positions[k] - this.#centre[k % 3]) / this.#radius;
    return view;
  }

  toModel(point: number[]): number[] {
    return point.map((x, axis) => x * this.#radius + this.#centre[axis]);
  }
}
