import * as THREE from "three";
import type { Net } from "../worker/index.js";

const INK = "#22304a";

/** The control net. What the surface hides shows faintly through it, as it can still be dragged. */
export class Cage extends THREE.Group {
  points = new THREE.BufferAttribute(new Float32Array(), 3);
  readonly #dots = new THREE.Points(undefined, dot("#fff"));
  readonly #hidden = new THREE.Points(
    undefined,
    dot(INK, { opacity: 0.25, depthTest: false, depthWrite: false }),
  );
  readonly #rods = new THREE.LineSegments(
    undefined,
    new THREE.LineBasicMaterial({ color: INK, transparent: true, opacity: 0.6, depthWrite: false }),
  );
  readonly #marker = new THREE.Points(
    new THREE.BufferGeometry().setFromPoints([new THREE.Vector3()]),
    dot("#ffc933", { size: 20, depthTest: false }),
  );

  constructor() {
    super();
    this.add(this.#rods, this.#hidden, this.#dots, this.#marker);
    this.children.forEach((child, renderOrder) =>
      Object.assign(child, { renderOrder, frustumCulled: false }),
    );
    this.show();
  }

  /** Replaces the net with another, or with none. */
  show({ points, edges }: Net = { points: new Float32Array(), edges: new Uint32Array() }): void {
    this.points = new THREE.BufferAttribute(points, 3);
    for (const part of [this.#rods, this.#hidden, this.#dots]) {
      part.geometry.dispose();
      part.geometry = new THREE.BufferGeometry().setAttribute("position", this.points);
    }
    this.#rods.geometry.setIndex(new THREE.BufferAttribute(edges, 1));
    // Large dots would bury a dense net.
    const size = THREE.MathUtils.clamp(150 / Math.sqrt(this.points.count), 5, 11);
    [this.#hidden.material.size, this.#dots.material.size] = [0.55 * size, size];
    this.mark(undefined);
  }

  move(point: number, to: THREE.Vector3): void {
    this.points.setXYZ(point, to.x, to.y, to.z).needsUpdate = true;
    this.mark(point);
  }

  /** Highlights one point, or none. */
  mark(point: number | undefined): void {
    this.#marker.visible = point !== undefined;
    if (point !== undefined) this.#marker.position.fromBufferAttribute(this.points, point);
  }
}

function dot(fill: string, options?: THREE.PointsMaterialParameters): THREE.PointsMaterial {
  const pen = new OffscreenCanvas(64, 64).getContext("2d")!;
  Object.assign(pen, { fillStyle: fill, strokeStyle: INK, lineWidth: 12 });
  pen.arc(32, 32, 24, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  const map = Object.assign(new THREE.CanvasTexture(pen.canvas), { colorSpace: THREE.SRGBColorSpace });
  const flat = { sizeAttenuation: false, transparent: true, alphaTest: 0.05, toneMapped: false };
  return new THREE.PointsMaterial({ map, ...flat, ...options });
}
