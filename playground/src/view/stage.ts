import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { RoomEnvironment } from "three/addons/environments/RoomEnvironment.js";

/** From the centre towards the camera at first. */
const VIEWPOINT = new THREE.Vector3(-0.42, 0.56, 0.72).normalize();
/** How much of the view a new model takes. The rest is for its control net, its shadow and the text. */
const FILL = 0.65;

/** The camera, the lights and the floor, round a model that fills the unit ball. It draws only after a change. */
export class Stage {
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(30, 1, 0.02, 100);
  readonly orbit: OrbitControls;
  readonly floor = new THREE.Mesh(
    new THREE.PlaneGeometry(400, 400).rotateX(-Math.PI / 2),
    new THREE.ShadowMaterial({ opacity: 0.2, depthWrite: false }),
  );
  readonly #renderer: THREE.WebGLRenderer;
  #isDue = false;

  constructor(canvas: HTMLCanvasElement) {
    const renderer = (this.#renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true }));
    renderer.toneMapping = THREE.NeutralToneMapping;
    renderer.shadowMap.enabled = true;
    renderer.shadowMap.type = THREE.VSMShadowMap;

    const room = new THREE.PMREMGenerator(renderer).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, {
      size: 128,
    });
    this.scene.environment = room.texture;
    this.scene.environmentIntensity = 0.6;
    this.floor.receiveShadow = true;
    this.scene.add(sun(), this.floor);

    this.orbit = new OrbitControls(this.camera, canvas);
    Object.assign(this.orbit, { zoomToCursor: true, minDistance: 0.05, maxDistance: 50 });
    this.orbit.addEventListener("change", () => this.redraw());

    const resize = () => {
      renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
      this.camera.aspect = canvas.clientWidth / canvas.clientHeight;
      // A tall window fits the model by its width.
      this.camera.zoom = Math.min(1, this.camera.aspect);
      this.camera.updateProjectionMatrix();
      this.redraw();
    };
    new ResizeObserver(resize).observe(canvas);
  }

  /** Returns to the first viewpoint, just far enough away to see these points of an object. */
  frame(object: THREE.Object3D, positions: Float32Array): void {
    this.camera.position.copy(VIEWPOINT);
    this.camera.lookAt(this.orbit.target.set(0, 0, 0));
    const turn = this.camera.quaternion.clone().invert().multiply(object.quaternion);
    const slope = FILL * Math.tan(THREE.MathUtils.degToRad(this.camera.fov / 2));
    const [point, width] = [new THREE.Vector3(), Math.max(1, this.camera.aspect)];
    let distance = 1;
    for (let k = 0; k < positions.length; k += 3) {
      const { x, y, z } = point.fromArray(positions, k).applyQuaternion(turn);
      distance = Math.max(distance, z + Math.max(Math.abs(x) / width, Math.abs(y)) / slope);
    }
    this.camera.position.setLength(distance);
    this.orbit.update();
  }

  redraw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#renderer.render(this.scene, this.camera);
    });
  }
}

function sun(): THREE.DirectionalLight {
  const light = new THREE.DirectionalLight(0xffffff, 1.3);
  light.position.set(-1, 5, 1);
  light.castShadow = true;
  Object.assign(light.shadow, { radius: 8, blurSamples: 20, bias: -0.004 });
  Object.assign(light.shadow.camera, { left: -2.5, right: 2.5, top: 2.5, bottom: -2.5, near: 1, far: 10 });
  light.shadow.mapSize.set(256, 256);
  return light;
}
