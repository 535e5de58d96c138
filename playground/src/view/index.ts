import * as THREE from "three";
import type { Result, Settings } from "../worker/index.js";
import { Body } from "./body.js";
import { Cage } from "./cage.js";
import { Drag, type OnMove } from "./drag.js";
import { Stage } from "./stage.js";

/** All that is on the canvas. */
export class View {
  readonly #stage: Stage;
  readonly #drag: Drag;
  readonly #body = new Body();
  readonly #cage = new Cage();
  readonly #model = new THREE.Group().add(this.#body, this.#cage);

  constructor(canvas: HTMLCanvasElement, onMove: OnMove) {
    this.#stage = new Stage(canvas);
    this.#stage.scene.add(this.#model);
    this.#drag = new Drag(canvas, this.#stage, this.#cage, onMove);
  }

  /** Makes ready for another model, of which this is the first mesh. */
  reset({ drawing }: Result): void {
    this.#drag.release();
    this.#cage.show();
    this.#stage.frame(this.#model, drawing.positions);
  }

  apply({ up, net, wireframe }: Settings): void {
    this.#model.rotation.x = up === "z" ? -Math.PI / 2 : 0;
    this.#cage.visible = net;
    this.#body.wireframe.visible = wireframe;
    this.#stage.redraw();
  }

  show({ drawing, net }: Result): void {
    this.#body.show(drawing);
    if (net) this.#cage.show(net);
    this.#stage.floor.position.y = new THREE.Box3().setFromObject(this.#body.surface).min.y - 0.04;
    this.#stage.redraw();
  }
}
