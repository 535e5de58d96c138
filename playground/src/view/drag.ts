import * as THREE from "three";
import type { Cage } from "./cage.js";
import type { Stage } from "./stage.js";

/** How near the pointer must be to a point, in pixels. */
const REACH = { mouse: 10, touch: 22 };

export type OnMove = (point: number, to: number[]) => unknown;

/** Lets the pointer drag control points, in the plane that faces the camera. */
export class Drag {
  #hovered?: number;
  /** The point that is held, and how far it is from the pointer, in the camera's projected coordinates. */
  #held?: { point: number; offset: THREE.Vector3 };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly stage: Stage,
    private readonly cage: Cage,
    private readonly onMove: OnMove,
  ) {
    // Capturing comes before the orbit's own listener.
    canvas.addEventListener("pointerdown", (event) => this.#press(event), { capture: true });
    canvas.addEventListener("pointermove", (event) => event.isPrimary && this.#move(event));
    canvas.addEventListener("lostpointercapture", () => this.release());
  }

  release(): void {
    this.#held = undefined;
    this.stage.orbit.enabled = true;
    this.#hover(undefined);
  }

  #press(event: PointerEvent): void {
    const point = event.isPrimary && event.button === 0 ? this.#pick(event) : undefined;
    if (point === undefined) return;
    const place = new THREE.Vector3()
      .fromBufferAttribute(this.cage.points, point)
      .applyMatrix4(this.#projection());
    this.#held = { point, offset: place.sub(this.#pointer(event)) };
    this.stage.orbit.enabled = false;
    this.canvas.setPointerCapture(event.pointerId);
    this.#hover(point);
  }

  #move(event: PointerEvent): void {
    if (!this.#held) return this.#hover(event.buttons === 0 ? this.#pick(event) : undefined);
    const to = this.#pointer(event).add(this.#held.offset).applyMatrix4(this.#projection().invert());
    this.cage.move(this.#held.point, to);
    this.onMove(this.#held.point, to.toArray());
  }

  #hover(point: number | undefined): void {
    this.canvas.style.cursor = this.#held ? "grabbing" : point === undefined ? "" : "grab";
    if (point === this.#hovered) return;
    this.cage.mark((this.#hovered = point));
    this.stage.redraw();
  }

  /** Of the points within reach, the nearest to the camera, unless another is clearly nearer to the pointer. */
  #pick(event: PointerEvent): number | undefined {
    if (!this.cage.visible) return;
    const [pointer, projection, place] = [this.#pointer(event), this.#projection(), new THREE.Vector3()];
    const [across, down] = [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
    const reach = event.pointerType === "touch" ? REACH.touch : REACH.mouse;
    let [best, bestScore] = [undefined as number | undefined, Infinity];
    for (let point = 0; point < this.cage.points.count; point++) {
      place.fromBufferAttribute(this.cage.points, point).applyMatrix4(projection).sub(pointer);
      const pixels = Math.hypot(place.x * across, place.y * down);
      const score = Math.floor((2 * pixels) / reach) + place.z / 2;
      if (pixels < reach && Math.abs(place.z) < 1 && score < bestScore) [best, bestScore] = [point, score];
    }
    return best;
  }

  #pointer({ clientX, clientY }: PointerEvent): THREE.Vector3 {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return new THREE.Vector3((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height, 0);
  }

  #projection(): THREE.Matrix4 {
    const { camera } = this.stage;
    camera.updateMatrixWorld();
    this.cage.updateWorldMatrix(true, false);
    return camera.projectionMatrix
      .clone()
      .multiply(camera.matrixWorldInverse)
      .multiply(this.cage.matrixWorld);
  }
}
