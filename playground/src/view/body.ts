import * as THREE from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import type { Drawing } from "../worker/drawing.js";

/** The colour of a model that has none of its own. */
const PLAIN = 0xe8663a;

/** The mesh, and the lines that can be drawn over it. */
export class Body extends THREE.Group {
  readonly surface = new THREE.Mesh(
    new THREE.BufferGeometry(),
    new THREE.MeshStandardMaterial({
      roughness: 0.3,
      side: THREE.DoubleSide,
      // Lines that lie on the surface must win the depth test.
      polygonOffset: true,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    }),
  );
  readonly wireframe = new THREE.Mesh(
    this.surface.geometry,
    new THREE.MeshBasicMaterial({ color: 0x1c1010, wireframe: true, transparent: true, opacity: 0.22 }),
  );
  readonly curves = lines(PLAIN, 3);
  readonly rim = lines(0x00b5a0, 3.5);
  readonly hairs = lines(0x2456d6, 1);

  constructor() {
    super();
    this.surface.castShadow = true;
    this.add(this.surface, this.wireframe, this.curves, this.rim, this.hairs);
    // Culling would measure every new mesh, and the model is always in sight.
    for (const child of this.children) child.frustumCulled = false;
  }

  show(drawing: Drawing): void {
    const geometry = new THREE.BufferGeometry()
      .setIndex(new THREE.BufferAttribute(drawing.indices, 1))
      .setAttribute("position", new THREE.BufferAttribute(drawing.positions, 3))
      .setAttribute("normal", new THREE.BufferAttribute(drawing.normals, 3));
    const { material } = this.surface;
    const hasColors = drawing.colors.length > 0;
    if (hasColors) geometry.setAttribute("color", new THREE.BufferAttribute(drawing.colors, 3));
    material.needsUpdate = material.vertexColors !== hasColors;
    material.vertexColors = hasColors;
    material.color.set(hasColors ? 0xffffff : PLAIN);
    this.surface.geometry.dispose();
    this.surface.geometry = this.wireframe.geometry = geometry;

    for (const name of ["curves", "rim", "hairs"] as const) {
      this[name].geometry.dispose();
      this[name].geometry = new LineSegmentsGeometry().setPositions(drawing[name]);
      this[name].visible = drawing[name].length > 0;
    }
  }
}

function lines(color: number, linewidth: number): LineSegments2 {
  const segments = new LineSegments2(new LineSegmentsGeometry(), new LineMaterial({ color, linewidth }));
  segments.visible = false;
  return segments;
}
