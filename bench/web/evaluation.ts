// The standard workloads. Each repeat loads the control points again, and ends with the values in JavaScript's arrays.

import { Context, GL, Patches, Surface, type Vertices } from "evalmesh";
import { Vector3 } from "three";
import { forGL, type Net, Reference, seeded, sheet } from "../../crates/evalmesh-web/tests/reference.js";
import { nativeRate } from "./native.js";
import { heading, rounded, row, withRatio } from "./table.js";
import { bestSeconds } from "./timing.js";

interface Workload {
  nets: Net[];
  /** u and v of each point of one surface. */
  parameters: Float32Array;
  run(out: Vertices): void;
  /** The same through the GL calls, which make indices too. */
  runGL?(): Vertices;
}

const random = seeded(1);

function lattice(segments: number): Float32Array {
  const side = segments + 1;
  return new Float32Array(2 * side * side).map(
    (_, k) => (k % 2 ? (k >> 1) % side : Math.floor(k / 2 / side)) / segments,
  );
}

function grids(count: number, order: number, segments: number, rational = false): Workload {
  const nets = Array.from({ length: count }, () => sheet(random, [order, order], [order, order], rational));
  const points = new Float32Array(nets.flatMap((net) => [...net.points]));
  const weights = rational ? nets.flatMap((net) => [...net.weights!]) : undefined;
  const patches = new Patches({ orders: [order, order], points, weights });

  const [size, target] = rational ? [4, GL.MAP2_VERTEX_4] : [3, GL.MAP2_VERTEX_3];
  const [gl, maps] = [new Context(), nets.map(forGL)];
  gl.enable(target);
  gl.enable(GL.AUTO_NORMAL);
  gl.mapGrid2f(segments, 0, 1, segments, 0, 1);
  let arrays = gl.arrays();
  return {
    nets,
    parameters: lattice(segments),
    run(out) {
      patches.setPoints(points);
      patches.grid(segments, segments, out);
    },
    runGL() {
      gl.clear();
      for (const map of maps) {
        gl.map2f(target, 0, 1, size * order, order, 0, 1, size, order, map);
        gl.evalMesh2(GL.FILL, 0, segments, 0, segments);
      }
      return (arrays = gl.arrays(arrays));
    },
  };
}

function onSurface(
  net: Net,
  parameters: Float32Array,
  evaluate: (surface: Surface, out: Vertices) => void,
): Workload {
  const surface = new Surface(net);
  const run = (out: Vertices) => {
    surface.setPoints(net.points);
    evaluate(surface, out);
  };
  return { nets: [net], parameters, run };
}

const pairs = Float32Array.from({ length: 2_000_000 }, random);

function oneByOne(surface: Surface, { positions, normals }: Vertices): void {
  for (let k = 0; k < pairs.length / 2; k++) {
    const { position, normal } = surface.sample(pairs[2 * k], pairs[2 * k + 1]);
    for (let c = 0; c < 3; c++) {
      positions[3 * k + c] = position[c];
      normals[3 * k + c] = normal[c];
    }
  }
}

const WORKLOADS: Record<string, () => Workload> = {
  ...Object.fromEntries([4, 8, 16, 64, 256].map((n) => [`grid-${n}`, () => grids(32, 4, n)])),
  scattered: () => onSurface(sheet(random, [4, 4]), pairs, (surface, out) => surface.points(pairs, out)),
  "one-by-one": () => onSurface(sheet(random, [4, 4]), pairs, oneByOne),
  "order-8": () => grids(1, 8, 64, true),
  nurbs: () =>
    onSurface(sheet(random, [32, 32], [4, 4], true), lattice(512), (surface, out) =>
      surface.grid(512, 512, out),
    ),
};

export function compareEvaluation(): void {
  heading("Workload", "WebAssembly", "Through `Context`", "Native", "Native, 128-bit", "three.js");
  for (const [name, make] of Object.entries(WORKLOADS)) {
    const { nets, parameters, run, runGL } = make();
    const references = nets.map((net) => new Reference(net));
    const [each, total] = [parameters.length / 2, (parameters.length / 2) * nets.length];
    const out = { positions: new Float32Array(3 * total), normals: new Float32Array(3 * total) };

    const rate = (work: () => Partial<Vertices>) => {
      const values = work();
      for (let step = 0; step <= 40; step++) {
        const k = Math.floor((step * (total - 1)) / 40);
        references[Math.floor(k / each)].check(
          parameters[2 * (k % each)],
          parameters[2 * (k % each) + 1],
          values,
          k,
        );
      }
      return total / bestSeconds(work) / 1e6;
    };
    const ours = rate(() => (run(out), out));
    const throughGL = runGL ? rounded(rate(runGL)) : "";
    const [best, narrow] = [nativeRate(name, "best"), nativeRate(name, "baseline")];

    // three.js's surface has no normals, so it does less.
    const point = new Vector3();
    const three = rate(() => {
      references.forEach(({ surface }, patch) => {
        for (let k = 0; k < each; k++) {
          surface.getPoint(parameters[2 * k], parameters[2 * k + 1], point);
          point.toArray(out.positions, 3 * (patch * each + k));
        }
      });
      return { positions: out.positions };
    });
    row(
      name,
      rounded(ours),
      throughGL,
      withRatio(best, best / ours),
      withRatio(narrow, narrow / ours),
      withRatio(three, ours / three),
    );
  }
}
